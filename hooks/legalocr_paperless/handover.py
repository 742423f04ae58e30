"""Carry a reading from the parser, which has no document id, to the signal that has one."""

from contextvars import ContextVar
from typing import NamedTuple

from legalocr_plugin.document import Page


class Parsed(NamedTuple):
    warnings: tuple[str, ...]
    pages: tuple[Page, ...] = ()


_parsed: ContextVar[Parsed | None] = ContextVar("legalocr_parsed", default=None)


def leave(parsed: Parsed) -> None:
    _parsed.set(parsed)


def take() -> Parsed | None:
    """None if our parser has read nothing since the last time."""
    parsed = _parsed.get()
    _parsed.set(None)
    return parsed
