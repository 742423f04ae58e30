"""What a clerk does, on a real Paperless that has one good plugin and one that always fails."""

import os
import shutil
from io import BytesIO

import docx
import pypdfium2
import pytest
from instance import only_note, until
from openpyxl import load_workbook
from PIL import Image

from needs import SAMPLE, tesseract_pack
from paper import ORDER, flat, pdf_of, scanned, typed
from pdfs import locked


def cells(workbook):
    return [word for row in load_workbook(BytesIO(workbook)).active.values for word in row if word]


def download_from_menu(browser, label="Download words (Excel)"):
    browser.locator(".btn-group:has(> .dropdown-menu #downloadUseFormatting) > button").click()
    browser.get_by_role("button", name=label).wait_for()
    if screenshot := os.environ.pop("LEGALOCR_SCREENSHOT", None):
        browser.wait_for_timeout(3000)  # for the preview
        browser.screenshot(path=screenshot)
    with browser.expect_download() as started:
        browser.get_by_role("button", name=label).click()
    return started.value


def test_a_scan_is_found_summarised_and_downloaded(paperless, browser):
    document = paperless.consume("judgment.pdf", SAMPLE.read_bytes())

    assert until(lambda: paperless.search("perishable AND postman"), 20) == [document["id"]]
    assert document["page_count"] == 2
    assert "OUTCOME\nThe appeal is dismissed with costs. (p. 2)" in only_note(document)
    assert document["id"] in until(lambda: paperless.search("notes.note:warehouse"))
    archive = pypdfium2.PdfDocument(paperless.call("GET", f"documents/{document['id']}/download/").content)
    assert "perishable grain" in archive[1].get_textpage().get_text_range()
    assert (
        Image.open(BytesIO(paperless.call("GET", f"documents/{document['id']}/thumb/").content)).width == 500
    )

    browser.goto(f"{paperless.url}/documents/{document['id']}/notes")
    browser.get_by_text("Automatic note by LegalOCR").wait_for()
    download = download_from_menu(browser)
    assert download.suggested_filename.endswith("judgment.xlsx")
    assert cells(download.path().read_bytes()) == document["content"].split()


def test_a_courts_hook_runs_and_a_failing_one_costs_nothing(paperless):
    document = paperless.consume("bail.pdf", typed(f"{ORDER} Bail is granted on a bond of Rs. 25,000 today."))

    assert "list within three days" in only_note(document)
    assert "workmen were not heard" in only_note(document)
    assert paperless.tags(document) == {"Urgent"}
    assert "Bail" in paperless.fields(document).values()
    assert paperless.call("GET", f"legalocr/documents/{document['id']}/words.amounts").text == "Rs. 25,000\n"
    assert "a hook that always fails" in paperless.log()


def test_note_and_workbook_follow_corrections_reprocess_and_versions(paperless, browser):
    pk = paperless.consume("witness.pdf", pdf_of(scanned(ORDER.replace("Northfield", "Quillfeather"))))["id"]
    words = f"legalocr/documents/{pk}/words.xlsx"

    paperless.call("PATCH", f"documents/{pk}/", json={"content": ORDER.replace("Northfield", "Corrected")})
    paperless.once(pk, lambda document: "Corrected" in only_note(document))
    assert "Quillfeather" not in cells(paperless.call("GET", words).content)

    paperless.call("POST", "documents/reprocess/", json={"documents": [pk]})
    paperless.once(pk, lambda document: "Quillfeather" in str(document["notes"]))

    paperless.call("POST", f"documents/{pk}/notes/", json={"note": "Seen by the registrar."})
    redacted = pdf_of(scanned(ORDER.replace("Northfield", "Anonymous")))
    paperless.new_version(pk, redacted)
    document = paperless.once(pk, lambda document: "Anonymous" in str(document["notes"]))
    assert [note["note"][:7] for note in document["notes"]] == ["Seen by", "Summary"]

    browser.goto(f"{paperless.url}/documents/{pk}/details")
    assert "Anonymous" in cells(download_from_menu(browser).path().read_bytes())
    browser.get_by_role("button", name="Versions").click()
    browser.locator(".version-link .check").last.click()
    assert "Quillfeather" in cells(download_from_menu(browser).path().read_bytes())


