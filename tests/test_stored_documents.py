"""The rules for a document that Paperless holds: alignment, the cache, warnings and reading again."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pdfs
from legalocr_plugin import read
from legalocr_plugin.alignment import Alignment, words_read
from legalocr_plugin.document import Document, Layer
from legalocr_plugin.geometry import Box
from legalocr_plugin.rereading import loses_text, same_words, unread_scans
from legalocr_plugin.review import after_proofreading, warnings
from legalocr_plugin.stored import StoredReading, store
from paper import ORDER, filing_header, pdf_of, scanned, typed
from readings import page_of

PAGES = [page_of("the juris-\ndiction? of this", 1), page_of("", 2), page_of("court is plain", 3)]
TEXT = Document(tuple(PAGES), None).text


def test_a_broken_word_is_one_word_with_the_lower_confidence():
    assert [(word.text, word.confidence) for word in words_read(PAGES[0])] == [
        ("the", 1),
        ("jurisdiction", 0.5),
        ("of", 1),
        ("this", 1),
    ]


@pytest.mark.parametrize("text", [TEXT, " ".join(TEXT.split())])
def test_content_finds_its_pages_also_without_form_feeds(text):
    pages = Alignment(text.replace("court", "Court"), PAGES)
    assert [page.text.split() for page in pages] == [
        ["the", "jurisdiction", "of", "this"],
        [],
        ["Court", "is", "plain"],
    ]
    assert [(word.read.text, word.confidence) for word in pages[2].words] == [
        ("court", None),
        ("is", 1),
        ("plain", 1),
    ]


@given(st.lists(st.sampled_from([*TEXT.split(), "other", "\f", "\n"])), st.booleans())
def test_every_word_of_any_content_is_placed_once(words, cached):
    text = " ".join(words)
    pages = list(Alignment(text, PAGES if cached else ()))
    assert [text[word.start :][: len(word.text)] for page in pages for word in page.words] == text.split()
    assert all(page.text.split() == [word.text for word in page.words] for page in pages)


def test_a_reading_is_stored_and_a_damaged_file_is_none(tmp_path):
    pages = [
        *PAGES,
        page_of("x", 4, unread=(Box(1, 2, 3, 4),), layer=Layer.KEPT, concealed=True, failure="why"),
    ]
    store(path := tmp_path / "new/1.zip", pages, "line", "1a2b3c4d")
    StoredReading.open(path).save(path, {1: page_of("changed", 2)})
    assert list(StoredReading.open(path)) == [pages[0], page_of("changed", 2), *pages[2:]]
    assert list(path.parent.iterdir()) == [path]

    whole = path.read_bytes()
    for damaged in (
        b"",
        whole[:-40],
        whole[:40] + bytes(20) + whole[60:],
        whole.replace(b'"format": 1', b'"format": 2'),
    ):
        path.write_bytes(damaged)
        assert StoredReading.open(path) is None


def test_a_doubtful_page_is_named_and_a_signature_is_not():
    sure, signature = "word " * 90, (Box(0, 0, 300, 100),)
    pages = [
        page_of(sure + "w? " * 4, 1, unread=signature),
        page_of(sure + "w? " * 12, 2),
        page_of("w? " * 30, 3, layer=Layer.KEPT),
    ]
    found = warnings(Document(tuple(pages), None))
    assert found == ("Page 2: many words are doubtful.",)
    assert after_proofreading([*found, "Page 4: not read."]) == ("Page 4: not read.",)


def test_one_unread_line_is_named():
    page = page_of("word " * 90, unread=(Box(0, 500, 900, 530),))
    assert warnings(Document((page,), None))[0].startswith("Page 1: some writing could not be read")


def test_scans_that_gave_the_content_nothing_are_counted(file):
    stamped, layered = (
        pdf_of(scanned(ORDER), over=filing_header),
        pdf_of(scanned(ORDER), over=pdfs.invisible(ORDER)),
    )
    path = file("bundle.pdf", pdfs.joined(typed("Cover"), stamped, layered))
    assert (unread_scans(path, ORDER), unread_scans(path, "")) == (1, 2)


LONG = f"{ORDER} " + " ".join(f"entry {number} stands" for number in range(100, 400))


@pytest.mark.parametrize(
    ("old", "lost"),
    [
        ("", False),
        (LONG, False),
        (LONG.replace("the", "tbe") + " ~~ l1l xzq wvv", False),
        (
            f"{LONG} Written by hand across the margin: list this matter before the vacation "
            f"bench next Monday.",
            True,
        ),
        (f"{LONG} " + "आदेश पारित किया गया " * 4, True),
    ],
)
def test_a_lost_passage_is_noticed_and_lost_junk_is_not(old, lost):
    assert loses_text(old, Document((page_of(LONG),), None)) == lost


def test_covered_text_is_no_loss(file):
    path = file("covered.pdf", typed(ORDER))
    assert not loses_text(ORDER, Document((page_of("", concealed=True),), path))
    assert loses_text(ORDER, Document((page_of(""),), path))
    assert same_words(" ".join(reversed(ORDER.split())), read(path).text)
    assert not same_words(ORDER.replace("2741", "2742"), read(path).text)
