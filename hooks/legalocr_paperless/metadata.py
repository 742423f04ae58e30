"""Add the tags and custom fields that the hooks ask for. What a person entered is never changed."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from typing import Any

from auditlog.context import disable_auditlog
from django.db import transaction
from documents.models import CustomField, CustomFieldInstance, MatchingModel, Tag

from legalocr_plugin.hookspecs import Value
from legalocr_plugin.note import value_print

log = logging.getLogger("paperless.legalocr")
KINDS = {bool: "boolean", int: "integer", float: "float", date: "date", str: "string", tuple: "longtext"}
LONGEST_STRING = 128


def add_tags(root: Any, names: Iterable[str]) -> None:
    for name in names:
        with _alone(f"the tag {name}", root):
            root.add_nested_tags([_tag(name)])


def fill_fields(
    root: Any, values: Mapping[str, Value], filled: frozenset[str], is_new: bool
) -> frozenset[str]:
    """Values that we `filled` earlier follow the text, or a redacted name would stay in a field.

    Returns the prints of the values that are now ours.
    """
    present = {each.field.name: each for each in root.custom_fields.select_related("field")}
    ours = {name for name, each in present.items() if value_print(name, each.value) in filled}
    empty = {name for name in values if name not in present or present[name].value in (None, "")}
    prints, may_add = set(), is_new or not filled
    with disable_auditlog():  # the log would keep the old value
        for name in sorted(ours - values.keys()):
            present[name].hard_delete()
        for name in filter(lambda name: name in ours or (may_add and name in empty), values):
            with _alone(f"the field {name}", root):
                prints.add(value_print(name, _fill(root, name, values[name])))
    return frozenset(prints) or filled  # so that values which a person cleared do not come back


@contextmanager
def _alone(what: str, root: Any) -> Iterator[None]:
    """One bad value must cost neither the others nor the note."""
    try:
        with transaction.atomic():
            yield
    except Exception:
        log.exception("Could not add %s to %s", what, root)


def _tag(name: str) -> Any:
    existing = Tag.objects.filter(name=name).order_by("pk").first()
    return (
        existing
        or Tag.objects.get_or_create(name=name, defaults={"matching_algorithm": MatchingModel.MATCH_NONE})[0]
    )


def _fill(root: Any, name: str, value: Value) -> object:
    """Returns the value as the field holds it."""
    kind = "longtext" if isinstance(value, str) and len(value) > LONGEST_STRING else KINDS[type(value)]
    field, _ = CustomField.objects.get_or_create(name=name, defaults={"data_type": kind})
    instance = CustomFieldInstance.global_objects.filter(document=root, field=field).first()
    instance = instance or CustomFieldInstance(document=root, field=field)
    stored = "; ".join(value) if isinstance(value, tuple) else value
    if field.data_type == "select":  # a court's own list: only one of its options will do
        stored = next(each["id"] for each in field.extra_data["select_options"] if each["label"] == value)
    column = CustomFieldInstance.get_value_field_name(field.data_type)
    setattr(instance, column, stored)
    instance.deleted_at = None
    instance.clean_fields(exclude=[each.name for each in instance._meta.fields if each.name != column])
    instance.save()
    return instance.value
