"""This very cardwright as a wheel, whether it runs from a checkout or was installed.

An installed copy has no pyproject.toml, so no build tool could do this.
"""

import base64
import csv
import hashlib
import io
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from cardwright.course.layout import ROOT
from cardwright.support.trees import work_files

_PACKAGE = Path(__file__).resolve().parents[2]
_BUNDLED = ("course", "docs", "game-template", "solution", "tracks", "workspace-template")
_WHEEL = b"Wheel-Version: 1.0\nGenerator: cardwright\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def own_wheel() -> tuple[str, bytes]:
    """Its file name, and its content."""
    installed = distribution("cardwright")
    stem = f"cardwright-{installed.version}"
    info = f"{stem}.dist-info"
    sources = {f"cardwright/{path}": _PACKAGE / path for path in work_files(_PACKAGE)}
    for part in _BUNDLED:
        sources |= {f"cardwright/_bundle/{path}": ROOT / path for path in work_files(ROOT, part)}
    files = {name: source.read_bytes() for name, source in sources.items()}
    for name in ("METADATA", "entry_points.txt"):
        files[f"{info}/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{info}/WHEEL"] = _WHEEL
    files[f"{info}/RECORD"] = _record(files, f"{info}/RECORD")
    return f"{stem}-py3-none-any.whl", zipped(files)


def zipped(files: dict[str, bytes]) -> bytes:
    """The same files always give the same bytes. Scripts are marked as executable."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or the mode would be ignored.
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _record(files: dict[str, bytes], own_name: str) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
        rows.writerow([name, f"sha256={digest}", len(data)])
    rows.writerow([own_name, "", ""])
    return text.getvalue().encode()
