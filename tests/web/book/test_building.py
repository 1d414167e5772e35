"""What the build refuses, and what it leaves alone. A two-page site stands in for the book."""

import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from cardwright.course.modules import find_module
from cardwright.web.book import building
from cardwright.web.book.cards import Card
from cardwright.web.book.citations import link_citations
from cardwright.web.book.faces import face
from cardwright.web.book.pages import BrokenBook
from cardwright.web.book.rendering import render
from cardwright.web.book.runs import run_of
from cardwright.web.book.sources import LinkTargets, read_text


@pytest.fixture
def pages(monkeypatch):
    """Name -> HTML of what the next build will make."""
    pages = {"index.html": '<a href="a/b.html#here">on</a>', "a/b.html": '<p id="here">'}

    def write_site(contents, folder):
        for name, html in pages.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(html, encoding="utf-8")

    monkeypatch.setattr(building, "gather", lambda: None)
    monkeypatch.setattr(building, "write_site", write_site)
    return pages


@pytest.mark.parametrize(
    ("html", "complaint"),
    [
        ('<a href="gone.html">', "the book has no gone.html"),
        ('<a href="a/b.html#there">', "has no such anchor"),
        ('<a href="#twice"><p id="twice"><p id="twice">', "more than one such anchor"),
        ('<a href="/a/b.html">', "the book has no /a/b.html"),
        ('<iframe src="run.html">', "the book has no run.html"),
        ('<script src="https://example.com/x.js"></script>', "from outside the book"),
    ],
)
def test_a_broken_link_fails_the_build_and_keeps_the_last(cli, pages, tmp_path, html, complaint):
    cli("book", "--out", tmp_path, expect=0)
    good, pages["index.html"] = pages["index.html"], html
    assert complaint in cli("book", "--out", tmp_path, expect=1).output
    assert (tmp_path / "index.html").read_text(encoding="utf-8") == good


def test_building_again_removes_only_what_the_last_build_wrote(cli, pages, tmp_path):
    out, outside = tmp_path / "site", tmp_path / "outside.txt"
    cli("book", "--out", out, expect=0)
    (out / "CNAME").touch()
    outside.touch()
    with (out / building.MANIFEST).open("a", encoding="utf-8") as manifest:
        manifest.write("../outside.txt\n")
    pages.clear()
    pages["index.html"] = "new"
    cli("book", "--out", out, expect=0)
    assert (out / "index.html").read_text(encoding="utf-8") == "new"
    assert not (out / "a" / "b.html").exists()
    assert (out / "CNAME").exists()
    assert outside.exists()


@pytest.mark.parametrize("out", [".", "index.html", "index.html/below"])
def test_somebody_elses_files_are_left_alone(cli, pages, tmp_path, out):
    (tmp_path / "index.html").write_text("mine", encoding="utf-8")
    assert "--out" in cli("book", "--out", out, cwd=tmp_path, expect=2).output
    assert [file.read_text(encoding="utf-8") for file in tmp_path.iterdir()] == ["mine"]


def test_without_the_extra_the_message_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.setattr("cardwright.cli.book.find_spec", lambda name: None)
    assert '-m pip install "zensical' in cli("book", expect=2).output


def test_it_serves_on_loopback_and_opens_no_browser_without_a_terminal(cli, pages, monkeypatch):
    seen = []

    def serve_one_page(server):
        host, port = server.server_address
        with ThreadPoolExecutor() as pool:
            pool.submit(server.handle_request)
            with build_opener(ProxyHandler({})).open(f"http://{host}:{port}/") as answer:
                seen.extend([host, answer.read().decode()])
        raise KeyboardInterrupt

    monkeypatch.setattr("socketserver.BaseServer.serve_forever", serve_one_page)
    monkeypatch.setattr("webbrowser.open", seen.append)
    assert "http://127.0.0.1:" in cli("book", "--port", 0, expect=0).output
    assert seen == ["127.0.0.1", pages["index.html"]]


def test_a_port_in_use_is_reported(cli, pages):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --port" in cli("book", "--port", taken.getsockname()[1], expect=2).output


def test_a_link_to_no_file_names_the_page_that_has_it():
    sources = LinkTargets({"docs/a.md": "guides/a.html"})
    with pytest.raises(BrokenBook, match=r"docs/a\.md links to gone\.md"):
        sources.relink("gone.md", "docs/a.md")


def test_a_missing_lesson_is_named():
    with pytest.raises(BrokenBook, match=r"course/98-none/README\.md is missing"):
        read_text("course/98-none/README.md")


def test_an_answer_folded_inside_a_list_is_rendered():
    text = "1. Why?\n\n   <details>\n   <summary>Answer</summary>\n\n   *So.*\n\n   </details>\n"
    html, _ = render(text, lambda link: link)
    assert html.index("<li>") < html.index("<em>So.</em>") < html.index("</details>")


def test_a_fold_may_hold_a_table_a_listing_and_a_heading_that_the_contents_leave_out():
    inside = "### Why\n\n| a |\n| --- |\n| b |\n\n```python\nx = 1\n\ny = 2\n```\n"
    text = f"<details>\n<summary>More</summary>\n\n{inside}\n</details>\n\n## After\n"
    html, headings = render(text, lambda link: link)
    assert html.index("<td>b</td>") < html.index("language-python") < html.index("</details>")
    assert [(each.anchor, each.is_listed) for each in headings] == [("why", False), ("after", True)]


def test_an_id_is_linked_in_prose_and_in_code_but_not_inside_a_longer_name():
    text = "`zones.one`, [zones.one].\n```python\nx = 1  # [zones.one]\n```\n`my.zones.one`"
    html = link_citations(render(text, lambda link: link)[0], "01/index.html")
    assert html.count('href="../rulebook.html#zones.one"') == 3


def test_a_run_waits_for_the_block_that_shows_the_outcome():
    name = "two-draws-and-one-card"
    lesson = f"<!-- board {name} step=0 -->\n<!-- end -->\n<!-- log {name} -->\n<!-- end -->\n"
    assert run_of(find_module(4), lesson).line == 4
    chosen = run_of(find_module(5), f"<!-- run blood-tonic-at-2-health -->\n{lesson}")
    assert (chosen.name, chosen.line) == ("blood-tonic-at-2-health", 1)


@pytest.mark.parametrize(
    ("lesson", "complaint"), [("# 04", "no run to embed"), ("<!-- run x -->", "no scenario 'x'")]
)
def test_a_lesson_with_no_run_fails_the_build(lesson, complaint):
    with pytest.raises(BrokenBook, match=complaint):
        run_of(find_module(4), lesson)


def test_a_face_takes_a_strange_card_and_keeps_its_text_as_text():
    data = {"name": "<b>Rig</b>", "type": 'ge"ar', "cost": {"red": 2}, "power": 3, "quick": True}
    html = face(Card(Path("rig.json"), data, "<script>", None, is_answer=False))
    assert all(part in html for part in ("&lt;b&gt;Rig", "2 red", '"power">3', "&lt;script&gt;"))
    assert 'ge"ar' not in html
