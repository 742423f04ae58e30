"""Carry a reading's warnings from the parser, which has no document id, to the signal that has one."""

from contextvars import ContextVar

_warnings: ContextVar[tuple[str, ...] | None] = ContextVar("legalocr_warnings", default=None)


def leave(warnings: tuple[str, ...]) -> None:
    _warnings.set(warnings)


def take() -> tuple[str, ...] | None:
    """None if our parser has read nothing since the last time."""
    warnings = _warnings.get()
    _warnings.set(None)
    return warnings
