"""What the proofreading page needs of one page, as plain data."""

from collections.abc import Sequence
from typing import Any

from legalocr_plugin.alignment import AlignedPage
from legalocr_plugin.document import main_direction
from legalocr_plugin.geometry import Box, rotation
from legalocr_plugin.proofreading import word_before


def page_view(aligned: AlignedPage) -> dict[str, Any]:
    """`boxes` are as they were read, and `places` are in shares of the upright picture."""
    page, words = aligned.page, aligned.words
    turn = rotation(-main_direction(page.lines))
    frame = Box(0, 0, page.width, page.height).moved(turn)

    def placed(boxes: Sequence[Box]) -> dict[str, Any]:
        starts, sizes = frame[:2] * 2, (frame.width, frame.height) * 2
        places = [
            [
                round((edge - start) / size, 4)
                for edge, start, size in zip(box.moved(turn), starts, sizes, strict=True)
            ]
            for box in boxes
        ]
        return {"boxes": boxes, "places": places}

    ends = [0, *(word.start - aligned.start + len(word.text) for word in words)]
    return {
        "words": [
            {
                "text": word.text,
                "gap": aligned.text[end : word.start - aligned.start],
                "confidence": word.confidence,
                "doubtful": word.doubtful,
                **placed([part.box for part in word.read.parts] if word.read else []),
            }
            for word, end in zip(words, ends, strict=False)
        ],
        "unread": [{"after": word_before(box, aligned), **placed([box])} for box in page.unread],
    }
