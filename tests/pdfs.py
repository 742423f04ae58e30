"""Awkward files, for the tests of both reading and archiving."""

import struct
import zlib
from contextlib import ExitStack
from functools import partial
from io import BytesIO

import numpy as np
import pikepdf
from pikepdf import Dictionary, Name
from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader

from paper import ORDER, paragraph, pdf_of, printed, saved, scanned, typed


def orientation(value):
    exif = Image.Exif()
    exif[0x0112] = value
    return {"exif": exif}


def transparent(page):
    ink = Image.new("RGBA", page.size)
    ink.putalpha(ImageOps.invert(page))
    return ink


def bilevel(page):
    return page.point(lambda level: 255 * (level > 150)).convert("1")


# A name, what is done to the grey page, and how it is saved.
IMAGES = [
    ("Décision n° 4 (copy).JPEG", lambda page: page.convert("RGB"), {}),
    ("cmyk.jpg", lambda page: page.convert("CMYK"), {}),
    ("camera.jpg", lambda page: page.rotate(90, expand=True), orientation(6)),
    ("mirrored.jpg", lambda page: page.transpose(Image.TRANSPOSE), orientation(5)),
    (
        "turned.tif",
        lambda page: bilevel(page).rotate(90, expand=True),
        {"compression": "group4", "tiffinfo": {274: 6}},
    ),
    (
        "fax.tif",
        lambda page: bilevel(page.resize((1700, 1100))),
        {"compression": "group3", "dpi": (200, 100)},
    ),
    ("one-strip.tif", bilevel, {"compression": "group4", "dpi": (200, 200), "strip_size": 10**9}),
    ("transparent.png", transparent, {}),
    ("deep.png", lambda page: Image.fromarray(np.asarray(page).astype(np.uint16) * 257), {}),
    ("palette.gif", lambda page: page.convert("P"), {}),
    ("plain.bmp", lambda page: page, {}),
    ("web.webp", lambda page: page, {"method": 0}),
]


def edited(content, change, **options):
    with pikepdf.open(BytesIO(content)) as pdf:
        change(pdf)
        return saved(pdf, **options)


def joined(*contents):
    with ExitStack() as stack, pikepdf.new() as pdf:
        for content in contents:
            pdf.pages.extend(stack.enter_context(pikepdf.open(BytesIO(content))).pages)
        return saved(pdf)


def annotated(content, **entries):
    def add(pdf):
        pdf.pages[0].Annots = [pdf.make_indirect(Dictionary(Type=Name.Annot, F=4, **entries))]

    return edited(content, add)


def locked():
    return edited(
        typed(ORDER), lambda pdf: None, encryption=pikepdf.Encryption(user="secret", owner="secret")
    )


def invisible(text):
    def draw(canvas):
        canvas.addLiteral("3 Tr")
        paragraph(canvas, text)

    return draw


def poor_layer():
    return pdf_of(scanned(), over=invisible(ORDER.replace("e", "c")))


def layer_under_scan():
    def page(canvas):
        paragraph(canvas, ORDER.replace("e", "c"))
        canvas.drawImage(ImageReader(printed()), 0, 0, 612, 792)

    return typed(page)


def scrambled():
    """Each letter claims to be the one three places on."""

    def shift(pdf):
        cmap = b"1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <41> <77> <0044> endbfrange"
        for _, font in pdf.pages[0].Resources.Font.items():
            font.ToUnicode = pdf.make_stream(b"begincmap " + cmap + b" endcmap")

    return edited(typed(ORDER), shift)


def filled_form():
    def page(canvas):
        paragraph(canvas, ORDER)
        canvas.acroForm.textfield(
            name="listing", value="Listed before the full bench", x=72, y=560, width=300, height=20
        )

    return typed(page)


def signed():
    def sign(pdf):
        signature = Dictionary(
            Type=Name.Sig, Filter=Name("/Adobe.PPKLite"), Contents=b"\0" * 64, ByteRange=[0, 1, 2, 3]
        )
        widget = Dictionary(Subtype=Name.Widget, FT=Name.Sig, T="Judge", V=signature, Rect=[0, 0, 0, 0], F=4)
        pdf.pages[0].Annots = [pdf.make_indirect(widget)]
        pdf.Root.AcroForm = Dictionary(Fields=[pdf.pages[0].Annots[0]], SigFlags=3)

    return edited(pdf_of(scanned()), sign)


def own_font():
    from reportlab.pdfbase import pdfmetrics, ttfonts

    pdfmetrics.registerFont(ttfonts.TTFont("Vera", "Vera.ttf"))
    return pdf_of(scanned(), over=partial(paragraph, text="Exhibit P-14", top=760, font="Vera"))


def huge_png():
    Image.new("1", (8, 8)).save(small := BytesIO(), "PNG")
    header = b"IHDR" + struct.pack(">II", 17_000, 17_000) + small.getvalue()[24:29]
    return small.getvalue()[:12] + header + struct.pack(">I", zlib.crc32(header)) + small.getvalue()[33:]


def too_many_pages():
    return typed(*[lambda canvas: None] * 10_001)


def huge_scan():
    def enlarge(pdf):
        (image,) = pdf.pages[0].images.values()
        image.Width = image.Height = 60_000

    return edited(pdf_of(Image.new("1", (80, 80))), enlarge)
