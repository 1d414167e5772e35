"""Takes the README's screenshots from real runs: `python docs/images/remake.py [check] [viewer]`.

It needs the `screenshots` extra, Linux, and Chromium on the PATH or in CARDWRIGHT_CHROMIUM.
"""

import io
import os
import pty
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright
from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text

from cardwright.course.modules import find_module
from cardwright.course.stages.wrong import write_wrong_engine, wrong_engines
from cardwright.web.viewer.embedding import scenario_page

HERE = Path(__file__).parent
CARDWRIGHT = (sys.executable, "-m", "cardwright")
MODULE = find_module("death")
MISCONCEPTION = "one-by-one"
SCENARIO = HERE / "viewer-scenario.json"
EVENTS_BEFORE_THE_END = 5
COLUMNS = 100
PALETTE = TerminalTheme(
    background=(24, 26, 33),
    foreground=(222, 225, 232),
    normal=[
        *((24, 26, 33), (255, 123, 114), (126, 214, 140), (235, 196, 104)),
        *((121, 176, 255), (210, 168, 255), (108, 208, 220), (222, 225, 232)),
    ],
)
TERMINAL = """<!doctype html><meta charset="utf-8">
<pre style="width: max-content; margin: 0; padding: 20px 24px;
  font: 14px/1.3 'DejaVu Sans Mono', Menlo, monospace;
  color: {foreground}; background: {background}">{code}</pre>"""


def shoot_check(browser: Browser, scratch: Path) -> bytes:
    workspace = scratch / "my-engine"
    subprocess.run([*CARDWRIGHT, "init", workspace], check=True, capture_output=True)
    start = [*CARDWRIGHT, "start-module", MODULE.label]
    subprocess.run(start, cwd=workspace, check=True, capture_output=True)
    wrong = next(each for each in wrong_engines(MODULE) if each.name == MISCONCEPTION)
    write_wrong_engine(wrong, workspace / "src")

    arguments = ("check", "--only")
    output = Text.from_ansi(in_a_terminal(arguments, workspace).rstrip())
    if wrong.title not in output.plain or str(scratch) in output.plain:
        sys.exit(f"`check` should name the misconception, and no full path:\n{output.plain}")
    console = Console(record=True, file=io.StringIO(), width=2 * COLUMNS)
    console.print(Text.assemble(("$ ", "dim"), (f"cardwright {' '.join(arguments)}", "bold")))
    console.print(output, end="")
    page = browser.new_page()
    page.set_content(console.export_html(theme=PALETTE, code_format=TERMINAL, inline_styles=True))
    return page.locator("pre").screenshot()


def in_a_terminal(arguments: tuple[str, ...], folder: Path) -> str:
    """What cardwright prints to a terminal, which is the only place that gets colour."""
    ours, theirs = pty.openpty()
    environment = os.environ | {"COLUMNS": str(COLUMNS), "TERM": "xterm-256color"}
    environment.pop("NO_COLOR", None)
    printed = b""
    with subprocess.Popen([*CARDWRIGHT, *arguments], cwd=folder, env=environment, stdout=theirs):
        os.close(theirs)
        with suppress(OSError):  # Linux's way to say that the other end has closed.
            while chunk := os.read(ours, 4096):
                printed += chunk
    os.close(ours)
    return printed.decode().replace("\r\n", "\n")


def shoot_viewer(browser: Browser, scratch: Path) -> bytes:
    html = scratch / "viewer.html"
    html.write_text(scenario_page(SCENARIO), encoding="utf-8")
    page = browser.new_page(viewport={"width": 1200, "height": 760}, color_scheme="dark")
    page.goto(html.as_uri())
    page.keyboard.press("End")
    for _ in range(EVENTS_BEFORE_THE_END):
        page.keyboard.press("ArrowLeft")
    return page.screenshot(animations="disabled", full_page=True)


def main() -> None:
    shots = {"check": shoot_check, "viewer": shoot_viewer}
    names = sys.argv[1:] or list(shots)
    if not set(names) <= set(shots):
        sys.exit(__doc__)
    usual = ("chromium", "chromium-browser", "chromium-headless-shell")
    programs = (os.environ.get("CARDWRIGHT_CHROMIUM", ""), *usual)
    if (chromium := next(filter(None, map(shutil.which, programs)), None)) is None:
        sys.exit("Chromium was not found. Put it on the PATH, or name it in CARDWRIGHT_CHROMIUM.")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        flags = ["--disable-gpu", "--disable-background-networking", "--disable-lcd-text"]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        for name in names:
            image = Image.open(io.BytesIO(shots[name](browser, Path(scratch))))
            # A palette makes the file a third of the size.
            small = image.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
            small.save(HERE / f"{name}.png", optimize=True)
            print(f"Wrote {HERE / name}.png")


if __name__ == "__main__":
    main()
