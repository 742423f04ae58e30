"""Make documents for the tests: set text, print it, and scan it."""

from io import BytesIO

import numpy as np
import pikepdf
import pypdfium2
from PIL import Image, ImageFilter
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

LETTER = 612, 792
ORDER = (
    "The writ petition No. 2741 of 2019 is filed by Northfield Mills against the order of the tribunal. "
    "The workmen were not heard before their wages were reduced, and no reasons were recorded. "
    "An order made without a hearing cannot stand. The petition is allowed and the matter is remitted."
)


def typed(*pages, size=LETTER):
    """A digital PDF. Each page is a text, or a function that draws on the canvas."""
    canvas = Canvas(file := BytesIO(), size, invariant=True)
    for page in pages:
        page(canvas) if callable(page) else paragraph(canvas, page)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def paragraph(canvas, text, left=72, top=700, width=460, font="Times-Roman", size=12, pitch=18):
    """Returns the height of the next line."""
    canvas.setFont(font, size)
    for line in simpleSplit(text, font, size, width):
        canvas.drawString(left, top, line)
        top -= pitch
    return top


def printed(page=ORDER, dpi=200):
    """The page as a clean grey image."""
    pdf = pypdfium2.PdfDocument(page if isinstance(page, bytes) else typed(page))
    return pdf[0].render(dpi / 72, grayscale=True).to_pil().convert("L")


def scanned(page=ORDER, dpi=200, skew=0.4, seed=0):
    """The page as an office scanner gives it: a little crooked, blurred, noisy and bilevel."""
    grey = (
        printed(page, dpi)
        .rotate(skew, Image.BICUBIC, fillcolor=255)
        .filter(ImageFilter.GaussianBlur(dpi / 350))
    )
    noise = np.random.default_rng(seed).standard_normal(grey.size[::-1], np.float32) * 12
    image = Image.fromarray(np.asarray(grey) + noise > 165)
    image.info["dpi"] = dpi, dpi
    return image


def pdf_of(*images, dpi=200, over=None):
    """Scans as a PDF, with a digital page drawn `over` each."""
    images[0].save(file := BytesIO(), "PDF", resolution=dpi, save_all=True, append_images=images[1:])
    if over is None:
        return file.getvalue()
    with pikepdf.open(file) as pdf, pikepdf.open(BytesIO(typed(*[over] * len(images)))) as overlay:
        for page, top in zip(pdf.pages, overlay.pages, strict=True):
            page.add_overlay(top)
        return saved(pdf)


def saved(pdf, **options):
    pdf.save(file := BytesIO(), **options)
    return file.getvalue()


def filing_header(canvas):
    header = f"Case 3:21-cv-00412 Document 17 Filed 09/14/21 Page {canvas.getPageNumber()} Clerk of the Court"
    paragraph(canvas, header, top=770, font="Helvetica", size=9)


def flat(text):
    return " ".join(text.split())
