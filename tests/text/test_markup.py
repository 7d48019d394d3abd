"""Marked-up files give the tokens of their plain text. Prose, code and links are left alone."""

import json

import pytest

from playable.errors import BadInput
from playable.text.reading import Reading
from playable.text.tokens import split_code, split_prose

PLAIN = "The otter's café\nFish & chips, 2 < 3.\nThe heron slept.\n"
HEADER = "*** START OF THE PROJECT GUTENBERG EBOOK OTTER ***"
MARKED_UP = {
    "page.html": """<!doctype html><head><title>Tab</title><style>p { color: red }</style>
        <script>if (a < b) write("<p>no</p>")</script><body><nav><nav>Home</nav>About</nav>
        <h1>The ot<b>ter</b>&rsquo;s\ncaf&eacute;</h1><!-- <p>no</p> --><p>Fish &amp; chips,
        2 < 3.<br>The <ruby>heron<rt>sagi</ruby> <svg><title>no</title></svg>slept.""",
    "fragment.htm": "<pre>The otter's café\nFish &amp; chips, 2 &lt; 3.</pre>The heron slept.",
    "notes.md": """---\ntitle: No\n---\n# The *otter's* café\n\n![no](a.png)\n
> - [Fish](http://a.example/b_(c) "no") & `chips`, 2 \\< 3.[^1]\n\n***\n
| The [heron][h] ~~slept~~. |\n|---|\n\n[h]: http://a.example\n""",
    "bold.md": "The otter's café\nFish & chips, 2 < 3.\n\n## The **heron** slept.",
    "film.srt": """1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<font size=2>The otter's café</font>
 \n2\n00:00:03,000 --> 00:00:04,000 X1:4\nFish & chips, 2 < 3.
3\n00:00:05,000 --> 00:00:06,000\nThe heron slept.""",
    "talk.vtt": """WEBVTT - no\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nNOTE no\n
intro\n00:01.000 --> 00:02.000 align:start\n<v Ann>The otter's <00:01.500><c>café</c>\n
00:03.000\t-->\t00:04.000\nFish &amp; chips, 2 &lt; 3.\nThe heron slept.\n""",
    "book.txt": f"""{HEADER}\n\nE-text prepared by A. Reader\nand friends\n
Note: Project Gutenberg also has an HTML version.\n\n[Illustration]\n\nThe otter's café\n
[Illustration: A fish [detail],\nfried]\nFish & chips, 2 < 3.\nThe heron slept.""",
}
PROSE = [
    "# 1 fan of 2 * 3 * 4, she said.\n\n- Yes, a < b and c > d.\n- No!\n\n* * *\n\n1. A *sigh*.",
    "<Ann> said f**k and s**t at 10:30 --> home.\n#blessed\n#2\n\n---\n\nsnake_case_name [sic](!)",
    "Produced by bees, honey is <b>sweet</b>.\n\nIt is **very** sweet. [Illustrations vary]",
]
CODE = '# Title\n\n## Part\ndef f(*a, **b):\n    return g[x](y) + "<p>**a**</p>"\n'


def plain(name):
    return PLAIN.replace("café", "café.") if name in ("page.html", "notes.md") else PLAIN


@pytest.mark.parametrize("name", MARKED_UP)
def test_markup_is_removed_and_the_command_says_so(name, command, tmp_path):
    (file := tmp_path / name).write_bytes(MARKED_UP[name].replace("\n", "\r\n").encode("utf-8-sig"))
    _, out, err = command("tokens", file)
    assert json.loads(out) == split_prose(plain(name).lower()) and "Removed" in err


@pytest.mark.parametrize("name", ["fragment.htm", "bold.md", "film.srt", "talk.vtt", "book.txt"])
def test_the_plain_text_keeps_its_lines(name):
    reading = Reading(MARKED_UP[name].encode(), True, name=name).finish()
    assert reading.tokens == split_prose(PLAIN, lines=True)


@pytest.mark.parametrize("name", MARKED_UP)
def test_pasted_markup_is_known_by_its_looks_and_its_link_gives_the_same_tokens(name):
    reading = Reading(MARKED_UP[name].encode(), encoding="utf-8").finish()
    assert reading.tokens == split_prose(plain(name)) == Reading(text=reading.text).finish().tokens


@pytest.mark.parametrize("text", PROSE)
def test_stray_marks_in_prose_stay(text):
    reading = Reading(text.encode(), name="story.txt").finish()
    assert reading.tokens == split_prose(text) and not any(reading.notes.values())


def test_a_long_file_is_read_in_slices_that_keep_fences_and_links_whole():
    text = "[a][b] **c**\n\n```\nd\n\n*e*\n```\n\n" * 400 + "[b]: http://a.example"
    assert Reading(text.encode()).finish().tokens == ["a", "c", "d", "*", "e", "*"] * 400


