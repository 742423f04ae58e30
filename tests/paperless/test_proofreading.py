"""A clerk proofreads, in Chromium, on a real Paperless."""

from io import BytesIO

from instance import only_note, until
from openpyxl import load_workbook

from needs import tesseract_pack
from paper import ORDER, flat, pdf_of, scanned, typed
from scripts import TEXTS, page_in

HOSTILE = "<img/src=x/onerror=alert(1)>"


def address(pk):
    return f"legalocr/documents/{pk}/proofreading"


def words(paperless, pk):
    return [word["text"] for word in paperless.get(f"legalocr/documents/{pk}/pages/1")["words"]]


def correction(pk, seen, **replaced):
    edits = [{"word": seen.index(old), "text": new} for old, new in replaced.items()]
    return {"version": pk, "pages": [{"number": 1, "seen": seen, "edits": edits, "accepted": []}]}


def test_a_clerk_works_through_the_queue(paperless, browser):
    document = paperless.consume("faint.pdf", pdf_of(scanned(ORDER, dpi=62, seed=3), dpi=62))
    pk, archive = document["id"], f"documents/{document['id']}/download/"
    archived, count = paperless.call("GET", archive).content, len(paperless.get(address(pk))["doubts"])
    assert "Page 1: many words are doubtful." in only_note(document)

    browser.get_by_role("link", name="Proofreading").click()
    browser.get_by_role("link", name="faint").click()
    browser.get_by_text(f"Doubt 1 of {count}").wait_for()
    sure = [word["confidence"] for word in paperless.get(f"legalocr/documents/{pk}/pages/1")["words"]]
    assert f"{int(100 * min(sure))}% sure" in browser.inner_text("#prompt")
    browser.keyboard.type(HOSTILE)
    browser.keyboard.press("Enter")
    browser.get_by_text(f"Doubt 2 of {count}").wait_for()
    browser.keyboard.press("Tab")
    browser.get_by_text(f"Doubt 3 of {count}").wait_for()
    browser.keyboard.press("Enter")
    browser.get_by_text(f"Doubt 4 of {count}").wait_for()
    browser.locator("#text .mark:not(.doubtful, .settled, .unread)").last.click()
    browser.locator("#text .current:not(.doubtful)").wait_for()
    browser.keyboard.type("Quillfeather")
    browser.keyboard.press("Control+s")
    browser.get_by_text(f"Doubt 1 of {count - 2}").wait_for()

    assert HOSTILE in browser.inner_text("#text") and not browser.locator("#text img").count()
    document = paperless.get(f"documents/{pk}/")
    assert {HOSTILE, "Quillfeather"} <= set(document["content"].split())
    assert until(lambda: paperless.search("Quillfeather").count(pk), 20) == 1
    history = paperless.get(f"documents/{pk}/history/")
    assert [
        each["actor"]["username"] for each in history if "content" in each["changes"] and each["actor"]
    ] == ["clerk"]
    workbook = load_workbook(BytesIO(paperless.call("GET", f"legalocr/documents/{pk}/words.xlsx").content))
    assert "Quillfeather" in [row[2] for row in workbook["Words"].values]
    assert paperless.tags(document) == {"OCR review"}

    browser.get_by_role("button", name="Finish").click()
    browser.get_by_text("has left the queue").wait_for()
    document = paperless.once(pk, lambda found: "stale]" not in str(found["notes"]))
    assert paperless.tags(document) == set() and "doubtful" not in str(document["notes"])
    assert paperless.call("GET", archive).content == archived


def test_two_people_at_once_lose_nothing(paperless):
    pk = paperless.consume("shared.pdf", typed(ORDER.replace("2741", "3003")))["id"]
    seen = words(paperless, pk)
    paperless.call("PATCH", f"documents/{pk}/", json={"content": f"Inserted above. {' '.join(seen)}"})

    first = paperless.call(
        "POST", address(pk), json=correction(pk, seen, workmen="drivers", Northfield="Southfield")
    ).json()
    second = paperless.call(
        "POST", address(pk), json=correction(pk, seen, workmen="porters", allowed="granted")
    ).json()

    assert (first["conflicts"], second["conflicts"]) == (
        [],
        [{"page": 1, "yours": "porters", "theirs": "drivers"}],
    )
    document = paperless.once(pk, lambda found: "granted" in only_note(found))
    wanted = f"Inserted above. {' '.join(seen)}".replace("workmen", "drivers", 1).replace(
        "Northfield", "Southfield"
    )
    assert flat(document["content"]) == wanted.replace("allowed", "granted")
    assert "1 not read again: a person corrected" in flat(
        paperless.shell(
            "from django.core.management import call_command; from legalocr_paperless import readings;"
            f"readings.forget(Document.objects.get(pk={pk}));"
            "call_command('legalocr_backfill', query='Southfield', run='read', again=True)"
        )
    )

    paperless.new_version(pk, typed(ORDER))
    assert (
        paperless.api.post(f"{paperless.url}/api/{address(pk)}", json=correction(pk, seen)).status_code == 409
    )


