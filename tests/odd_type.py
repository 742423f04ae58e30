"""A typewriter that no network has seen."""

from reportlab.lib.utils import simpleSplit

from paper import scanned

MIRRORED = "aers"


def odd_type(text, seed=0):
    def page(canvas):
        canvas.setFont("Courier", 12)
        for row, line in enumerate(simpleSplit(text, "Courier", 12, 460)):
            for column, letter in enumerate(line):
                canvas.saveState()
                canvas.translate(76 + 7.2 * column, 700 - 20 * row)
                canvas.scale(-1 if letter in MIRRORED else 1, 1)
                canvas.drawCentredString(0, 0, letter)
                canvas.restoreState()

    return scanned(page, 300, seed=seed).convert("L")
