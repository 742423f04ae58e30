"""Rescale, denoise and binarise: from a grey page to ink on bare paper."""

import cv2
import numpy as np

from legalocr_plugin.pixels import Grey, Ink

WORKING_AREA = 850 * 1100  # a letter page at 100 dpi, where 12-point capitals are 10 pixels high
PAPER_KERNEL = np.ones((9, 9), np.uint8)  # at a quarter of the working size: wider than any stroke
# Stretching fainter ink any further would raise show-through to the strength of print.
MAX_GAIN = 2.0
EDGE = 4.5  # pixels at the working size: about half a line of print


def working_scale(shape: tuple[int, ...]) -> float:
    """Neither a long strip nor a plan is shrunk to the area of a page: its print would vanish."""
    as_a_page = (WORKING_AREA / (shape[0] * shape[1])) ** 0.5
    return min(1.5, max(as_a_page, min(600 / min(shape), 3 * as_a_page), 1 / 6))


def rescaled(image: Grey, scale: float) -> Grey:
    """Resized by `scale` exactly, give or take a few pixels at the far edges."""
    whole = min(int(1 / scale + 0.01), *image.shape[:2])
    if whole > 1:  # averaging whole blocks is many times faster than any other ratio
        height, width = (side // whole for side in image.shape[:2])
        image = cv2.resize(
            image[: height * whole, : width * whole], (width, height), interpolation=cv2.INTER_AREA
        )
        scale *= whole
    if min(image.shape[:2]) * scale < 1:
        return image[:1, :1]
    return cv2.resize(
        image, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_LINEAR
    )


def binarised(grey: Grey) -> Ink:
    """Otsu's threshold: 255 where the page is dark."""
    return cv2.threshold(grey, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]


def to_ink(grey: Grey) -> Ink:
    """Dark-on-light everywhere, with shadows, stains and the colour of the paper divided out."""
    scale = working_scale(grey.shape)
    small = _sampled(grey, scale)
    if panels := _dark_panels(small):
        mask = np.zeros_like(grey)
        cv2.fillPoly(mask, [((panel + 0.5) / scale).astype(np.int32) for panel in panels], 255)
        grey = cv2.bitwise_xor(grey, mask)
        small = _sampled(grey, scale)
    if not cv2.countNonZero(cv2.inRange(grey[::16], 1, 254)):  # bilevel: nothing to divide out
        return cv2.bitwise_not(grey)
    paper = _paper(small)
    level = cv2.divide(small, cv2.resize(paper, small.shape[::-1]), scale=255)
    gain = 255 / max(255 - _percentile(level, 0.1), 255 / MAX_GAIN)
    ink = cv2.resize(paper, grey.shape[::-1])
    cv2.divide(grey, ink, dst=ink, scale=255)
    return cv2.convertScaleAbs(ink, dst=ink, alpha=-gain, beta=255 * gain)


def _sampled(grey: Grey, scale: float) -> Grey:
    """Rough, and faster than averaging."""
    size = [max(1, round(side * scale)) for side in grey.shape[::-1]]
    return cv2.resize(grey, size, interpolation=cv2.INTER_LINEAR)


def _percentile(grey: Grey, percent: float) -> int:
    counts = cv2.calcHist([grey], [0], None, [256], [0, 256]).ravel().cumsum()
    return int(np.searchsorted(counts, counts[-1] * percent / 100))


def _paper(small: Grey) -> Grey:
    """The brightness that the page would have with nothing on it."""
    strokes_gone = cv2.morphologyEx(cv2.blur(small, (3, 3)), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    coarse = rescaled(strokes_gone, 1 / min(4, *small.shape))
    paper = cv2.blur(cv2.morphologyEx(coarse, cv2.MORPH_CLOSE, PAPER_KERNEL), (3, 3))
    return np.asarray(np.maximum(paper, max(1, int(paper.max()) // 5)))  # black is not paper in shadow


def _dark_panels(small: Grey) -> list[Ink]:
    """Outlines of the solid dark areas that carry light letters, up to a whole negative."""
    dark = binarised(small)
    solid = cv2.erode(dark, np.ones((3, 15), np.uint8))
    if not cv2.countNonZero(solid):
        return []
    outlines, tree = cv2.findContours(dark, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    parents = tree[0, :, 3]
    return [
        cv2.convexHull(outlines[index])
        for index in np.flatnonzero(np.bincount(parents + 1)[1:] >= 3)
        if _is_panel(small, outlines[index], [outlines[hole] for hole in np.flatnonzero(parents == index)])
    ]


def _is_panel(small: Grey, outline: Ink, holes: list[Ink]) -> bool:
    hull = cv2.convexHull(outline)
    area, thickness = cv2.contourArea(hull), min(cv2.minAreaRect(hull)[1])
    sizes = [cv2.contourArea(hole) for hole in holes]
    letters = [hole for hole, size in zip(holes, sizes, strict=True) if size > 8]
    lettered = len(letters) >= 3 and max(sizes) < 0.2 * area and sum(sizes) < 0.5 * area
    if not lettered or cv2.contourArea(outline) <= 0.9 * area or thickness < 9:
        return False
    # Print that touches a redaction bar closes off holes too, but only along its edge.
    depths = [cv2.pointPolygonTest(outline, hole[:, 0].mean(axis=0), True) for hole in letters[:50]]
    if np.quantile(depths, 0.25) <= min(EDGE, 0.25 * thickness):
        return False
    left, top, width, height = cv2.boundingRect(hull)
    patch = small[top : top + height, left : left + width]
    return bool(_percentile(patch, 50) < 0.55 * patch.max())  # grey shading with black print is not a panel
