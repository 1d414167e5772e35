"""However a file was saved it reads the same, and each typing slip gets its line and its fix."""

import json
import random
import unicodedata

import pytest

from cardwright.documents.discovery import find_json_files, read_documents
from cardwright.documents.problems import BadFiles
from cardwright.documents.reading import MAX_BYTES, read_json

CARD = {"name": "Zoë's “Café”, 火", "type": "minion", "cost": 2, "attack": 1, "health": 3}
TEXT = json.dumps(CARD, indent=2, ensure_ascii=False) + "\n"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "my card é.json"


def problems_in(file, content):
    file.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8"))
    with pytest.raises(BadFiles) as caught:
        read_json(file)
    return caught.value.problems


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_encodings_and_line_endings_read_alike(file, encoding, bom, newline):
    file.write_bytes((bom + TEXT.replace("\n", newline)).encode(encoding))
    document = read_json(file)
    assert document.value == CARD
    assert document.line_of(("cost",)) == 4


@pytest.mark.parametrize("ensure_ascii", [True, False])
def test_a_decomposed_name_is_the_same_name(file, ensure_ascii):
    decomposed = {**CARD, "name": unicodedata.normalize("NFD", CARD["name"])}
    assert decomposed != CARD
    file.write_text(json.dumps(decomposed, ensure_ascii=ensure_ascii), encoding="utf-8")
    assert read_json(file).value == CARD


def test_windows_1252_is_refused_at_its_line(file):
    [problem] = problems_in(file, '{\r\n"name": "Zoë"}'.encode("cp1252"))
    assert (problem.line, problem.fix) == (2, "Save it again as UTF-8.")
    assert "0xEB" in problem.cause and "Windows-1252" in problem.cause


