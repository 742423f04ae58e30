"""What the box-finding CNN marks on a page. Training draws the same marks as its targets."""

ZOOM = 1.25  # on the working size: 5 pixels to a millimetre
STRIDE = 4  # page pixels to one place of the output

CORE = 0  # logit: near the middle of a character box or a tick box
OFFSET = slice(1, 3)  # OFFSET_GAIN * the way to that middle, in the box's width and height
SIZE = slice(3, 5)  # SIZE_GAIN * log(that width and height / USUAL_SIZE)
WALLS = 5  # WALLS_GAIN * the share of its height that its walls reach, or CLOSED if it has a ceiling
MARKS = 6

# The gains spread the measures over the range that int8 gives to the logits.
OFFSET_GAIN, SIZE_GAIN, WALLS_GAIN = 16, 8, 4
USUAL_SIZE = 22
CLOSED = 1.3
