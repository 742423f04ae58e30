"""Errors whose message names the cause and the remedy, fit to show to a clerk."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class LegalOcrError(Exception):
    """Base of every error that LegalOCR raises on purpose."""


class RefusedFile(LegalOcrError):
    """The file cannot be read; other files can."""


class CannotOpen(RefusedFile):
    def __init__(self, error: OSError) -> None:
        super().__init__(f"it cannot be opened ({error.strerror}). Check its name and permissions.")


class PasswordNeeded(RefusedFile):
    """The PDF does not open without a password."""


class EngineFault(LegalOcrError):
    """No page of any file can be read until the installation is mended."""


@contextmanager
def naming(file: Path) -> Iterator[None]:
    try:
        yield
    except RefusedFile as error:
        raise LegalOcrError(f"{file}: {error}") from error
