"""The whole book, built once and read in a browser. One file, so that one process builds it."""

import json
import re
import threading
from html import unescape

import pytest

from cardwright.course.layout import COURSE
from cardwright.course.modules import all_modules, find_module
from cardwright.course.rulebook import rules
from cardwright.course.schema import words_in
from cardwright.web.book.cards import all_cards
from cardwright.web.book.serving import book_server

PHONE = {"width": 360, "height": 740}
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
BROKEN_NAMES = """() => [...document.querySelectorAll(".face-name")].filter((name) =>
  [...name.textContent.matchAll(/[^ -]+/g)].some((word) => {
    const range = new Range();
    range.setStart(name.firstChild, word.index);
    range.setEnd(name.firstChild, word.index + word[0].length);
    const [line, more] = range.getClientRects();
    return more || line.right > name.closest(".face").getBoundingClientRect().right;
  })).map((name) => name.textContent)"""
ALL_DRAWN = "!document.querySelector('.diagram:not([data-drawn])')"


@pytest.fixture(scope="module")
def site(cli, tmp_path_factory):
    """Below the top of what is served, and with a space in its name."""
    top = tmp_path_factory.mktemp("host")
    cli("book", "--out", "my course", cwd=top, expect=0)
    return top / "my course"


@pytest.fixture(scope="module")
def url(site):
    with book_server(site.parent, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/my%20course/"
        server.shutdown()


@pytest.fixture
def read(browse, url):
    """Opens a page with nothing to search, since indexing the book is most of a page's work."""

    def open_page(address, **options):
        page = browse(f"{url}04-effects/run.html", **options)  # It has no search.
        index = {"config": {"lang": ["en"], "separator": " ", "pipeline": []}, "docs": []}
        index["config"]["fields"] = {"title": {"boost": 1}}
        page.route("**/search_index.json", lambda route: route.fulfill(json=index))
        page.goto(f"{url}{address}")
        return page

    return open_page


def html_of(site, address):
    return (site / address).read_text(encoding="utf-8")


def article_of(site, address):
    return re.search(r"<article.*</article>", html_of(site, address), re.DOTALL)[0]


def words_of(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


def shown_cards(page):
    return page.eval_on_selector_all(
        ".gallery > li:not([hidden])", "cards => cards.map(card => card.dataset.name)"
    )


def test_the_front_page_and_the_navigation_reach_every_module(site):
    front, lesson = article_of(site, "index.html"), html_of(site, "01-cards-as-data/index.html")
    for module in all_modules():
        assert f'href="{module.folder.name}/index.html"' in front
        assert f"Drop {module.label}: {module.drop.card}" in words_of(lesson)
    assert "II · The hard cards" in lesson


def test_every_rule_has_an_anchor_and_every_citation_links_to_it(site):
    rulebook = html_of(site, "rulebook.html")
    assert set(re.findall(r'<tr class="rule-row" id="([^"]+)"', rulebook)) == set(rules())
    addresses = [f"{module.folder.name}/index.html" for module in all_modules()]
    for address in [*addresses, "rulebook.html", "contract.html", "catalog.html"]:
        unlinked = re.sub(r"<(a|h\d)\b.*?</\1>", "", article_of(site, address), flags=re.DOTALL)
        cited = re.findall(r"(?:<code>|\[)([\w.-]+)(?:</code>|[],])", unlinked)
        assert [name for name in cited if name in rules()] == [], address


def test_every_stage_and_drop_has_its_hints(site):
    for module in all_modules():
        lesson = article_of(site, f"{module.folder.name}/index.html")
        assert lesson.count('class="hint spoiler"') == len(module.stages)
        assert "<details open" not in lesson
        drop = article_of(site, f"{module.folder.name}/drop.html")
        assert drop.count('<details class="hint') == len(module.drop.hints) + 1


def test_no_page_has_the_file_of_a_drops_answer(site):
    text = "".join(words_of(file.read_text(encoding="utf-8")) for file in site.rglob("*.html"))
    squeezed = "".join(text.split())

    def is_shown(file):
        return "".join(file.read_text(encoding="utf-8").split()) in squeezed

    assert is_shown(COURSE / "cards" / "fireball.json")
    answers = [file for module in all_modules() for file in module.drop.answer_files]
    assert [file.name for file in answers if is_shown(file)] == []


def test_search_gives_away_no_answer_and_no_hint(site):
    index = html_of(site, "search/search_index.json")
    indexed = " ".join(entry["text"] for entry in json.loads(index)["docs"])
    lesson = words_of(article_of(site, "06-triggers/index.html"))
    assert "observer pattern" in indexed
    for secret in ("It rings old, young", find_module(6).stages[0].hints[0][:30]):
        assert secret in lesson
        assert secret not in indexed


def test_every_lesson_from_04_embeds_one_run(site):
    for module in all_modules():
        frames = article_of(site, f"{module.folder.name}/index.html").count("<iframe")
        assert frames == (module.number >= 4), module.label


@pytest.mark.proof
def test_every_diagram_is_drawn_and_no_page_is_wider_than_a_phone(read, url):
    page = read("index.html", **PHONE)
    assert page.evaluate(OVERFLOW) == 0
    for module in all_modules():
        page.goto(f"{url}{module.folder.name}/")
        page.wait_for_function(ALL_DRAWN)
        written = module.lesson.read_text(encoding="utf-8").count("```mermaid")
        assert page.locator(".diagram > svg").count() == written > 0, module.label
        page.eval_on_selector_all("details", "all => all.forEach(each => each.open = true)")
        assert page.evaluate(OVERFLOW) == 0, module.label
    others = ("cards", "rulebook", "contract", "catalog", "guides/learners")
    for name in (*others, "06-triggers/drop", "files/src/harness.py"):
        page.goto(f"{url}{name}.html")
        assert page.evaluate(OVERFLOW) == 0, name


@pytest.mark.parametrize("where", ["served", "from the disk"])
def test_search_leads_to_the_lesson(browse, site, url, where):
    page = browse(url if where == "served" else site / "index.html")
    page.get_by_role("textbox", name="Search").press_sequentially("observer")
    page.locator(".md-search-result__link", has_text="Listening is easy").click()
    page.wait_for_url(re.compile(r"06-triggers/index\.html.*#listening-is-easy"))


def test_a_lesson_unfolds_and_its_diagrams_and_replay_follow_the_theme(read):
    page = read("06-triggers/")
    first, second = page.locator("details.hint > summary").all()[:2]
    assert not second.is_visible()
    first.click()
    assert second.is_visible()

    page.get_by_text("Decide, then look").click()
    page.locator(".run iframe").scroll_into_view_if_needed()
    replay = page.frame_locator(".run iframe")
    replay.get_by_role("button", name="To the end").click()
    assert "Armorsmith" in replay.locator("#log").inner_text()

    def colours():
        style = "(node, key) => getComputedStyle(node)[key]"
        return [
            page.locator("body").evaluate(style, "backgroundColor"),
            page.locator(".diagram .node rect").first.evaluate(style, "fill"),
            replay.locator("body").evaluate(style, "backgroundColor"),
        ]

    def are_dark():
        return [int(re.search(r"\d+", colour)[0]) < 128 for colour in colours()]

    page.wait_for_function(ALL_DRAWN)
    assert are_dark() == [False, False, False]
    page.get_by_title("Switch to dark").click()
    page.wait_for_function("!document.querySelector('.diagram:not([data-drawn=dark])')")
    assert are_dark() == [True, True, True]
    assert page.get_by_text("Open full size").get_attribute("href").endswith("#theme=dark")


def test_the_gallery_filters_by_word_module_name_and_game(read):
    cards = list(all_cards().values())
    page = read("cards.html")
    assert len(shown_cards(page)) == len(cards)

    page.select_option("[name=word]", "pattern.selfDamaged")
    with_word = [c for c in cards if "pattern.selfDamaged" in words_in(c.data) and not c.is_answer]
    assert shown_cards(page) == [card.data["name"] for card in with_word]
    page.select_option("[name=module]", "06")
    assert shown_cards(page) == ["Acolyte of Pain"]
    page.reload()
    assert shown_cards(page) == ["Acolyte of Pain"]

    page.get_by_text("Show all").click()
    page.fill("[name=name]", "SENJIN")
    assert shown_cards(page) == ["Sen'jin Shieldmasta"]
    page.fill("[name=name]", "no such card")
    assert page.get_by_text("No card passes").is_visible()

    page.get_by_text("Show all").click()
    for game in {card.game for card in cards}:
        page.select_option("[name=game]", game.name)
        assert shown_cards(page) == [card.data["name"] for card in cards if card.game == game]


def test_no_name_on_a_face_breaks_in_a_word_or_runs_out_of_its_card_on_a_phone(read):
    page = read("cards.html", **PHONE)
    page.add_style_tag(content=".gallery > li { content-visibility: visible !important }")
    assert page.evaluate(BROKEN_NAMES) == []


def test_a_card_opens_with_its_text_and_its_file_unless_it_is_a_drops(read):
    page = read("cards.html#fireball")
    dialog = page.get_by_role("dialog", name="A card and its file")
    assert "Deal 6 damage" in dialog.inner_text()
    assert json.loads(dialog.locator("code").inner_text())["name"] == "Fireball"
    dialog.get_by_role("button", name="effect.damage").click()
    assert page.input_value("[name=word]") == "effect.damage"

    page.get_by_text("Show all").click()
    page.fill("[name=name]", "Bonechewer")
    page.locator(".gallery > li:not([hidden]) .pick").click()
    assert "Taunt" in dialog.inner_text()
    assert dialog.locator("code, .words button").count() == 0
