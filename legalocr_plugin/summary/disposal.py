"""The words in which a court disposes of a case, and those that show that a sentence is not doing so."""

import re


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


ASIDES = (
    r"(?:,[^,.]{3,50}(?=,)|[\s,]+(?:hereby|thereby|nonetheless|accordingly|therefore|thus|also"
    r"|too|both|now|so"
    r"|consequently|however|hence|partly|partially|unanimously|summarily|finally|in part|in each case|all"
    r"|as a result|as such|liable to be|directed to be|ordered to be|for th\w+ reasons))*[\s,]+"
)
DONE = (
    r"allowed|dismissed|affirmed|reversed|vacated|set[ -]aside|quashed|granted|denied|disposed[ -]off?"
    r"|remanded|remitted|rejected|acquitted|convicted|decreed|upheld|confirmed|modified|refused"
    r"|made absolute|restored|accepted|overruled|sustained|(?:enlarged|released) on bail|answered"
    r"|(?:held|found) (?:not )?guilty"
    r"|sentenced|discharged|disallowed|declined|maintained"
)
DO = (
    r"allow|dismiss|affirm|reverse|vacate|set[ -]aside|quash|grant|deny|dispose of|remand|remit|reject"
    r"|acquit|convict|decree|uphold|confirm|modify|refuse|restore|accept|answer|recall"
)
PROCEEDINGS = r"appeals?|petitions?|applications?|suits?|motions?|revisions?|writs?|complaints?"

# Only in the present tense: what a court below did is told in the past.
RULES = _words(
    rf"\b(?:is|are|stands?|(?:must|shall|will|hereby){ASIDES}(?:be|stands?)){ASIDES}(?:{DONE})\b"
    rf"|\b(?:we|I)(?:{ASIDES}(?:would|will|must|shall|do))?{ASIDES}(?:{DO})\b"
    rf"|\b(?:this|the) court{ASIDES}(?:{DO}|deni)e?s\b"
    rf"|\b(?:{PROCEEDINGS})(?:{ASIDES}must)?{ASIDES}(?:fails?|succeeds?)\b"
    rf"|\b(?:we|I)\b.{{0,120}}\b(?:and|but to){ASIDES}(?:{DO}) (?:the|this|these|both)\b"
    rf"|^(?:\S+ ){{0,2}}(?:{PROCEEDINGS}|judgment){ASIDES}(?:{DONE})(?: with \w+| in part)?\W*$"
    r"|^(?:\w+, )?(?:affirmed|reversed|vacated|dismissed|allowed)\b"
    r"|\b(?:we|I)\b.{0,30}\bhold\b.{0,60}\bguilty\b"
    r"|^let\b.{0,200}\bbe (?:released|enlarged) on bail|\bdeserves? (?:to be )?(?:dismiss|allow|reject)"
)
# A judge who speaks alone rules in the words in which a party pleads.
PROPOSES = _words(rf"\bappeals?\b.{{0,20}}\bshould{ASIDES}(?:be{ASIDES}(?:allowed|dismissed)|succeed|fail)\b")
ONE_JUDGE = _words(r"\bin my (view|opinion|judgment)\b|\bI (agree|would)\b")
PROCEEDING = _words(rf"(?<!court of )\b({PROCEEDINGS})\b")
MATTER = _words(
    rf"\b({PROCEEDINGS}|judge?ments?|decrees?|orders?|convictions?|claims?|awards?|references?|decisions?"
    r"|determination|case|matter|accused|bail|rule|actions?|appellants?|applicants?|petitioners?"
    r"|same|SLPs?)\b"
)
HOUSEKEEPING = _words(
    r"\b(pending|miscellaneous|interlocutory|connected|interim|stay|I\.?As?\.?)\b.{0,40}"
    r"(applications?|petitions?|orders?)|\b(leave|permission|exemption|delay)\b.{0,30}\b(granted|allowed)"
    r"|\b(contention|submission|argument|plea|objection|ground)s?\b.{0,80}(rejected|accepted)"
    r"|(reject|accept)\b.{0,40}\b(contention|submission|argument|plea|view|evidence|that)"
)
REPORTS = _words(
    r"\b(submit(s|ted)?|submissions? (is|was)|contend(s|ed)|argue[sd]|urge[sd]|pray(s|ed|er)|plead(s|ed)"
    r"|request(s|ed)|asks?|asked|seeks?|sought|held|observed|(?<!the )said|stated|ordered|directed|concluded"
    r"|ruled|wrote|says|averred|certify)\b(?! by| to be)(?=[^,]{0,80}(\b(that|to)\b|[:“\"])"
    r"|, \w+( \w+)?, that)"
    r"|\b(according to (the |learned )*(him|her|them|counsel|\w+(ant|ent|er))|wherefore)\b"
)
OWN_REPORT = _words(r"\b(is|are|hereby|(we|I) have|reasons?|as|above|already)[\s,]+(\w+ )?\w+$")
SUPPOSES = _words(
    r"^\W*(if|unless|had|were|should)\b|\b(in default|failing which|in case|in the event)\b"
    r"|\b(if|unless|whether|when|where|once|until)\b(?![^,]*\b(any|paid)\b)[^,]*$"
)
INTRODUCES_A_QUOTATION = _words(
    r"\b(held|observed|dismissed|allowed|passed|reads?|ordered|was)\b.*"
    r"((as (follows|under|below)|thus|following (terms|order|words))\W*|:-?)$"
)
PLEADS = _words(
    r"\brespectfully (submitted|prayed|requests?|prays?|showeth)\W*$|^prayer( for relief)?\W*$"
    r"|\bwherefore,? (the )?(plaintiff|defendant|petitioner)|^it is\b.{0,30}\b(respectfully|humbly) prayed"
)
CONCLUDES = _words(
    r"\b(in the result|accordingly|therefore|hereby|reasons|in view of|consequently|ordered)\b"
)
DECIDES = _words(r"\b(allow|succeed|revers|dismiss|fail|affirm|vacat|acquit|grant|deni)")
AGREES = _words(r"\b(agree\w*|too|also|given by)\b")
MAJORITY = _words(r"\bmajority\b")
APPEAL_DECIDED = _words(
    r"\b(allow|dismiss)\w*(?: \w+){0,3} appeal|(?<!court of )\bappeals?\b.{0,60}?\b(allow|dismiss)"
)


def lean(sentence: str) -> str:
    """Whether it allows or dismisses an appeal, if it does either."""
    verb = APPEAL_DECIDED.search(sentence)
    return (verb[1] or verb[2]).lower() if verb else ""
