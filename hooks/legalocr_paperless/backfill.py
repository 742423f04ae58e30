"""Bring along a document that was stored before the plugin, or read by an earlier model."""

import logging
import shutil
from dataclasses import replace
from enum import Enum
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from documents.consumer import should_produce_archive
from documents.file_handling import create_source_path_directory, generate_unique_filename
from documents.models import Document
from documents.utils import compute_checksum
from documents.versioning import get_latest_version_for_root
from filelock import FileLock
from paperless.parsers.utils import extract_pdf_text

from legalocr_paperless import audit, notes, readings
from legalocr_paperless.config import MIME_TYPES
from legalocr_paperless.parser import LegalOcrParser
from legalocr_plugin.errors import EngineFault, LegalOcrError
from legalocr_plugin.note import Flag, NoteState
from legalocr_plugin.rereading import loses_text, same_words, unread_scans

log = logging.getLogger("paperless.legalocr")


class Verdict(Enum):
    UNREAD = "with scanned pages that were never read"
    INHERITED = "read by another engine"
    OUTDATED = "read by an earlier model"
    DONE = "already done"
    CORRECTED = "not read again: a person corrected the content, or may have"
    NO_SCAN = "not read again: neither a PDF nor an image"
    FAILED = "not read again: the file or one of its pages failed"
    POORER = "not read again: text would be lost"
    READ = "read again"
    SUMMARISED = "summarised"


def examine(root: Any, again: bool) -> Verdict:
    """What reading it would come to, as far as that can be told without reading it."""
    version, state = get_latest_version_for_root(root), notes.state_of(root)
    if verdict := _no_need(version, state, again):
        return verdict
    if state and Flag.INHERITED not in state.flags:
        return Verdict.OUTDATED
    try:
        return (
            Verdict.UNREAD
            if unread_scans(_source_of_content(version), version.content)
            else Verdict.INHERITED
        )
    except LegalOcrError:
        return Verdict.FAILED


def bring_along(root_id: int, read: bool, again: bool) -> Verdict:
    """Whatever is not read again still gets its note and its fields."""
    if not (root := Document.objects.filter(pk=root_id).first()):
        return Verdict.DONE
    version, state = get_latest_version_for_root(root), notes.state_of(root)
    verdict = (_no_need(version, state, again) or _read(version)) if read else Verdict.SUMMARISED
    if verdict is Verdict.READ:
        return verdict
    version.refresh_from_db()
    if not notes.state_of(root):
        notes.record_reading(version, None, machines=_is_machines(version, None))
    elif not read:
        notes.restate(root, lambda state: state)
    if verdict is Verdict.POORER:
        notes.restate(root, lambda state: replace(state, flags=state.flags | {Flag.KEPT}))
    if notes.outdated(root):
        notes.bring_up_to_date(root_id)
    return verdict


def _no_need(version: Any, state: NoteState | None, again: bool) -> Verdict | None:
    if version.mime_type not in MIME_TYPES:
        return Verdict.NO_SCAN
    if state and Flag.INHERITED not in state.flags:
        stored = again and readings.load(version)
        if not again or (stored and stored.reader == readings.reader()):
            return Verdict.DONE
    if not _is_machines(version, state):
        return Verdict.CORRECTED
    return Verdict.POORER if state and Flag.KEPT in state.flags and not again else None


def _is_machines(version: Any, state: NoteState | None) -> bool:
    if state and (Flag.PROOFREAD in state.flags or state.is_machines(version.content)):
        return Flag.PROOFREAD not in state.flags
    file = _source_of_content(version)
    in_file = (extract_pdf_text(file) or "") if file.suffix == ".pdf" else ""
    return same_words(version.content, in_file) or audit.shows_a_machine_wrote(version)


def _source_of_content(version: Any) -> Path:
    return version.archive_path if version.has_archive_version else version.source_path


def _read(version: Any) -> Verdict:
    """On leaving, the parser sees to the note and the index, as it does after a Reprocess."""
    with LegalOcrParser() as parser:
        try:
            wanted = should_produce_archive(parser, version.mime_type, version.source_path)
            parser.parse(version.source_path, version.mime_type, produce_archive=wanted)
        except Exception as error:
            if isinstance(error.__cause__, EngineFault):
                raise
            log.warning("%s was not read again: %s", version, error)
            return Verdict.FAILED
        if not parser.document or any(page.failure for page in parser.document.pages):
            return Verdict.FAILED
        if loses_text(version.content, parser.document):
            return Verdict.POORER
        return (
            Verdict.READ
            if _store(version, parser.get_text(), parser.get_archive_path())
            else Verdict.CORRECTED
        )


def _store(version: Any, text: str, archive: Path | None) -> bool:
    """Unless a person has been at the content in the meantime."""
    with transaction.atomic():
        row = Document.objects.select_for_update().filter(pk=version.pk)
        now, state = row.first(), notes.state_of(version.root_document or version)
        if not now or now.content != version.content or (state and Flag.PROOFREAD in state.flags):
            return False
        row.update(content=text, modified=timezone.now())
        audit.record(now, {"content": [now.content, text]}, audit.REPROCESSED)
        if archive:
            now.archive_filename = generate_unique_filename(now, archive_filename=True)
            row.update(archive_filename=now.archive_filename, archive_checksum=compute_checksum(archive))
            with FileLock(settings.MEDIA_LOCK):
                create_source_path_directory(now.archive_path)
                shutil.move(archive, now.archive_path)
    return True
