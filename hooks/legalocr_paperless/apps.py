"""The Django app, named in PAPERLESS_APPS."""

from django.apps import AppConfig
from django.conf import settings
from django.core import checks


class LegalOcrConfig(AppConfig):
    name = "legalocr_paperless"
    verbose_name = "LegalOCR"

    def ready(self) -> None:
        from legalocr_paperless.checks import check_host, check_plugin
        from legalocr_paperless.host import unsupported

        checks.register(check_host)
        if unsupported():
            return
        from legalocr_paperless import signals, tasks

        checks.register(check_plugin)
        signals.connect()
        # Paperless has no hook for a URL or a menu entry, but reads these settings after this.
        settings.ROOT_URLCONF = "legalocr_paperless.urls"
        settings.MIDDLEWARE.append("legalocr_paperless.front_end.add_script")
        settings.CELERY_BEAT_SCHEDULE["LegalOCR: make good lost tasks"] = {
            "task": "legalocr_paperless.tasks.sweep",
            "schedule": tasks.SWEEP_INTERVAL,
            "options": {"expires": tasks.SWEEP_INTERVAL.total_seconds()},
        }
