"""A document's running text: its paragraphs, less running heads, page numbers, stamps and footnotes."""

import re
from collections import Counter
from collections.abc import Iterator

from legalocr_plugin.document import PAGE_BREAK

Paragraph = list[tuple[int, str]]  # lines, each with its page

EDGE_LINES = 3  # at the top and the foot of a page, where running heads are
CLOSED = re.compile(r"[.:;?!।۔][\"'”’)\]\d]*$")
LIST_ITEM = re.compile(r"([a-u]|[IVX]{2,4})\. [A-Z]")
NUMBERED = re.compile(r"\d{1,3}(\.\d{1,2})*\.? ?[A-Z“\"]|\[\d{1,3}\] ")
ONLY_NUMBERS = re.compile(r"[\d\W_]*|(\d\d? (\S{1,3} )?){8,}\S*")
STAMP = re.compile(
    r"Signature Not Verified|Digitally signed by.{0,40}|Date: \d{4}\.\d\d\.\d\d.{0,20}|[\d:]{8} (IST|[+\d']+)"
    r"|Reason:|:::.*:::.*|https?://\S+( \d+/\d+)?|.{0,100}\bPage (No\.? ?)?\d+ (of|/) \d+\b.{0,30}",
    re.IGNORECASE,
)
FOOTNOTE = re.compile(r"\d{1,2} ?[A-Z(“\"\[]")
RUN_IN_FOOTNOTE = re.compile(r"—{5,} \d[^\n\f]*(\n\d\d? [A-Z][^\n\f]*)*")  # in text that has lost its pages
FOOTNOTE_RULE = re.compile(r"[—_]{5,}")


def paragraphs_of(text: str) -> Iterator[Paragraph]:
    """A sentence goes on over a gap or a page; a heading does not."""
    paragraph: Paragraph = []
    parted = False
    for number, lines in enumerate(_without_furniture(text), 1):
        widths = sorted(len(line) for line in lines if line)
        full = 0.6 * min(widths[len(widths) * 3 // 4], 100) if widths else 0
        for line in lines:
            if line and paragraph and _begins_afresh(line, paragraph[-1][1], full, parted):
                yield paragraph
                paragraph = []
            if line:
                paragraph.append((number, line))
            parted = not line
    if paragraph:
        yield paragraph


def _begins_afresh(line: str, last: str, full: float, parted: bool) -> bool:
    if LIST_ITEM.match(line):
        return True
    if line[0].islower() or (
        re.search(r"\b(Nos?|Rs|Mrs?|vs?|[A-Z])\.$", last[-5:]) and not NUMBERED.match(line)
    ):
        return False
    closed = CLOSED.search(last[-8:])
    ends = parted or len(last) > 2 * full / 0.6 or NUMBERED.match(line)
    return bool(len(last) < full or last.isupper() or (closed and ends))


def _without_furniture(text: str) -> list[list[str]]:
    text = RUN_IN_FOOTNOTE.sub("", text)
    pages = [[" ".join(line.split()) for line in page.splitlines()] for page in text.split(PAGE_BREAK)]
    pages = [_without_footnotes(lines) if len(pages) > 1 else lines for lines in pages]
    pages = [["" if _is_mark(lines, at) else line for at, line in enumerate(lines)] for lines in pages]
    edges = [{line: re.sub(r"\d+", "0", line) for line in _edge_lines(lines)} for lines in pages]
    repeats = Counter(pattern for edge in edges for pattern in set(edge.values()))
    often = max(2, min(len(pages) // 3, 4))

    def is_head(line: str, edge: dict[str, str]) -> bool:
        count = repeats[edge[line]] if line in edge else 0
        return count >= (max(often, 3) if CLOSED.search(line.rstrip("0123456789")[-8:]) else often)

    return [
        ["" if is_head(line, edge) else line for line in lines]
        for lines, edge in zip(pages, edges, strict=True)
    ]


def _without_footnotes(lines: list[str]) -> list[str]:
    """They begin at a rule, or at a number in the page's lower half that a word above it also carries."""
    for at in range(len(lines) // 3, len(lines)):
        if FOOTNOTE_RULE.fullmatch(lines[at]) and FOOTNOTE.match("".join(lines[at + 1 : at + 3])):
            return lines[:at]
        if FOOTNOTE.match(lines[at]) and not lines[at - 1]:
            number = re.split(r"\D", lines[at])[0]
            if re.search(rf"[a-z)”][.,;”]*{number}(\s|$)", " ".join(lines[:at])):
                return lines[:at]
    return lines


def _is_mark(lines: list[str], at: int) -> bool:
    """A stamp, a page number or a margin's line numbers, but not the year that ends a sentence."""
    if ONLY_NUMBERS.fullmatch(lines[at]):
        return at == 0 or not lines[at - 1] or not re.search(r"[.,;)]$", lines[at])
    return len(lines[at]) < 150 and bool(STAMP.fullmatch(lines[at]))


def _edge_lines(lines: list[str]) -> list[str]:
    written = [line for line in lines if line]
    return written[:EDGE_LINES] + written[-EDGE_LINES:]
