"""LegalOCR's own consumer hooks and exporters, as ordinary plugins.

Each imports its library when it is first used: NLTK alone takes longer to import than a page to read.
"""

import os
from typing import BinaryIO

from legalocr_plugin.document import Document
from legalocr_plugin.errors import LegalOcrError
from legalocr_plugin.export.tsv import tsv
from legalocr_plugin.form_mapping import mapped_fields
from legalocr_plugin.hookspecs import Additions, Content, Exporter, hookimpl
from legalocr_plugin.review import tags

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
PLAIN_TEXT = "text/plain; charset=utf-8"


class SummaryAndDetails:
    @hookimpl
    def legalocr_consumed(self, content: Content) -> Additions:
        from legalocr_plugin.case import case_details
        from legalocr_plugin.summary import summarize

        summary = summarize(content.text)
        notes = [f"Summary\n\n{summary.text}"] if summary.sentences else []
        wanted = os.environ.get("LEGALOCR_CASE_DETAILS", "true").lower() not in ("false", "no", "0")
        return Additions(notes, fields=case_details(content.text, summary).fields if wanted else {})


class FormValues:
    @hookimpl
    def legalocr_consumed(self, content: Content) -> Additions:
        return Additions(fields=mapped_fields(content.text, os.environ.get("LEGALOCR_FORM_FIELDS", "")))


class ReviewTag:
    @hookimpl
    def legalocr_consumed(self, content: Content) -> Additions | None:
        return Additions(tags=tags(content.warnings)) if content.warnings else None


class Exports:
    @hookimpl
    def legalocr_exporters(self) -> list[Exporter]:
        return [
            Exporter("pdf", ".pdf", "application/pdf", _write_pdf),
            Exporter("xlsx", ".xlsx", XLSX, _write_workbook, "Download words (Excel)"),
            Exporter("docx", ".docx", DOCX, _write_word_file, "Download text (Word)"),
            Exporter(
                "txt",
                ".txt",
                PLAIN_TEXT,
                lambda content, out: _write_text(content.text, out),
                "Download text (plain)",
            ),
            Exporter("summary", ".summary.txt", PLAIN_TEXT, _write_summary),
            Exporter("tsv", ".tsv", "text/tab-separated-values", _write_tsv),
        ]


PLUGINS = ReviewTag(), SummaryAndDetails(), FormValues(), Exports()


def _write_text(text: str, out: BinaryIO) -> None:
    out.write(f"{text}\n".encode())


def _write_tsv(content: Content, out: BinaryIO) -> None:
    out.write(tsv(_reading(content)).encode())


def _write_pdf(content: Content, out: BinaryIO) -> None:
    from legalocr_plugin.export.archive import write_archive

    write_archive(_reading(content), out)


def _write_workbook(content: Content, out: BinaryIO) -> None:
    from legalocr_plugin.export.workbook import write_workbook

    write_workbook(content, out)


def _write_word_file(content: Content, out: BinaryIO) -> None:
    from legalocr_plugin.export.word_file import write_word_file

    write_word_file(content, out)


def _write_summary(content: Content, out: BinaryIO) -> None:
    from legalocr_plugin.summary import summarize

    _write_text(summarize(content.text).text, out)


def _reading(content: Content) -> Document:
    if content.document is None:
        raise LegalOcrError("this format needs the words' boxes, and only the text is at hand.")
    return content.document
