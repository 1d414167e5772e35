"""File names that a system can hold."""

import hashlib
import os
import re

WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)
ON_WINDOWS = os.name == "nt"

_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*\x00-\x1f]|[. ]\Z')
_LONGEST_IN_BYTES = 255


def valid_file_name(name: str) -> str:
    """The name itself if this system can hold it, or else a like one with the same ending."""
    data = name.encode("utf-8", "surrogatepass")
    barred = ON_WINDOWS and (_NOT_ON_WINDOWS.search(name) or WINDOWS_DEVICES.fullmatch(name))
    if not barred and len(data) <= _LONGEST_IN_BYTES:
        return name
    ending = match[0] if (match := re.search(r"(\.tar)?\.[A-Za-z0-9]{1,8}\Z", name)) else ""
    stem = re.sub(r"[^\w -]", "_", name.removesuffix(ending))[:40]
    return f"{stem}-{hashlib.sha256(data).hexdigest()[:8]}{ending}"