@pytest.mark.parametrize(
    ("typed", "cause", "fix"),
    [
        ('"a": 1,', "trailing comma", "Delete the comma"),
        ('"a": [1,]', "trailing comma", "Delete the comma"),
        ('"a": 1,, "b": 2', "comma too many", "Delete it"),
        ('"a": 1\n"b": 2', "comma is missing", "Put one"),
        ('"a": "x" "b": 2', "comma is missing", "Put one"),
        ('"a": [{} {}]', "comma is missing", "Put one"),
        ('"a": 1 // why', "no comments", "Delete"),
        ('"a": 1 # why', "no comments", "Delete"),
        ('"a": /* a\nb */ 1', "no comments", "Delete"),
        ("“a”: “b c”", "curly quotes", "straight double quote"),
        ('"a”: "b"', "curly quotes", "straight double quote"),
        ('"a": "b”', "curly quotes", "straight double quote"),
        ("'a': 'Sen'jin'", "single quotes", "straight double quote"),
        ('"a":\u00a01', "U+00A0, no-break space", "Retype"),
        ('"a": "b"\u200b', "U+200B, zero width space", "Retype"),
        ('"a": True', "True is not", "Write true."),
        ('"a": None', "None is not", "Write null."),
        ('"a": NaN', "NaN is not a number", "whole number"),
        ('"a": -Infinity', "not a number", "whole number"),
        ('"a": 1e999', "too large", "small"),
        ('"a": ' + "9" * 5000, "too large", "small"),
        ('"a": 02', "as 02", "Write 2."),
        ('"a": +2', "as +2", "Write 2."),
        ("a: 1", "no quotes", 'Write "a".'),
        ('"a": Chillwind Yeti', "no quotes", 'Write "Chillwind Yeti".'),
        ('"first": 2', '"first" is already given on line 2', "Keep one"),
        ('"a" = 1', "is not JSON", "Delete it"),
        ('"a" 1', "no colon", '"key": value'),
        ('"a": "open', "do not pair up", "each end"),
        ('"a: "b"', "do not pair up", "each end"),
        ('"a": "the "best" card"', "do not pair up", 'write \\" for a quote'),
        ('"a": [{"b": 1, {"c": 1}]', "{ on line 3 has not been closed", "Add the }"),
        ('"a": "C:\\cards"', "stray backslash", "\\\\"),
        ('"a": "\\ud83d"', "half of a character", "itself"),
        ('"a": [1}', "[ on line 3 has not been closed", "Add the ]"),
        ('"a": ["draw": 1]', "has not been closed", "needs { and }"),
        ('"a": ,', "should be a value", "Add what is missing"),
        ('"format": 2', "has format 2", "Upgrade cardwright"),
        ('"format": true', "not a version", "Write 1"),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_a_slip_gets_one_problem_with_line_cause_and_fix(file, typed, cause, fix):
    [problem] = set(problems_in(file, '{\n"first": 1,\n' + typed + "\n}"))
    assert (problem.path, problem.line) == (file, 3)
    assert cause in problem.cause
    assert fix in problem.fix


def test_a_pasted_code_fence_is_named(file):
    problems = problems_in(file, "```json\n{}\n```\n")
    assert [(each.line, "Markdown" in each.cause) for each in problems] == [(1, True), (3, True)]


def test_all_slips_are_reported_at_once(file):
    typed = '{\n  // mine\n  “a”: True\n  "b": 1,\n}'
    assert [(each.line, each.cause) for each in problems_in(file, typed)] == [
        (2, "JSON has no comments."),
        (3, "A comma is missing."),
        (3, "This line has curly quotes, which JSON does not accept."),
        (3, "True is not a JSON value."),
        (4, "There is a trailing comma before the closing }."),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "The file is empty."),
        (b"\xef\xbb\xbf \r\n", "The file is empty."),
        (b"{}\n{}", "The JSON is complete on line 1, but the file goes on."),
        (b'{"a": 1\n\n', "The { on line 1 has not been closed."),
        (b"{\\rtf1\\ansi", "This is a formatted document or an archive, not plain text."),
        (b"{}" + b" " * MAX_BYTES, "The file is larger than 1 MB."),
        (b"[" * 65 + b"]" * 65, "The brackets here are nested more than 64 deep."),
        (b"[" * 500_000, "The brackets here are nested more than 64 deep."),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_file_that_cannot_be_read_at_all(file, content, cause):
    assert [problem.cause for problem in problems_in(file, content)] == [cause]


def test_the_limits_themselves_are_allowed(file):
    file.write_bytes((b"[" * 64 + b"]" * 64).ljust(MAX_BYTES))
    assert json.dumps(read_json(file).value) == "[" * 64 + "]" * 64


def test_it_accepts_only_what_the_standard_library_accepts_and_agrees_on_the_value(file):
    rng, accepted = random.Random(1), 0
    original = json.dumps({**CARD, "k": [1.5, None, {"x": True}, "\\\n"]}, ensure_ascii=False)
    for _ in range(1500):
        at = rng.randrange(len(original))
        typed = rng.choice(["", *"{}[]:,\"'“”\\/#-.e01 \t\n\u00a0x"])
        text = original[:at] + typed + original[at + rng.randrange(3) :]
        file.write_bytes(text.encode("utf-8"))
        try:
            expected = json.loads(text)
        except ValueError:
            with pytest.raises(BadFiles):
                read_json(file)
        else:
            assert read_json(file).value == expected, text
            accepted += 1
    assert accepted > 200


def test_a_terminal_escape_in_a_file_is_never_printed(file):
    [problem] = problems_in(file, '{"\\u001b[2J\u009b": 1, "\\u001b[2J\u009b": 2}')
    assert '"\\u001b[2J\\u009b"' in problem.cause


def test_a_folder_gives_its_json_files_and_no_litter(tmp_path):
    wanted = ["a.json", "b.JSON", "more cards/c.json"]
    litter = ["._a.json", ".#a.json", "#a.json#", "a.json~", "a.json.bak", ".a.json.swp"]
    for name in [*wanted, *litter, "README.md", "__MACOSX/a.json", ".vscode/settings.json"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("{}", encoding="utf-8")
    assert find_json_files([tmp_path, tmp_path / "a.json"]) == [tmp_path / n for n in wanted]


def test_a_hidden_txt_ending_gets_a_pointer(tmp_path):
    (tmp_path / "wisp.json.txt").write_text(TEXT, encoding="utf-8")
    documents, [problem] = read_documents(find_json_files([tmp_path]))
    assert documents == []
    assert problem.fix.startswith('Rename it to "wisp.json".')


def test_a_missing_file_is_named(file):
    with pytest.raises(BadFiles, match=r"my card é\.json:1: There is no such file"):
        read_json(file)
