"""Image files: TIFF, JPEG, PNG, GIF, BMP, WebP and HEIC."""

import threading
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import pi_heif
from PIL import ExifTags, Image, ImageOps, ImageSequence, TiffImagePlugin

from legalocr_plugin.errors import RefusedFile
from legalocr_plugin.intake.sheet import PageTooLarge, Sheet
from legalocr_plugin.pixels import Grey
from legalocr_plugin.settings import MOST_PIXELS, Settings

# Not the rest of what Pillow knows: its EPS reader, for one, runs Ghostscript.
FORMATS = "TIFF", "JPEG", "PNG", "GIF", "BMP", "WEBP", "HEIF"
NEW_SUBFILE_TYPE, REDUCED_COPY = 254, 1

pi_heif.register_heif_opener()
if Image.MAX_IMAGE_PIXELS:
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MOST_PIXELS)


class ImageFile:
    def __init__(self, path: Path, settings: Settings) -> None:
        self._limit = settings.most_pixels
        self._lock = threading.Lock()
        try:
            self._image = open_image(path)
            self._frames = [frame.tell() for frame in page_frames(self._image)]
        except Image.DecompressionBombError as error:
            raise RefusedFile(
                f"it has more than {MOST_PIXELS // 10**6} megapixels. Scan it at a lower resolution."
            ) from error
        except Exception as error:  # Pillow's readers raise whatever they run into
            raise RefusedFile(
                "it is damaged, or is not a PDF, TIFF, JPEG, PNG, GIF, BMP, WebP or HEIC file. "
                "Scan or save it again."
            ) from error

    def __len__(self) -> int:
        return len(self._frames)

    def sheet(self, index: int, pictures: bool) -> Sheet:
        with self._lock:
            self._image.seek(self._frames[index])
            if (pixels := self._image.width * self._image.height) > self._limit:
                raise PageTooLarge(pixels, self._limit)
            if not pictures:
                return Sheet(*self._image.size)
            self._image.draft("L", None)  # a JPEG's colours need not be decoded
            across, down = resolution(self._image) or (1, 1)
            turned = self._image.getexif().get(ExifTags.Base.Orientation, 1) != 1
            grey = _grey(ImageOps.exif_transpose(self._image) if turned else self._image)
        height, width = grey.shape
        if abs(across / down - 1) > 0.1:  # a fax's pixels are oblong
            grey = cv2.resize(grey, None, fx=max(1, down / across), fy=max(1, across / down))
        return Sheet(width, height, grey)

    def close(self) -> None:
        self._image.close()


def open_image(path: Path) -> Image.Image:
    return Image.open(path, formats=FORMATS)


def page_frames(image: Image.Image) -> Iterator[Image.Image]:
    """The image at each of its pages. Previews, depth maps and animation frames are not pages."""
    if not isinstance(image, TiffImagePlugin.TiffImageFile):
        yield image
        return
    for frame in ImageSequence.Iterator(image):
        if frame.tell() == 0 or not image.tag_v2.get(NEW_SUBFILE_TYPE, 0) & REDUCED_COPY:
            yield frame


def resolution(image: Image.Image) -> tuple[float, float] | None:
    """Dots per inch across and down, as the image is shown, where it states them."""
    across, down = map(float, image.info.get("dpi", (0, 0)))
    if not (across > 1 and down > 1):
        return None
    return (down, across) if image.getexif().get(ExifTags.Base.Orientation, 1) >= 5 else (across, down)


def on_paper(image: Image.Image) -> Image.Image:
    """In 1, L or RGB: at most 8 bits deep, with white behind whatever was transparent."""
    if image.mode.startswith(("I", "F")):
        values = np.asarray(image, np.float32)
        return Image.fromarray(cv2.convertScaleAbs(values, alpha=255 / max(float(values.max()), 1e-6)))
    if image.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert(
            "RGB"
        )
    return image if image.mode in ("1", "L", "RGB") else image.convert("RGB")


def _grey(image: Image.Image) -> Grey:
    image = on_paper(image)
    if image.mode == "1":  # Pillow already holds it as bytes of 0 and 255
        return np.asarray(image).view(np.uint8)
    return np.asarray(image.convert("L"))
