"""Paperless's settings, as ours."""

import os
from pathlib import Path

from django.conf import settings
from paperless.config import OcrConfig

from legalocr_plugin.models import COURT_MODELS
from legalocr_plugin.settings import MOST_PIXELS, Mode, Settings

READING_SHARE = 0.75  # of a task's time limit; the rest is for the archive and the index
FOLDER: Path = settings.DATA_DIR / "legalocr"
MIME_TYPES = {
    "application/pdf": ".pdf",
    "image/jpeg": ".jpg",
    "image/png": ".png",
    "image/tiff": ".tif",
    "image/gif": ".gif",
    "image/bmp": ".bmp",
    "image/webp": ".webp",
    "image/heic": ".heic",
}

os.environ.setdefault(COURT_MODELS, str(FOLDER / "models"))
# Pages are the unit of parallel work. OpenCV's own pool would take every core, past THREADS_PER_WORKER.
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")


def reading_settings(config: OcrConfig) -> Settings:
    return Settings(
        engine=os.environ.get("LEGALOCR_ENGINE", Settings.engine),
        language=config.language,
        jobs=int(settings.THREADS_PER_WORKER),
        mode=Mode.AUTO if config.mode == "redo" else Mode(config.mode),
        pages=config.pages or None,
        most_pixels=min(int(config.max_image_pixel or MOST_PIXELS), MOST_PIXELS),
        seconds=READING_SHARE * settings.CELERY_TASK_TIME_LIMIT,
        typewriter=Path(taught) if (taught := os.environ.get("LEGALOCR_TYPEWRITER")) else None,
    )
