"""The whole book, built once and read in a browser. One file, so that one process builds it."""

import json
import re
import threading
from html import unescape
from pathlib import Path

import pytest

from cardwright.course.card_sets import find_set
from cardwright.course.layout import COURSE
from cardwright.course.modules import all_modules, find_module
from cardwright.course.rulebook import rules
from cardwright.course.schema import words_in
from cardwright.web.book.cards import all_cards
from cardwright.web.book.parts import workshops
from cardwright.web.book.rendering import render_prose
from cardwright.web.book.serving import book_server

PHONE = {"width": 360, "height": 720}
LAPTOP = {"width": 1366, "height": 657}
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
# For each diagram: its smallest label as drawn, in pixels, and whether any of it is hidden unsaid.
DIAGRAMS = """() => [...document.querySelectorAll(".diagram > svg")].map((svg) => {
  const scale = svg.getBoundingClientRect().width / svg.viewBox.baseVal.width;
  const labels = [...svg.querySelectorAll("p, text, tspan")].filter((each) => each.textContent);
  const figure = svg.parentElement;
  return [
    Math.min(...labels.map((each) => parseFloat(getComputedStyle(each).fontSize) * scale)),
    figure.scrollWidth > figure.clientWidth && !figure.querySelector("figcaption"),
  ];
})"""
# Asks the page's own search worker, since drawing the results of every query would take a minute.
FIRST_RESULTS = """async ([script, index, queries]) => {
  const worker = new Worker(script);
  const ask = (message) => new Promise((answer) => {
    worker.onmessage = ({ data }) => answer(data.data);
    worker.postMessage(message);
  });
  await ask({ type: 0, data: await (await fetch(index)).json() });
  const found = [];
  for (const input of queries) found.push((await ask({ type: 2, data: { input } })).items[0].id);
  return found;
}"""
OUT_OF_SIGHT = """(ids) => ids.filter((id) => {
  location.hash = id;
  const { left, top, height } = document.getElementById(id).getBoundingClientRect();
  return document.elementFromPoint(left + 4, top + height / 2)?.closest("h3")?.id !== id;
})"""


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
        index = {"config": {"lang": ["en"], "separator": " "}, "items": []}
        page.route("**/search.json", lambda route: route.fulfill(json=index))
        page.goto(f"{url}{address}")
        return page

    return open_page


def html_of(site, address):
    return (site / address).read_text(encoding="utf-8")


def article_of(site, address):
    return re.search(r"<article.*</article>", html_of(site, address), re.DOTALL)[0]


