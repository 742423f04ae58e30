"""A small picture of the first page."""

from pathlib import Path

from pdf2image import convert_from_path
from PIL import Image, ImageOps

from legalocr_plugin.intake import is_pdf
from legalocr_plugin.intake.images import on_paper, open_image

TALLEST = 10  # in widths


def thumbnail(path: Path, width: int) -> Image.Image:
    if is_pdf(path):
        picture = convert_from_path(path, last_page=1, size=(width, None), use_cropbox=True, timeout=60)[0]
    else:
        with open_image(path) as image:
            picture = on_paper(ImageOps.exif_transpose(image)).convert("RGB")
    picture.thumbnail((width, TALLEST * width))
    return picture
