"""The life of our note and our fields, on a real Paperless."""

import json

from instance import only_note, until

from needs import SAMPLE
from paper import ORDER, paragraph, typed


def judgment(party, number="Crl.A. No. 123/2019", provision="498-A"):
    def page(canvas):
        title = (
            "IN THE HIGH COURT AT CALCUTTA",
            number,
            f"{party} ... Appellant",
            "Versus",
            "State of Goa ... Respondent",
        )
        for row, line in enumerate([*title, "Decided on: 04.03.2020"]):
            canvas.drawString(72, 740 - 20 * row, line)
        body = (
            f"The appellant {party} was convicted under Section {provision} of the Indian Penal Code by the "
            "trial court. The only witness was not examined at the trial. The appeal is therefore allowed."
        )
        paragraph(canvas, body, top=580)

    return typed(page)


def traces(paperless, word):
    """The kinds of record in a full export that hold the word, but for documents and their own history."""
    manifest = paperless.exported()
    (documents,) = [each["pk"] for each in manifest if each["fields"].get("model") == "document"]
    return {
        each["model"]
        for each in manifest
        if word in json.dumps(each)
        and each["model"] != "documents.document"
        and each["fields"].get("content_type") != documents
    }


def test_two_spellings_of_a_case_filter_alike(paperless):
    first = paperless.consume("first.pdf", judgment("Anil Roy"))
    second = paperless.consume("second.pdf", judgment("Bela Sen", "CRIMINAL APPEAL NO. 123 OF 2019", "498A"))

    assert paperless.fields(first) == {
        "Case number": "Criminal Appeal 123/2019",
        "Court": "Calcutta High Court",
        "Parties": "Anil Roy v. State of Goa",
        "Decision date": "2020-03-04",
        "Outcome": "Allowed",
        "Provisions cited": "Section 498A IPC",
    }
    wanted = ["AND", [["Case number", "icontains", " 123/2019"], ["Provisions cited", "icontains", "498A"]]]
    found = paperless.get("documents/", custom_field_query=json.dumps(wanted))["results"]
    assert {each["id"] for each in found} >= {first["id"], second["id"]}


def test_a_redacted_name_leaves_no_trace_and_a_persons_value_stays(paperless):
    document = paperless.consume("named.pdf", judgment("Zebulon Quist"))
    pk = document["id"]
    assert "Zebulon" in only_note(document)
    assert traces(paperless, "Zebulon") == {"documents.note", "documents.customfieldinstance"}
    (court,) = [each["field"] for each in document["custom_fields"] if each["value"] == "Calcutta High Court"]
    change = {"add_custom_fields": {court: "Circuit Bench"}, "remove_custom_fields": []}
    paperless.call(
        "POST",
        "documents/bulk_edit/",
        json={"documents": [pk], "method": "modify_custom_fields", "parameters": change},
    )

    version = paperless.new_version(pk, judgment("Withheld Name"))
    fields = paperless.fields(paperless.once(pk, lambda found: "Withheld" in str(found["notes"])))
    assert (fields["Parties"], fields["Court"]) == ("Withheld Name v. State of Goa", "Circuit Bench")
    assert traces(paperless, "Zebulon") == set()

    paperless.call("POST", "documents/reprocess/", json={"documents": [pk]})
    paperless.call("DELETE", f"documents/{pk}/versions/{version}/")
    assert "Withheld" not in only_note(paperless.once(pk, lambda found: "Zebulon" in str(found["notes"])))


def test_a_purged_document_leaves_nothing(paperless):
    pk = paperless.consume("purged.pdf", judgment("Ozymand Vell"))["id"]
    cache = paperless.folder / "data/legalocr/readings"
    assert list(cache.glob(f"{pk}-*"))

    paperless.call("DELETE", f"documents/{pk}/")
    paperless.call("POST", "trash/", json={"action": "restore", "documents": [pk]})
    assert "Ozymand" in only_note(paperless.get(f"documents/{pk}/"))
    paperless.call("DELETE", f"documents/{pk}/")
    paperless.call("POST", "trash/", json={"action": "empty", "documents": [pk]})

    assert "Ozymand" not in json.dumps(paperless.exported())
    assert not list(cache.glob(f"{pk}-*"))


def test_a_note_that_a_person_deleted_stays_deleted(paperless):
    document = paperless.consume("dismissed.pdf", judgment("Yorick Tamm"))
    pk = document["id"]
    paperless.call("DELETE", f"documents/{pk}/notes/", params={"id": document["notes"][0]["id"]})

    paperless.new_version(pk, judgment("Second Name"))
    assert paperless.once(pk, lambda found: "Second Name" in str(found["custom_fields"]))["notes"] == []
    assert traces(paperless, "Yorick") == set()


def test_tasks_that_run_at_once_leave_one_note(paperless):
    pk = paperless.consume("raced.pdf", judgment("Ravi Rao"))["id"]
    paperless.shell(
        "from concurrent.futures import ThreadPoolExecutor; from legalocr_paperless import notes\n"
        f"def work(_): notes.record_reading(Document.objects.get(pk={pk}), None); "
        f"notes.bring_up_to_date({pk})\n"
        "list(ThreadPoolExecutor(6).map(work, range(12)))"
    )
    assert "Ravi Rao" in only_note(document := paperless.get(f"documents/{pk}/"))
    assert len(document["custom_fields"]) == 6


def test_document_archiver_refreshes_the_note(paperless):
    pk = paperless.consume("archived.pdf", SAMPLE.read_bytes() + b"\n")["id"]
    paperless.call("PATCH", f"documents/{pk}/", json={"content": ORDER})
    paperless.once(pk, lambda found: "workmen" in only_note(found))
    paperless.manage(
        "document_archiver", "--overwrite", f"--document={pk}", "--no-progress-bar", "--processes=1"
    )
    assert "warehouse" in only_note(paperless.get(f"documents/{pk}/"))


def test_the_sweep_makes_good_lost_tasks(paperless):
    new, edited = (
        paperless.consume(f"lost-{n}.pdf", typed(ORDER.replace("2741", n)))["id"] for n in ("5150", "5151")
    )
    orphan = paperless.folder / "data/legalocr/readings/999999-0.zip"
    paperless.shell(
        f"from legalocr_paperless import notes; notes.record_reading(Document.objects.get(pk={new}), None);"
        f"found = Document.objects.get(pk={edited}); found.content = "
        f"found.content.replace('5151', '7777'); found.save();"
        f"import os; open({str(orphan)!r}, 'w').close(); os.utime({str(orphan)!r}, (0, 0))"
    )
    assert not paperless.get(f"documents/{new}/")["notes"]

    paperless.shell(
        "from paperless.celery import app;"
        "(task,) = [each['task'] for name, each in app.conf.beat_schedule.items() if 'LegalOCR' in name];"
        "app.send_task(task)"
    )
    assert "No. 5150" in only_note(paperless.once(new, lambda document: document["notes"]))
    paperless.once(edited, lambda document: "No. 7777" in only_note(document))
    until(lambda: not orphan.exists())
