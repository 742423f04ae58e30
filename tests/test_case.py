"""Every court, party and number here is invented or generic."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from legalocr_plugin.case import CaseDetails, case_details
from legalocr_plugin.case.provisions import provisions_in
from needs import SAMPLE

BODY = (
    "The tenant was served with a notice and has not paid the rent that is due to the landlord of the shop."
)


def judgment(*lines, ruling="The appeal is dismissed.", close=""):
    title = "\n".join(lines)
    return case_details(f"IN THE SUPREME COURT OF INDIA\n{title}\n\n{BODY}\n{BODY}\n\n{ruling}\n{close}")


def test_the_sample_judgment():
    assert case_details(SAMPLE.with_suffix(".txt").read_text()).fields == {
        "Case number": "Civil Appeal 412/2021",
        "Court": "High Court of Eastmarch",
        "Parties": "Halloran Grain Stores Ltd. v. Meridian Wharf Trust",
        "Outcome": "Dismissed",
        "Provisions cited": ("Section 106 Transfer of Property Act",),
    }


@pytest.mark.parametrize(
    ("printed", "number"),
    [
        ("CRIMINAL APPEAL NO. 123 OF 2019", "Criminal Appeal 123/2019"),
        ("Crl.A. No.123/2019", "Criminal Appeal 123/2019"),
        ("Criminal Appeal No(s). 0123 of 2019", "Criminal Appeal 123/2019"),
        ("+ W.P.(C) 47/2020, CM No. 170/2020", "Writ Petition (Civil) 47/2020"),
        ("CIVIL APPEAL NOS. 9739–40 OF 2011", "Civil Appeal 9739-9740/2011"),
        ("I.T.A. No. 85/Kol/2017", "ITA 85/KOL/2017"),
        ("Case No. 1:19-CR-123-ABC", "1:19-cr-00123"),
        ("No. 11–889", "11-889"),
        ("CIVIL APPEAL NO. ____ OF 2024\n(Arising out of SLP (C) No. 49 of 2022)", None),
        ("FIR No. 105/2019", None),
        ("Dated 12/03/2019", None),
    ],
)
def test_case_numbers_have_one_spelling(printed, number):
    assert judgment(printed).case_number == number


@pytest.mark.parametrize(
    ("title", "court"),
    [
        ("IN THE HIGH COURT AT CALCUTTA", "Calcutta High Court"),
        ("High Court of Judicature at\nBombay", "Bombay High Court"),
        ("IN THE HIGH COURT OF PUNJAB & HARYANA AT CHANDIGARH", "Punjab and Haryana High Court"),
        ("S U P R E M E C O U R T O F I N D I A", "Supreme Court of India"),
        ("IN THE COURT OF SH. A. KUMAR,\nADDL. SESSIONS JUDGE-04", "Court of the Additional Sessions Judge"),
        (
            "UNITED STATES DISTRICT COURT\nSOUTHERN DISTRICT OF NEW YORK",
            "United States District Court for the Southern District of New York",
        ),
        ("Appeal from the High Court of Kerala", None),
    ],
)
def test_courts(title, court):
    assert (
        case_details(f"{title}\nAppeal No. 1 of 2020\n\n{BODY}\n{BODY}\n\nThe appeal is dismissed.").court
        == court
    )


@pytest.mark.parametrize(
    "title",
    [
        "M/S ORBIT MILLS LTD. & ANR. ...APPELLANT(S)\nVERSUS\nTHE STATE OF GOA AND OTHERS ….RESPONDENT(S)",
        "Orbit Mills Ltd\n..... Petitioner\nThrough: Mr. A. Rao, Advocate\nversus\nState of Goa "
        "..... Respondent",
        "1. Orbit Mills Ltd.,\n4 Dock Road\n2. Another Mill ... Petitioners\n-Vs-\n1. State of "
        "Goa,\nRep. by its Secretary",
        "Appellant :- Orbit Mills Ltd.\nRespondent :- State Of Goa And 2 Others",
        "Orbit Mills Ltd. v. State of Goa",
    ],
)
def test_parties(title):
    assert judgment("Civil Appeal No. 1 of 2020", title).parties == "Orbit Mills Ltd. v. State of Goa"


@pytest.mark.parametrize(
    ("title", "close", "day"),
    [
        ("Reserved on: 02.01.2020\nPronounced on: 04.03.2020", "", date(2020, 3, 4)),
        ("DATED THIS THE 4TH DAY OF MARCH, 2020", "", date(2020, 3, 4)),
        ("", "……………J.\n(A. RAO)\nNew Delhi;\nMarch 04, 2020", date(2020, 3, 4)),
        ("United States\nDecided 03/04/2020", "", date(2020, 3, 4)),
        ("Reserved on\n02.01.2020", "", None),
        ("Dated: 31.02.2020", "", None),
        ("Dated: 04.03.2020", "New Delhi;\n05.03.2020", None),
    ],
)
def test_decision_dates(title, close, day):
    assert judgment(title, close=close).decision_date == day


@pytest.mark.parametrize(
    ("ruling", "outcome"),
    [
        ("The appeal is allowed and the suit is dismissed.", "Allowed"),
        ("The appeal is partly allowed.", "Partly allowed"),
        ("The judgment of the Court of Appeals is reversed, and the case is remanded.", "Reversed"),
        ("The tenant's appeal is dismissed and the landlord's appeal is allowed.", None),
        ("The High Court dismissed the appeal.", None),
    ],
)
def test_outcomes(ruling, outcome):
    assert judgment(ruling=ruling).outcome == outcome


@pytest.mark.parametrize(
    ("text", "provisions"),
    [
        ("under Section 498-A of the Indian Penal Code", ["Section 498A IPC"]),
        ("u/s 498 A I.P.C. and S. 498A of IPC and section 498a", ["Section 498A IPC"]),
        ("section 120(B) IPC", ["Section 120B IPC"]),
        ("Sections 302/34 IPC", ["Section 302 IPC", "Section 34 IPC"]),
        ("Section 13 (1)(d) of the P.C. Act, 1988", ["Section 13(1)(d) Prevention of Corruption Act"]),
        ("Articles 14 and 21 of the Constitution", ["Article 14 Constitution", "Article 21 Constitution"]),
        ("Order VII Rule 11 CPC", ["Order 7 Rule 11 CPC"]),
        ("28 U. S. C. §1331(a)", ["28 U.S.C. § 1331"]),
        ("Section 5 of the said Act, 20 days later", ["Section 5"]),
        ("Rs. 500 was paid, see 347 U.S. 483", []),
    ],
)
def test_provisions_have_one_spelling(text, provisions):
    assert list(provisions_in(text)) == provisions


def test_a_letter_that_names_a_court_has_no_details():
    letter = f"The Registrar\nHigh Court of Kerala\nDated: 04.03.2020\nDear Sir,\n{BODY} See Section 5."
    assert case_details(letter) == CaseDetails()


def test_a_filing_has_the_number_on_its_stamp_and_no_date():
    filing = case_details(
        f"Case 4:11-cv-00714-ABC Document 1 Filed 12/29/11 Page 1 of 2\n\n{BODY}\n\nDated: 12/29/2011"
    )
    assert filing.fields == {"Case number": "4:11-cv-00714"}


PIECES = (
    "versus|v.|IN THE HIGH COURT OF|No. 1 of 2020|...|Appellant|1.|(|Dated 1.1.2020|Section "
    "5|ORDER|The appeal is allowed.|\n|\f|A"
)


@given(st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=8), max_size=30))
def test_any_text_gives_values_that_fit_a_field(pieces):
    assert all(
        len(value) <= 128
        for value in case_details(" ".join(pieces)).fields.values()
        if isinstance(value, str)
    )
