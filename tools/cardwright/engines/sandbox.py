"""Running an engine inside bubblewrap, with no network and only the files that it needs.

The sandbox starts empty. Folders are shown to it by name, and then whatever is private within
them is covered: an installed cardwright lies beside the jsonschema that engines import.
"""

import os
import shutil
import signal
import site
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from cardwright.course.layout import COURSE, ROOT, SOLUTION
from cardwright.support.errors import CannotVerify

_HERE = Path(__file__).resolve().parent
_SERVER_FILES = (_HERE / "server.py", _HERE / "hosting.py", _HERE / "import_watch.py")
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")
_SETTINGS = ("alternatives", "ld.so.cache", "localtime", "ssl/openssl.cnf", "java*", "python3*")
# Never the whole of an installation's folder, which may be where somebody keeps their work.
_PARTS_OF_AN_INSTALLATION = ("bin", "lib", "lib64", "pyvenv.cfg")
# Other variables may hold the instructor's passwords.
_VARIABLES = ("PATH", "LANG", "LC_", "TZ", "PYTHON", "NODE_PATH", "LD_LIBRARY_PATH")
_TOOLCHAIN_HOMES = ("RUSTUP_HOME", "JAVA_HOME", "GOROOT")
_ISOLATION = ("--unshare-all", "--die-with-parent", "--cap-drop", "ALL")
_TRIAL = "import importlib.util as u; assert u.find_spec('jsonschema'), 'it hides jsonschema'"
_SCRATCH_BYTES = 256 << 20
# bubblewrap reports a death by signal as a shell does.
_SIGNALLED = 128
# The variable that names a toolchain's home -> where it usually is, and the parts with no secrets.
_TOOLCHAINS = {
    "RUSTUP_HOME": (".rustup", ("toolchains", "settings.toml")),
    "CARGO_HOME": (".cargo", ("bin", "registry", "git")),
    "PYENV_ROOT": (".pyenv", ("shims", "libexec", "versions", "version")),
    "GOMODCACHE": ("go/pkg/mod", ("",)),
}
OPT_OUT = "CARDWRIGHT_NO_SANDBOX"

_INSTALL = "Install it: `sudo apt install bubblewrap`, or `sudo dnf install bubblewrap`."
_NEEDS_LINUX = (
    "bubblewrap needs Linux. On macOS or Windows, grade in a Linux virtual machine or a container "
    "(WSL 2 will do). In one that holds nothing but the hand-ins, --no-sandbox is safe for you."
)
_BLOCKED = """\
It needs user namespaces. On Ubuntu 24.04 and later, AppArmor blocks them. To allow bubblewrap's,
save this line as /etc/apparmor.d/bwrap, and run `sudo systemctl reload apparmor`:
  abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }
A container often forbids them too: grade on its host, or in a virtual machine."""


class NoSandbox(Exception):
    """Says why bubblewrap cannot be used here. `remedy` says what would make it work."""

    def __init__(self, reason: str, remedy: str = "") -> None:
        super().__init__(reason)
        self.remedy = remedy


@dataclass(frozen=True)
class Sandbox:
    program: str = field(repr=False)
    # More folders that engines may read, such as a compiler's.
    shared: tuple[Path, ...] = ()
    # What stays out of sight even inside a folder that is shown. No verdict depends on it.
    private: tuple[Path, ...] = field(default=(), repr=False)
    # Set for the engine, so that a toolchain finds its shared folders.
    variables: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    # Nobody asked for it, or told it where their toolchain is.
    is_automatic: bool = field(default=False, repr=False)

    def hiding(self, paths: Iterable[Path]) -> "Sandbox":
        return replace(self, private=(*self.private, *(path.resolve() for path in paths)))

    def wrap(
        self, command: Sequence[str], folder: Path, own: Sequence[Path], packages: Sequence[Path]
    ) -> list[str]:
        """The same command, run in `folder`. It may change its `own` folders, and nothing else."""
        shown = _outermost([*_common_folders(), *self.shared, *packages])
        words = [self.program, *_ISOLATION, "--proc", "/proc", "--dev", "/dev"]
        words += ["--size", str(_SCRATCH_BYTES)] if _can_limit_size(self.program) else []
        words += ["--tmpfs", "/tmp"]
        for path in shown:
            words += ["--ro-bind", str(path), str(path)]
        private = [*_course_folders(), Path(tempfile.gettempdir()).resolve(), *self.private]
        for path in _outermost(_places_of(private, shown)):
            cover = ["--tmpfs"] if path.is_dir() else ["--ro-bind", os.devnull]
            words += [*cover, str(path)]
        for path in _SERVER_FILES:
            words += ["--ro-bind", str(path), str(path)]
        for path in own:
            words += ["--bind", str(path), str(path)]
        return [*words, "--dir", str(folder), "--chdir", str(folder), "--", *command]