def test_it_needs_the_right_to_change_and_a_csrf_token(paperless, browser):
    pk = paperless.consume("guarded.pdf", typed(ORDER.replace("2741", "4004")))["id"]
    body, base = (
        correction(pk, words(paperless, pk), workmen="drivers"),
        f"{paperless.url}/api/legalocr/documents/{pk}",
    )
    reader = paperless.user("reader", superuser=False)
    users = {user["username"]: user["id"] for user in paperless.get("users/")["results"]}

    def statuses():
        gets = [
            reader.get(f"{base}/{path}").status_code for path in ("proofreading", "pages/1", "pages/1.jpg")
        ]
        return {*gets, reader.post(f"{base}/proofreading", json=body).status_code}

    assert browser.request.get(f"{base}/proofreading").status == 200
    assert browser.request.post(f"{base}/proofreading", data=body).status == 403
    paperless.call("PATCH", f"users/{users['reader']}/", json={"user_permissions": ["view_document"]})
    assert statuses() == {403}
    paperless.call(
        "PATCH", f"users/{users['reader']}/", json={"user_permissions": ["view_document", "change_document"]}
    )
    rights = {"view": {"users": [users["reader"]], "groups": []}, "change": {"users": [], "groups": []}}
    paperless.call("PATCH", f"documents/{pk}/", json={"owner": users["clerk"], "set_permissions": rights})
    assert statuses() == {403}
    assert "drivers" not in paperless.get(f"documents/{pk}/")["content"]
    paperless.call("PATCH", f"documents/{pk}/", json={"owner": users["reader"]})
    assert statuses() == {200}
    assert "drivers" in paperless.get(f"documents/{pk}/")["content"]


def test_corrections_become_lines_to_learn_from_until_the_document_is_deleted(paperless):
    def count():
        return [int(word) for word in paperless.manage("legalocr_learn", "--count").split() if word.isdigit()]

    before = count()
    document = paperless.consume("taught.pdf", pdf_of(scanned(ORDER.replace("Northfield", "Nortbfield"))))
    pk, content = document["id"], document["content"]
    assert "Nortbfield" in content
    rewritten = content.replace("Nortbfield", "Northfield").replace("allowed", "dismissed")
    paperless.call("PATCH", f"documents/{pk}/", json={"content": rewritten})
    (next((paperless.folder / "data/legalocr/readings").glob(f"{pk}-*"))).unlink()

    assert count() == [before[0] + len(content.splitlines()) - 1, before[1] + 1]
    paperless.call("DELETE", f"documents/{pk}/")
    assert count() == before
    assert "nothing to roll back" in paperless.run("legalocr_learn", "--roll-back").stderr


def test_urdu_is_tagged_then_read_found_and_shown_from_the_right(paperless, browser):
    tesseract_pack("urd")
    document = paperless.consume("urdu.pdf", pdf_of(page_in("urd"), dpi=300))
    assert paperless.tags(document) == {"OCR review", "OCR language: add urd"}

    pk, (first, second, *_) = document["id"], TEXTS["urd"][0].split()
    paperless.call("PATCH", "config/1/", json={"language": "eng+urd"})
    try:
        paperless.manage("legalocr_backfill", "--run=read", "--again", "--tag=OCR language: add urd")
    finally:
        paperless.call("PATCH", "config/1/", json={"language": None})
    assert until(lambda: paperless.search("زمین"), 20) == [
        pk
    ]  # the web server reloads its index with a delay
    assert f"Summary\n\n{first} {second}" in only_note(paperless.get(f"documents/{pk}/"))

    browser.goto(f"{paperless.url}/legalocr/proofread/{pk}/")
    right, left = (browser.locator("#text").get_by_text(word, exact=True).first for word in (first, second))
    assert right.bounding_box()["x"] > left.bounding_box()["x"]
