"""What the line-finding CNN marks on a page. Training draws the same marks as its targets."""

CELL = 4  # page pixels to one output column
ROWS_PER_CELL = 2  # small print needs finer rows than columns
ROW = CELL // ROWS_PER_CELL

CORE = 0  # logit: in the middle half of a level line, between baseline and cap line
SIDEWAYS = 1  # logit: on a line that runs up or down the page
RISE = 2  # RISE_GAIN * height above the middle of the line, in cap heights
SIZE = 3  # SIZE_GAIN * log(cap height / USUAL_CAP_HEIGHT)
MARKS = 4

# The gains spread both measures over the range that int8 gives to the logits.
RISE_GAIN = 8
SIZE_GAIN = 6
USUAL_CAP_HEIGHT = 10