def words_of(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


def letters_of(text):
    return re.sub(r"[^a-z0-9]", "", text.lower())


def shown_cards(page):
    return page.eval_on_selector_all(".gallery > li", "all => all.map(card => card.dataset.name)")


def cards_on_every_page(page):
    names = shown_cards(page)
    while (more := page.get_by_role("button", name="Next")).is_visible():
        more.dispatch_event("click")
        names += shown_cards(page)
    return names


def names_of(cards):
    return [card.data["name"] for card in cards]


def test_every_page_and_anchor_of_the_last_release_is_still_there(site):
    """If a heading has changed, say so in tools/cardwright/web/book/renamed.toml."""
    listed = Path(__file__).with_name("released_addresses.txt").read_text(encoding="utf-8")
    pages = [entry.split() for entry in re.split(r"\n(?=\S)", listed)[1:]]
    assert len(pages) > 100
    assert [address for address, *_ in pages if not (site / address).is_file()] == []
    lost = []
    for address, *anchors in pages:
        present = set(re.findall(r' id="([^"]+)"', html_of(site, address)))
        lost += [f"{address}#{anchor}" for anchor in anchors if anchor not in present]
    assert lost == []


def test_no_markdown_is_left_unrendered_and_no_fold_is_left_open(site):
    for file in site.rglob("*.html"):
        if file.name == "run.html":
            continue
        article = article_of(site, file)
        assert article.count("<details") == article.count("</details>"), file
        prose = re.sub(r"<(pre|code)\b.*?</\1>", "", article, flags=re.DOTALL)
        assert re.findall(r"```|\| *---|^#+ |\{#", prose, re.MULTILINE) == [], file


def test_the_front_page_and_the_navigation_reach_every_module_and_workshop(site):
    front, lesson = article_of(site, "index.html"), html_of(site, "01-cards-as-data/index.html")
    for module in all_modules():
        assert f'href="{module.folder.name}/index.html"' in front
        assert f"Drop {module.label}: {module.drop.card}" in words_of(lesson)
    for workshop in workshops():
        assert f'workshops/{workshop.name}.html"' in front
        assert f'workshops/{workshop.name}.html"' in lesson
    assert "II · The hard cards" in lesson


def test_every_rule_has_an_anchor_and_every_citation_links_to_it(site):
    rulebook = html_of(site, "rulebook.html")
    assert set(re.findall(r'class="rule-row">\s*<h3 id="([^"]+)"', rulebook)) == set(rules())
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
    index = html_of(site, "search.json")
    indexed = " ".join(entry["text"] for entry in json.loads(index)["items"])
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
def test_every_diagram_is_legible_and_no_page_is_wider_than_a_phone(read, url):
    page = read("index.html", **PHONE)
    assert page.evaluate(OVERFLOW) <= 0
    for module in all_modules():
        page.goto(f"{url}{module.folder.name}/")
        page.wait_for_function(ALL_DRAWN)
        written = module.lesson.read_text(encoding="utf-8").count("```mermaid")
        assert page.locator(".diagram > svg").count() == written > 0, module.label
        page.eval_on_selector_all("details", "all => all.forEach(each => each.open = true)")
        assert page.evaluate(OVERFLOW) <= 0, module.label
        for smallest_label, is_cut_off in page.evaluate(DIAGRAMS):
            assert round(smallest_label, 1) >= 12 and not is_cut_off, module.label
    others = ("cards", "rulebook", "contract", "catalog", "guides/learners")
    others += tuple(f"workshops/{each.name}" for each in workshops())
    for name in (*others, "06-triggers/drop", "files/src/harness.py"):
        page.goto(f"{url}{name}.html")
        assert page.evaluate(OVERFLOW) <= 0, name


@pytest.mark.parametrize("where", ["served", "from the disk"])
def test_search_shows_a_rule_and_leads_to_it(browse, site, url, where):
    page = browse(url if where == "served" else site / "index.html", **PHONE)
    page.locator(".md-header label[for=__search]").click()
    page.get_by_role("combobox", name="Search").fill("set.hero")
    # Python 3.10's Zensical gives its results no role.
    first = page.locator("a[href*='?h=']").first
    assert letters_of(rules()["set.hero"].text)[:20] in letters_of(first.inner_text())
    first.click()
    page.wait_for_url(re.compile(r"rulebook\.html.*#set\.hero$"))
    assert 40 < page.locator(".rule-row:has(:target)").bounding_box()["y"] < 300


def test_every_rules_id_finds_that_rule_first_with_its_own_text(browse, site, url):
    script = re.search(r'"search": ?"([^"]+)"', html_of(site, "index.html"))[1]
    page = browse(f"{url}book/icon.svg")
    queries = ["observer pattern", *rules()]
    found = page.evaluate(FIRST_RESULTS, [url + script, f"{url}search.json", queries])
    items = json.loads(html_of(site, "search.json"))["items"]
    lesson, *firsts = (items[at] for at in found)
    assert lesson["location"].startswith("06-triggers/")
    assert [each["location"] for each in firsts] == [f"rulebook.html#{name}" for name in rules()]
    for rule, first in zip(rules().values(), firsts, strict=True):
        assert letters_of(words_of(first["text"])) == letters_of(words_of(render_prose(rule.text)))


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_a_link_to_any_rule_lands_on_it(read, screen):
    page = read("rulebook.html", **screen)
    assert page.evaluate(OUT_OF_SIGHT, list(rules())) == []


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


def test_the_gallery_filters_by_class_type_cost_and_set_and_sorts(read):
    cards = list(all_cards().values())
    page = read("cards.html", **LAPTOP)
    for name, label in {"class": "Mage", "type": "Spell", "cost": "3 or less"}.items():
        page.select_option(f"[name={name}]", label=label)
    spells = [c for c in cards if (c.data.get("class"), c.data["type"]) == ("mage", "spell")]
    cheap = [card for card in spells if card.data["cost"] <= 3]
    assert "Frostbolt" in names_of(cheap)
    assert shown_cards(page) == names_of(cheap)

    costs = {card.data["name"]: card.data["cost"] for card in spells}
    for label, wanted in {"4": [4], "6 or more": range(6, 99)}.items():
        page.select_option("[name=cost]", label=label)
        assert shown_cards(page) == [name for name in costs if costs[name] in wanted] != []
    page.select_option("[name=cost]", "")
    for order, sign in {"cost": 1, "-cost": -1}.items():
        page.select_option("[name=sort]", order)
        by_cost = sorted(costs, key=lambda name: (sign * costs[name], name))
        assert cards_on_every_page(page) == by_cost
    page.select_option("[name=sort]", "name")
    assert cards_on_every_page(page) == sorted(costs)

    page.get_by_text("Show all").click()
    for name in ("classic", "naxxramas"):
        page.select_option("[name=set]", name)
        assert sorted(cards_on_every_page(page)) == sorted(find_set(name).members)


def test_the_gallery_filters_by_word_module_name_and_game(read):
    cards = list(all_cards().values())
    page = read("cards.html?word=pattern.selfDamaged")
    with_word = [c for c in cards if "pattern.selfDamaged" in words_in(c.data) and not c.is_answer]
    assert shown_cards(page) == names_of(with_word)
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
    page.select_option("[name=game]", "heist")
    assert cards_on_every_page(page) == names_of(c for c in cards if c.game.name == "heist")


def test_the_gallery_says_what_a_filter_leaves_out(read):
    page = read("cards.html?word=card.secret")
    note = page.locator(".left-out")
    assert "Vaporize" in cards_on_every_page(page)
    assert note.inner_text() == ""
    page.select_option("[name=word]", "effect.destroy")
    assert "Vaporize" not in cards_on_every_page(page)
    drops = sum(card.is_answer for card in all_cards().values())
    assert f"Left out: {drops} cards of the drops" in note.inner_text()
    page.select_option("[name=word]", "")
    for name, value in {"cost": "0-3", "class": "mage", "set": "classic"}.items():
        page.select_option(f"[name={name}]", value)
        assert f" no {name}" in note.inner_text()
        page.select_option(f"[name={name}]", "")


def test_back_undoes_the_last_card_page_or_filter_and_then_leaves(read):
    page = read("cards.html?sort=junk&page=-3&cost=%3Cb%3E")
    dialog = page.get_by_role("dialog", name="A card and its file")
    everything = shown_cards(page)
    assert everything == names_of(all_cards().values())[:24]
    page.locator("[name=name]").press_sequentially("er")
    first = shown_cards(page)
    page.get_by_role("button", name="Next").click()
    second = shown_cards(page)
    for close in (page.go_back, lambda: page.keyboard.press("Escape")):
        page.locator(".pick").last.click()
        assert second[-1] in dialog.inner_text()
        close()
        page.wait_for_function("!location.hash && !document.querySelector('dialog[open]')")
        assert shown_cards(page) == second
    for earlier in (first, everything):
        page.go_back()
        assert shown_cards(page) == earlier != second
    page.go_back()
    assert "cards.html" not in page.url


def test_on_a_phone_every_card_is_on_a_short_page_with_its_name_unbroken(read):
    page = read("cards.html", **PHONE)
    pages = page.evaluate(f"""() => {{
      const pages = [], next = document.querySelector(".pager [value='1']");
      for (let more = true; more; next.click()) {{
        const cards = document.querySelectorAll(".gallery > li").length;
        pages.push([cards, document.body.scrollHeight, ({BROKEN_NAMES})()]);
        more = !next.disabled;
      }}
      return pages;
    }}""")
    counts, heights, broken = zip(*pages, strict=True)
    assert sum(counts) == len(all_cards())
    assert max(heights) < 7 * PHONE["height"]
    assert [name for names in broken for name in names] == []


def test_a_card_opens_with_its_text_and_its_file_unless_it_is_a_drops(read):
    page = read("cards.html#fireball")
    dialog = page.get_by_role("dialog", name="A card and its file")
    assert "Deal 6 damage" in dialog.inner_text()
    assert json.loads(dialog.locator("code").inner_text())["name"] == "Fireball"
    dialog.get_by_role("button", name="effect.damage").click()
    assert page.input_value("[name=word]") == "effect.damage"

    page.get_by_text("Show all").click()
    page.fill("[name=name]", "Bonechewer")
    page.locator(".pick").click()
    assert "Taunt" in dialog.inner_text()
    assert dialog.locator("code").count() == 0
    assert not [word for word in dialog.locator("button").all_inner_texts() if "effect." in word]
