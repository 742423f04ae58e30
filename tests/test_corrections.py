"""From what people typed to the text of a line, and how two people's edits join."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from legalocr_plugin.alignment import Alignment
from legalocr_plugin.corrections import verified_lines
from legalocr_plugin.geometry import Box
from legalocr_plugin.proofreading import Edit, accepted, doubts, edited, word_before
from readings import page_of

READ = "tbe? appeal is allowed\nwith costs of 2019\nto the Stale"


def taught(page, content):
    return [text for _, text in verified_lines(Alignment(content, [page])[0])]


@pytest.mark.parametrize(
    ("last_lines", "kept"),
    [
        ("with costs of 2019\nto the State", ["with costs of 2019", "to the State"]),
        ("with costs of 2019 to the State", ["with costs of 2019", "to the State"]),
        ("with cost sof 2019\ntothe Stale", ["with cost sof 2019", "tothe Stale"]),
        ("with costs of 2020\nto the Stale", ["to the Stale"]),  # a rewrite
        ("with costs of 2019\nto the [REDACTED]", ["with costs of 2019"]),
        ("with costs 2019\nto the Stale", ["to the Stale"]),  # a deletion
        ("with costs of 2019\nto the a Stale", ["with costs of 2019"]),  # an addition
    ],
)
def test_only_mended_misreadings_are_learnt(last_lines, kept):
    assert taught(page_of(READ), f"the appeal is allowed\n{last_lines}") == ["the appeal is allowed", *kept]


@pytest.mark.parametrize("content", [page_of(READ).text, "", "A clerk's own account of the case."])
def test_a_page_where_nothing_was_mended_teaches_nothing(content):
    assert taught(page_of(READ), content) == []


def test_a_line_still_in_doubt_is_left_out_unless_the_page_was_gone_through():
    page = page_of("tbe? court\nhas? heard?\nbotb? sidcs? at? lengtb?")
    assert taught(page, page.text.replace("tbe", "the")) == ["the court"]
    assert taught(page, text := "the court\nhas heard\nboth sides at length") == text.splitlines()


def test_a_broken_word_keeps_its_hyphen():
    page = page_of("tbe? juris-\ndiction ends")
    assert taught(page, "the jurisdiction\nends") == ["the juris-", "diction ends"]


def test_the_least_certain_comes_first_and_an_accepted_word_leaves():
    page = page_of("one? two", unread=(Box(0, 500, 90, 520),))
    (line,) = page.lines
    worse = replace(
        line, words=(replace(line.words[0], confidence=0.8), replace(line.words[1], confidence=0.1))
    )
    page = replace(page, blocks=(replace(page.blocks[0], lines=(worse,)),))

    assert [(each.at, each.unread) for each in doubts("one two", [page])] == [
        (1, False),
        (0, True),
        (0, False),
    ]
    assert [each.at for each in doubts("one too", [accepted(page, set(page.unread))])] == [0]


@given(st.lists(st.integers(0, 7), unique=True, min_size=2), st.text("xyz<=", min_size=1))
def test_edits_to_different_words_all_stand_in_any_order(places, typed):
    page = page_of("a1 b2 c3 d4\ne5 f6 g7 h8")
    text, seen, wanted = page.text, page.text.split(), page.text.split()
    for at in places:
        text, conflicts = edited(text, [page], {1: seen}, [Edit(1, at, f"{typed}{at}")])
        wanted[at] = f"{typed}{at}"
        assert not conflicts
    assert text == f"{' '.join(wanted[:4])}\n{' '.join(wanted[4:])}"


def test_typing_cannot_add_a_page():
    text, _ = edited("a b", [], {1: ["a", "b"]}, [Edit(1, 0, "x\fy"), Edit(1, 1, "z", after=True)])
    assert text == "x y b z"


@pytest.mark.parametrize(
    ("region", "word"), [(Box(0, 60, 150, 80), 5), (Box(192, 30, 198, 50), 4), (Box(0, -40, 90, -20), -1)]
)
def test_an_unread_region_follows_its_neighbour_or_the_line_above(region, word):
    page = page_of("a b c\nd e f")
    assert word_before(region, Alignment(page.text, [page])[0]) == word
