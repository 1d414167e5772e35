"""Checks a finished site: every link leads somewhere, and nothing is fetched from outside."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

# The pages are machine-written, with every `<` in their text escaped, and a parser takes seconds.
_SCRIPT_BODY = re.compile(r"(<script\b[^>]*>).*?</script>", re.DOTALL)
_REFERENCE = re.compile(r'<(\w+)\b[^<>]*?\s(?:href|src)="([^"]*)"')
_ID = re.compile(r'<\w+\b[^<>]*?\sid="([^"]*)"')


def broken_links(site: Path) -> Iterator[str]:
    files = {file.relative_to(site).as_posix() for file in site.rglob("*") if file.is_file()}
    pages = {
        address: _SCRIPT_BODY.sub(r"\1", (site / address).read_text(encoding="utf-8"))
        for address in sorted(files)
        if address.endswith(".html")
    }

    @cache
    def anchors(address: str) -> Counter[str]:
        return Counter(map(unescape, _ID.findall(pages.get(address, ""))))

    for address, html in pages.items():
        for tag, link in dict.fromkeys(_REFERENCE.findall(html)):
            url = urlsplit(unescape(link))
            if url.scheme or url.netloc:
                if tag != "a" and url.scheme != "data":
                    yield f"{address} loads {link} from outside the book."
                continue
            path = posixpath.join(posixpath.dirname(address), unquote(url.path))
            target = posixpath.normpath(path) if url.path else address
            anchor = unquote(url.fragment)
            if target not in files:
                yield f"{address} links to {link}, and the book has no {target}."
            elif anchor and anchors(target)[anchor] != 1:
                how_many = "more than one" if anchors(target)[anchor] else "no"
                yield f"{address} links to {link}, and {target} has {how_many} such anchor."
