"""Add the tags and custom fields that the hooks ask for. Nothing is removed or overwritten."""

import logging
from collections.abc import Iterable
from datetime import date
from typing import Any

from django.db import transaction
from documents.models import CustomField, CustomFieldInstance, MatchingModel, Tag

from legalocr_plugin.hookspecs import Additions

log = logging.getLogger("paperless.legalocr")
KINDS = {bool: "boolean", int: "integer", float: "float", date: "date", str: "string"}
LONGEST_STRING = 128


def add_tags_and_fields(root: Any, asked: Iterable[Additions]) -> None:
    for each in asked:
        try:
            with transaction.atomic():
                root.add_nested_tags([_tag(name) for name in each.tags])
                for name, value in each.fields.items():
                    _fill(root, name, value)
        except Exception:  # one hook's bad value must not cost the note
            log.exception("Could not add %s and %s to %s", each.tags, list(each.fields), root)


def _tag(name: str) -> Any:
    existing = Tag.objects.filter(name=name).order_by("pk").first()
    return (
        existing
        or Tag.objects.get_or_create(name=name, defaults={"matching_algorithm": MatchingModel.MATCH_NONE})[0]
    )


def _fill(root: Any, name: str, value: object) -> None:
    kind = "longtext" if isinstance(value, str) and len(value) > LONGEST_STRING else KINDS[type(value)]
    field, _ = CustomField.objects.get_or_create(name=name, defaults={"data_type": kind})
    instance, _ = CustomFieldInstance.objects.get_or_create(document=root, field=field)
    if instance.value in (None, ""):
        setattr(instance, CustomFieldInstance.get_value_field_name(field.data_type), value)
        instance.clean_fields([f.name for f in instance._meta.fields if getattr(instance, f.attname) is None])
        instance.save()