def test_source_code_stays():
    assert Reading(CODE.encode(), True).finish().tokens == split_code(CODE.replace("\n\n", "\n"))
    script = "# Tidy up\n\n## First\nrm old\n"
    assert Reading(script.encode(), True, name="a.sh").finish().tokens == split_prose(script, True)


@pytest.mark.parametrize("text", [MARKED_UP["page.html"], CODE, "[Illustration] " + "a" * 999])
def test_the_text_in_a_link_keeps_its_tokens(text):
    assert Reading(text=text).finish().tokens == split_prose(text)


def words(text, name="", lines=False):
    return " ".join(Reading(text.encode(), lines, "utf-8", name).finish().tokens)


@pytest.mark.parametrize(
    "html",
    [
        "one <div hidden><div>no</div>no</div> two",
        'one <span style="color: red; DISPLAY : none">no</span> two',
        'one <b style="visibility:hidden">no</b><i aria-hidden="true">no</i> two',
        "<dialog>no</dialog><dialog open>one</dialog><p hidden=until-found>two",
        "<img hidden>one<input hidden><br hidden> two",
        "<p hidden>no<p>one<ul><li hidden>no<ul><li>no</ul><p>no<li>two<li hidden>no</ul>",
        "<table><tr hidden><td>no<td>no<tr><td hidden>no<td>one</table><div><p hidden>no</div>two",
        "<ruby><rb>o<rb>ne<rp>(<rt>no<rp>)</ruby> <ruby>t<rt>no</rt>wo<rt>no</ruby>",
        "<style>/* a */ .a, p#b { display: none }</style>one<p class='c a'>no<p id=b>no<p>two",
        "<style>@media print { .b {} .a { display: none } }</style><p class=a>one two",
        "<style>.a { display: none } .a.on { display: block }</style><p class='a on'>one two",
        pytest.param(f"one &#{'1' * 9000} two", id="no such character"),
        "<body hidden>one <span class=sr-only>no</span><video>no</video> two",
    ],
)
def test_what_a_page_hides_is_left_out(html):
    assert words(html, "a.html") == "one two"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.md", "# Otters\nThey swim\n\nWhy?\n---\nFish", "Otters . They swim Why ? Fish"),
        ("a.html", '<h2><b>Otters </b></h2><h3>"Why?"</h3>Fish', 'Otters . " Why ? " Fish'),
        ("a.html", "<h1>Why?&#x200b;</h1>Fish", "Why ? Fish"),
        ("a.html", "Fish <h2 hidden>no</h2>swim<h1>猫</h1>港", "Fish swim 猫 。 港"),
    ],
)
def test_a_heading_ends_its_sentence(name, text, expected):
    assert words(text, name) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "［＃２字下げ］山の｜古狸《ふるだぬき》［＃「狸」に傍点］とOK《オーケー》",
            "山の古狸とOK",
        ),
        ("山の狸《たぬき》と｜赤い傘《あかいかさ》", "山の狸と赤い傘"),
        ("---------- \n【テキスト中に現れる記号について】 \n《》：ルビ \n---------- \n山", "山"),
        ("我读《红楼梦》｜他也读", "我读《红楼梦》｜他也读"),
    ],
)
def test_readings_and_notes_go_but_a_title_stays(text, expected):
    assert words(text).replace(" ", "") == expected


@pytest.mark.parametrize(
    ("name", "unit"), [("a.md", "["), ("a.md", "![a "), ("a.md", "[\n"), ("a.html", "<a ")]
)
def test_tangled_markup_is_refused_within_a_few_slices(name, unit):
    reading, shares = Reading((unit * 200_000).encode(), name=name), []
    with pytest.raises(BadInput, match="do not close"):
        shares.extend(reading.work())
    assert len(shares) < 5


@pytest.mark.parametrize(
    ("start", "unit", "end", "kept"),
    [
        ("", "the **otter** swam ", "", "the otter swam"),
        ("", "- [otter](http://a.example) [1]\n", "", "otter [ 1 ]"),
        ("| | |\n|---|:-:|\n", "| otter | heron |\n", "", "otter heron"),
        ("~~~\n", "[[[ *a*\n\n", "~~~\n", "[ [ [ * a *"),
        ("<!--\n", "left out\n\n", "-->\n", ""),
        ("![a](data:image/png;base64,", "QUJDREVGR0g+", ")", ""),
    ],
)
def test_a_long_block_of_markdown_is_read_whole(start, unit, end, kept):
    found = words(f"{start}{unit * 5000}{end}\n\n*end*", "a.md")
    assert found.split() == [*kept.split() * 5000, "end"]


def test_a_long_paragraph_can_be_cancelled_on_the_way():
    assert len(list(Reading(b"*a* " * 50_000, name="a.md").extract())) > 10