def find_sandbox(shared: Sequence[Path] = ()) -> Sandbox:
    """Installed is not enough, since many containers forbid namespaces. So it is tried."""
    if (program := shutil.which("bwrap")) is None:
        remedy = _INSTALL if sys.platform == "linux" else _NEEDS_LINUX
        raise NoSandbox("bubblewrap is not installed", remedy)
    sandbox = Sandbox(program, tuple(path.absolute() for path in shared))
    command = sandbox.wrap([sys.executable, "-c", _TRIAL], Path("/tmp"), [], [])
    try:
        trial = subprocess.run(
            command, env=environment_inside(os.environ), capture_output=True, timeout=60
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise NoSandbox(f"bubblewrap cannot run here ({error})", _BLOCKED) from None
    if trial.returncode:
        said = trial.stderr.decode("utf-8", "replace").strip().rpartition("\n")[2]
        raise NoSandbox(
            f"bubblewrap cannot run here ({said or f'code {trial.returncode}'})", _BLOCKED
        )
    return sandbox


@cache
def sandbox_if_possible() -> Sandbox | None:
    """A sandbox that shows the user's own toolchains, or None where there can be none."""
    if os.environ.get(OPT_OUT, "0") not in ("", "0"):
        return None
    shared, variables = [], {"CARGO_NET_OFFLINE": "true"}
    for name, (usual, parts) in _TOOLCHAINS.items():
        if os.path.isdir(home := os.environ.get(name) or os.path.expanduser(f"~/{usual}")):
            variables[name] = home
            shared += [Path(home, part) for part in parts]
    # A script may run any program on the PATH, such as a venv's Python or a Node from nvm.
    for folder in map(Path, os.get_exec_path()):
        if folder.is_absolute() and folder.name == "bin":
            shared += [folder.parent / part for part in _PARTS_OF_AN_INSTALLATION]
    shared += [Path(p) for p in os.environ.get("PYTHONPATH", "").split(os.pathsep) if p]
    try:
        return replace(find_sandbox(shared), variables=tuple(variables.items()), is_automatic=True)
    except NoSandbox:
        return None


def environment_inside(outside: Mapping[str, str]) -> dict[str, str]:
    kept = {k: v for k, v in outside.items() if k.startswith(_VARIABLES) or k in _TOOLCHAIN_HOMES}
    # That folder is out of sight, so each engine would compile the standard library afresh.
    kept.pop("PYTHONPYCACHEPREFIX", None)
    return {**kept, "HOME": "/tmp", "PYTHONUSERBASE": site.getuserbase()}


def installation_of(program: str) -> list[Path]:
    """What an installed program needs, such as a Node that nvm installed or a venv's Python."""
    if os.path.dirname(program):
        home = Path(program).parent.parent
        is_venv = home.is_absolute() and (home / "pyvenv.cfg").is_file()
        return [home / part for part in _PARTS_OF_AN_INSTALLATION] if is_venv else []
    if (found := shutil.which(program)) is None:
        return []
    real = Path(found).resolve()
    beside = [real.parents[1] / "lib"] if real.parent.name == "bin" else []
    return [Path(found).absolute(), real, *beside]


def require_started(code: int, output: str) -> None:
    """A sandbox that could not be set up is no fault of the engine, and must not cost it tests."""
    if code == 1 and output.startswith("bwrap: ") and not output.startswith("bwrap: execvp"):
        raise CannotVerify(f"The sandbox failed. {output.strip()}", "Grade again.")


def exit_code_inside(code: int) -> int:
    """As `Popen.returncode` would have it without the sandbox."""
    return _SIGNALLED - code if _SIGNALLED < code < _SIGNALLED + signal.NSIG else code


def processes_inside(pid: int) -> list[int]:
    """The sandbox's init, the engine, and then any that the engine started."""
    import psutil

    with suppress(psutil.Error):
        return [each.pid for each in psutil.Process(pid).children(recursive=True)]
    return []


@cache
def _can_limit_size(program: str) -> bool:
    with suppress(OSError):
        return b"--size" in subprocess.run([program, "--help"], capture_output=True).stdout
    return False


@cache
def _common_folders() -> list[Path]:
    python = Path(sys.executable)
    prefixes = {Path(sys.prefix), Path(sys.base_prefix), python.resolve().parents[1]}
    needed = find_spec("jsonschema")
    return [
        *map(Path, _SYSTEM),
        *(path for pattern in _SETTINGS for path in Path("/etc").glob(pattern)),
        *(prefix / part for prefix in prefixes for part in _PARTS_OF_AN_INSTALLATION),
        *_links_from(python),
        *([Path(site.getusersitepackages())] if site.ENABLE_USER_SITE else []),
        *([Path(needed.origin).parents[1]] if needed and needed.origin else []),
    ]


def _links_from(path: Path) -> Iterator[Path]:
    yield path
    if path.is_symlink():
        yield from _links_from(Path(os.path.normpath(path.parent / path.readlink())))


@cache
def _course_folders() -> list[Path]:
    """This cardwright, and any other that is installed where an engine can look."""
    packages = ("python*/*-packages", "lib*/python*/*-packages", "local/lib*/python*/*-packages")
    places = ["cardwright", *(f"{each}/cardwright" for each in packages)]
    folders = [folder for folder in _common_folders() if folder.is_dir()]
    copies = [copy for folder in folders for place in places for copy in folder.glob(place)]
    return [path.resolve() for path in (_HERE.parent, ROOT, COURSE, SOLUTION, *copies)]


def _places_of(private: Sequence[Path], shown: Sequence[Path]) -> Iterator[Path]:
    """Each place inside where something private would appear: `lib64` may be `lib` again."""
    for folder in shown:
        real = folder.resolve()
        yield from (folder / p.relative_to(real) for p in private if p.is_relative_to(real))


def _outermost(paths: Iterable[Path]) -> list[Path]:
    kept: list[Path] = []
    for path in sorted(set(paths)):
        if not (kept and path.is_relative_to(kept[-1])) and os.path.exists(path):
            kept.append(path)
    return kept