def test_downloads_follow_paperless_permissions(paperless):
    pk = paperless.consume("sealed.pdf", typed(ORDER.replace("2741", "9001")))["id"]
    version = paperless.new_version(pk, typed(ORDER + " Two."))
    visitor = paperless.user("visitor", superuser=False)
    users = {user["username"]: user["id"] for user in paperless.get("users/")["results"]}

    def status(document, query="", **options):
        return visitor.get(
            f"{paperless.url}/api/legalocr/documents/{document}/words.xlsx{query}", **options
        ).status_code

    assert status(pk, headers={"Authorization": None}) == 401
    assert status(pk) == 403
    paperless.call("PATCH", f"users/{users['visitor']}/", json={"user_permissions": ["view_document"]})
    assert status(pk) == status(version) == 200
    assert status(pk, "?version=999999") == status(999999) == 404
    paperless.call("PATCH", f"documents/{pk}/", json={"owner": users["clerk"]})
    assert status(pk) == status(version) == 403
    paperless.call("DELETE", f"documents/{pk}/")
    assert status(pk) == status(version) == 404


def test_word_and_text_download_under_a_sub_path(paperless, browser):
    document = paperless.consume("prefixed.pdf", typed(ORDER.replace("2741", "6001")))
    with paperless.under("/courts") as address:
        browser.goto(f"{address}/documents/{document['id']}/details")
        word_file = docx.Document(download_from_menu(browser, "Download text (Word)").path())
        assert flat(" ".join(each.text for each in word_file.paragraphs)) == flat(document["content"])
        assert (
            download_from_menu(browser, "Download text (plain)").path().read_text()
            == document["content"] + "\n"
        )
        browser.get_by_role("button", name="Proofread").click()
        browser.locator("#text").get_by_text("6001").wait_for()


@pytest.mark.parametrize("fault", ["deleted", "corrupt", "unwritable"])
def test_a_broken_cache_costs_only_the_boxes_and_mends(paperless, fault):
    cache = paperless.folder / "data/legalocr/readings"
    if fault == "unwritable":  # also for root
        shutil.rmtree(cache, ignore_errors=True)
        cache.parent.mkdir(exist_ok=True)
        cache.touch()
    document = paperless.consume(f"{fault}.pdf", pdf_of(scanned(f"{ORDER} The cache is {fault}.")))
    if fault == "deleted":
        shutil.rmtree(cache)
    for path in cache.glob(f"{document['id']}-*"):
        path.write_bytes(path.read_bytes()[:200])

    def words():
        book = load_workbook(
            BytesIO(paperless.call("GET", f"legalocr/documents/{document['id']}/words.xlsx").content)
        )
        return list(book["Words"].values)[1:]

    assert [(row[2], row[4]) for row in words()] == [(word, None) for word in document["content"].split()]
    if fault == "unwritable":
        cache.unlink()
    else:
        assert until(lambda: words()[0][4]) == pytest.approx(200, abs=15)


def test_checks_name_what_is_wrong(paperless):
    assert "legalocr_paperless is not in PAPERLESS_APPS" in paperless.run("check", PAPERLESS_APPS="").stderr
    (models := paperless.folder / "other-models/eng").mkdir(parents=True)
    (models / "models.json").write_text('{"format": 1, "promoted": ["gone"]}')
    faults = paperless.run(
        "check",
        LEGALOCR_MODELS=str(models.parent),
        LEGALOCR_FORM_FIELDS="Name",
        PAPERLESS_AUDIT_LOG_ENABLED="false",
    ).stderr
    assert "legalocr.E002" in faults and "gone is missing" in faults and "legalocr.E004" in faults


def test_a_language_without_a_model_goes_to_tesseract(paperless):
    tesseract_pack("deu")
    german = "Die Klägerin trägt die Kosten. Das Urteil ist für vorläufig vollstreckbar erklärt worden."
    paperless.call("PATCH", "config/1/", json={"language": "deu"})
    try:
        paperless.drop("urteil.pdf", pdf_of(scanned(german, 300), dpi=300))
        assert flat(paperless.stored("urteil.pdf")["content"]) == german
    finally:
        paperless.call("PATCH", "config/1/", json={"language": None})


def covered():
    def box(canvas):
        canvas.rect(70, 696, 200, 15, fill=1)

    return pdf_of(scanned(ORDER), over=box)


def with_failing_page():
    return pdf_of(scanned(ORDER), Image.new("1", (600, 777), 1))


@pytest.mark.parametrize(
    ("make", "warning", "content"),
    [
        (locked, "it needs a password", ""),
        (covered, "Page 1: text under a box or a redaction mark was left out", "matter is remitted"),
        (with_failing_page, "Page 2: not read", "matter is remitted"),
    ],
)
def test_trouble_is_stored_tagged_and_named(paperless, make, warning, content):
    document = paperless.consume(f"{make.__name__}.pdf", make())

    assert warning in only_note(document)
    assert content in flat(document["content"])
    assert paperless.tags(document) == {"OCR review"}
    until(lambda: not list((paperless.folder / "scratch").glob("legalocr-*")), 20)
