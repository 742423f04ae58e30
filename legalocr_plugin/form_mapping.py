"""A court's choice of which labels on its forms fill which custom fields."""

from legalocr_plugin.errors import LegalOcrError
from legalocr_plugin.form_fields import form_fields


def parsed(setting: str) -> dict[str, str]:
    """From `Label=Field; Other label=Other field`, to fields by their label's letters."""
    pairs = [entry.split("=") for entry in setting.split(";") if entry.strip()]
    if not all(len(pair) == 2 and _letters(pair[0]) and pair[1].strip() for pair in pairs):
        raise LegalOcrError("LEGALOCR_FORM_FIELDS must read: Label=Field; Other label=Other field")
    return {_letters(label): name.strip() for label, name in pairs}


def mapped_fields(text: str, setting: str) -> dict[str, str | bool]:
    """A label that stands twice with different values fills nothing."""
    names, values = parsed(setting), dict[str, set[str | bool]]()
    for field in form_fields(text) if names else ():
        if field.value != "" and (name := names.get(_letters(field.label))):
            values.setdefault(name, set()).add(field.value)
    return {name: found.pop() for name, found in values.items() if len(found) == 1}


def _letters(label: str) -> str:
    return "".join(filter(str.isalnum, label.casefold()))
