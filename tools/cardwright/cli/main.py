"""The table of commands. Each is imported only when it runs, so `--help` is instant."""

from importlib import import_module

import click

# section -> command -> ("file:function" in this package, summary)
COMMANDS = {
    "Learning": {
        "init": ("workspace:init", "Make a workspace and start module 01."),
        "check": ("check:check", "Run the tests and explain the first failure."),
        "hint": ("hint:hint", "Show the next hint."),
        "fuzz": ("fuzz:fuzz", "Play cards that you have not seen, beside the reference."),
        "book": ("book:book", "Read the course in your browser."),
        "status": ("status:status", "Show your progress."),
        "start-module": ("workspace:start_module", "Hand out a module's lesson, cards and tests."),
        "drop": ("drop:drop", "Open, restart or finish an Expansion Drop."),
        "expansion-check": (
            "expansion:expansion_check",
            "Was the card added without touching the engine?",
        ),
        "put-back": ("expansion:put_back", "Undo engine changes made during a drop."),
        "reset": ("workspace:reset", "Go back to the start of the module."),
        "catch-up": ("workspace:catch_up", "Continue from the reference engine."),
        "update": ("workspace:update", "Bring in newer course files."),
        "full-set": ("full_set:full_set", "After module 22: Classic, then its expansions."),
        "play": ("play:play", "Play against a bot in the browser, on your engine."),
        "python": ("python:python", "Run the Python that can `import cardwright`."),
        "submit": ("submit:submit", "Zip your work and its history, to hand in."),
    },
    "Cards": {
        "new": ("new:new", "Start a word or a game of your own."),
        "cards": ("cards:cards", "List the cards that an engine loads."),
        "validate": ("validate:validate", "Check card, scenario and deck files."),
        "scenario": ("scenario:scenario", "Play scenario files."),
        "simulate": ("simulate:simulate", "Have bots play seeded games."),
        "balance": ("balance:balance", "Measure what each of your cards does to the win rate."),
        "repro": ("repro:repro", "Replay a captured game."),
        "census": ("census:census", "Count the cards that share a shape."),
        "support": ("support:support", "Which words does the engine lack for these cards?"),
        "ratchet": ("ratchet:ratchet", "Hold an engine to its list of known failures."),
    },
    "Teaching": {
        "grade": ("grade:grade", "Grade a class."),
        "export": ("export:export", "Write a Gradescope autograder or a GitHub Actions workflow."),
        "surprise": ("surprise:surprise", "Make private drops, to grade with."),
        "demo": ("demo:demo", "Build a sample class and grade it."),
        "verify-course": ("verify:verify_course", "Prove the stages, drops and lessons."),
    },
}
_ENTRIES = {name: entry for section in COMMANDS.values() for name, entry in section.items()}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_ENTRIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _ENTRIES:
            return None
        file, function = _ENTRIES[cmd_name][0].split(":")
        command: click.Command = getattr(import_module(f"cardwright.cli.{file}"), function)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _ENTRIES))
        for title, section in COMMANDS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(name.ljust(width), summary) for name, (_, summary) in section.items()]
                )


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="cardwright")
def main() -> None:
    """Build a card-game rules engine, one capability at a time."""
