"""Django system checks, which Paperless runs as it starts."""

from typing import Any

from django.core.checks import Error

from legalocr_paperless.host import unsupported
from legalocr_plugin.errors import EngineFault
from legalocr_plugin.models import model_file


def check_host(**_: Any) -> list[Error]:
    return [Error(unsupported(), id="legalocr.E001")] if unsupported() else []


def check_plugin(**_: Any) -> list[Error]:
    try:
        model_file("eng", "reader.tflite")
        model_file("finder", "finder.tflite")
    except EngineFault as error:
        return [Error(f"LegalOCR cannot read: {error}", id="legalocr.E002")]
    return []
