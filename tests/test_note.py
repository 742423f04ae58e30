import pytest

from legalocr_plugin.note import PENDING, Flag, NoteState, fingerprint, value_print


@pytest.mark.parametrize("describes", [fingerprint("read"), fingerprint("corrected"), PENDING])
@pytest.mark.parametrize("warnings", [(), ("Page 1: not read.", "Page 2: covered.")])
@pytest.mark.parametrize("flags", [frozenset(), frozenset(Flag)])
@pytest.mark.parametrize(
    "filled", [frozenset(), frozenset({value_print("Court", "A"), value_print("Court", "B")})]
)
def test_a_note_carries_its_own_state(describes, warnings, flags, filled):
    state = NoteState(fingerprint("read"), describes, warnings, flags, filled, 12 if flags else None)
    assert (
        NoteState.of(
            state.note(["Summary\n\nThe appeal fails.", "To check\n\nA court's own section.", "More."])
        )
        == state
    )


def test_a_persons_note_is_not_ours_even_if_it_quotes_one():
    ours = NoteState(fingerprint("a"), fingerprint("a")).note(["Summary"])
    assert NoteState.of(f"{ours}\nI disagree.") is None


@pytest.mark.parametrize(
    ("marker", "describes"),
    [("1a2b3c4d", "1a2b3c4d"), ("1a2b3c4d 5e6f7a8b", "5e6f7a8b"), ("1a2b3c4d pending", PENDING)],
)
def test_the_notes_of_version_0_1_are_understood(marker, describes):
    note = (
        f"To check\n\nPage 2: not read.\n\nSummary\n\nIt fails. (p. 1)\n\nAutomatic note by LegalOCR "
        f"[{marker}]"
    )
    assert NoteState.of(note) == NoteState("1a2b3c4d", describes, ("Page 2: not read.",))
