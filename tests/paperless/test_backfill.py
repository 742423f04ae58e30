"""An archive from before the plugin, which Paperless's own parser consumed."""

import json
from io import BytesIO

import pypdfium2
import pytest
from instance import only_note, until
from openpyxl import load_workbook
from PIL import Image

from paper import ORDER, filing_header, flat, pdf_of, scanned

WITHOUT_THE_PLUGIN = """
import json, pathlib
from legalocr_paperless.parser import LegalOcrParser
LegalOcrParser.score = classmethod(lambda *_: None)
from documents.data_models import *
from documents.tasks import consume_file
tag, ids = Tag.objects.create(name="Old", matching_algorithm=0), {{}}
for path in sorted(pathlib.Path({folder!r}).iterdir()):
    root = ids.get(path.stem.removesuffix("2"))
    consume_file.apply(args=[
        ConsumableDocument(DocumentSource.ApiUpload, path, root_document_id=root),
        DocumentMetadataOverrides(tag_ids=[] if root else [tag.pk]),
    ], throw=True)
    ids[path.stem] = Document.objects.latest("pk").pk
print(json.dumps(ids))
"""
MARGINALIA = (
    "Written across the margin by hand: list this matter before the vacation bench next Monday morning."
)


def stamped(name, *more):
    """Paperless takes its filing header for the whole text."""
    return pdf_of(scanned(ORDER.replace("Northfield", name)), *more, over=filing_header)


@pytest.fixture(scope="module")
def old(paperless, tmp_path_factory):
    folder = tmp_path_factory.mktemp("old")
    files = {name: stamped(name.title()) for name in ("unread", "corrected", "fuller")}
    files |= {"redacted": stamped("Secretname"), "redacted2": stamped("Withheld")}
    files["failing"] = stamped("Failing", Image.new("1", (600, 777), 1))
    for name, content in files.items():
        (folder / f"{name}.pdf").write_bytes(content)
    (folder / "letter.txt").write_text(ORDER.replace("Northfield", "Plaintext"))
    ids = json.loads(
        paperless.shell(WITHOUT_THE_PLUGIN.format(folder=str(folder)), PAPERLESS_APPS="").splitlines()[-1]
    )
    paperless.call(
        "PATCH", f"documents/{ids['corrected']}/", json={"content": f"A clerk typed this. {ORDER}"}
    )
    paperless.shell(
        "from legalocr_paperless import audit;"
        f"found = Document.objects.filter(pk={ids['fuller']}); found.update(content={MARGINALIA!r});"
        f"audit.record(found.get(), {{'content': ['', {MARGINALIA!r}]}}, audit.REPROCESSED)"
    )
    return ids


def backfill(paperless, *options):
    return flat(paperless.manage("legalocr_backfill", *options))


def test_the_archive_is_counted_summarised_and_read(paperless, old):
    def document(name):
        return paperless.get(f"documents/{old[name]}/")

    before = {name: document(name)["content"] for name in old if name != "redacted2"}
    assert "workmen" not in before["unread"]
    counted = backfill(paperless, "--tag", "old")
    assert "6 documents 4 with scanned pages that were never read" in counted
    assert (
        f"1 not read again: a person corrected the content, or may have (ids {old['corrected']})" in counted
    )
    assert document("letter")["notes"] == []
    workbook = paperless.call("GET", f"legalocr/documents/{old['letter']}/words.xlsx").content
    assert [row[2] for row in load_workbook(BytesIO(workbook))["Words"].values][1:] == before[
        "letter"
    ].split()

    assert "1 documents 1 summarised" in backfill(paperless, "--query", "Plaintext", "--run", "summarize")
    assert "workmen" in only_note(document("letter"))

    report = backfill(paperless, "--tag", "Old", "--run", "read")
    assert f"one of its pages failed (ids {old['failing']})" in report
    assert f"text would be lost (ids {old['fuller']})" in report
    assert "2 read again" in report
    assert all(
        document(name)["content"] == before[name] for name in ("corrected", "fuller", "failing", "letter")
    )
    assert "Unread" in document("unread")["content"] and "workmen" in only_note(document("unread"))
    archive = pypdfium2.PdfDocument(paperless.call("GET", f"documents/{old['unread']}/download/").content)
    assert "workmen" in archive[0].get_textpage().get_text_range()

    assert "Withheld" in only_note(document("redacted"))
    assert old["redacted"] in until(lambda: paperless.search("Withheld"))
    assert paperless.search("Secretname") == []
    assert "2 already done" in backfill(paperless, "--tag", "Old", "--run", "read", "--again")


def test_an_export_comes_back_whole_without_the_plugin(paperless, old, tmp_path):
    kept = [
        each for each in paperless.exported() if each["model"] in ("documents.note", "documents.document")
    ]
    elsewhere = {
        "PAPERLESS_APPS": "",
        "PAPERLESS_DATA_DIR": str(tmp_path),
        "PAPERLESS_MEDIA_ROOT": str(tmp_path),
    }
    (tmp_path / "index").mkdir()
    paperless.manage("migrate", "--skip-checks", **elsewhere)
    paperless.manage("document_importer", paperless.folder / "export", "--no-progress-bar", **elsewhere)

    counts = paperless.shell(
        "from documents.sanity_checker import check_sanity; from documents.tasks import empty_trash\n"
        "print(Note.global_objects.count() + Document.global_objects.count(), check_sanity().has_error)\n"
        "for each in Document.objects.filter(root_document=None): each.delete()\n"
        "empty_trash(list(Document.deleted_objects.values_list('pk', flat=True)))\n"
        "print(Document.global_objects.count())",
        **elsewhere,
    )
    assert counts.split() == [str(len(kept)), "False", "0"]
