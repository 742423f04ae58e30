"""Hooks, and the faults that they let the tests inject."""

import pytest
from PIL import Image

from legalocr_plugin import Additions, Box, Content, Exporter, Line, Reading, Settings, Word, hookimpl, read
from legalocr_plugin.errors import EngineFault
from legalocr_plugin.plugins import additions, exporters, plugin_manager
from legalocr_plugin.review import warnings
from paper import ORDER, filing_header, flat, pdf_of, scanned


@pytest.fixture
def plug():
    before = plugin_manager().get_plugins()

    def register(function):
        plugin_manager().register(type("Plugin", (), {function.__name__: staticmethod(hookimpl(function))})())

    yield register
    for plugin in plugin_manager().get_plugins() - before:
        plugin_manager().unregister(plugin)


def test_a_courts_engine_comes_before_ours(plug, file):
    @plug
    def legalocr_read_page(settings):
        return (
            Reading((Line((Word("theirs", Box(9, 9, 90, 30), 1),), 21),))
            if settings.engine == "court"
            else None
        )

    path = file("page.png", scanned())
    assert (read(path, Settings(engine="court")).text, flat(read(path).text)) == ("theirs", ORDER)


def test_a_failing_page_costs_only_itself_and_is_named(plug, file):
    @plug
    def legalocr_read_page(image):
        if not image.any():
            raise ValueError("all black")

    document = read(
        file("three.pdf", pdf_of(scanned(), Image.new("1", (1700, 2200)), scanned(), over=filing_header))
    )
    assert [(ORDER in flat(page.text), "Case 3:21" in page.text) for page in document.pages] == [
        (True, True),
        (False, True),
        (True, True),
    ]
    assert warnings(document)[0].startswith("Page 2: not read, because")


@pytest.mark.parametrize("fault", [MemoryError, EngineFault])
def test_a_fault_of_the_engine_raises(plug, file, fault):
    @plug
    def legalocr_read_page():
        raise fault

    with pytest.raises(fault):
        read(file("page.png", scanned()))


def test_at_the_time_limit_what_was_read_is_kept(file):
    document = read(file("three.pdf", pdf_of(*[scanned()] * 3)), Settings(seconds=0))
    assert flat(document.text) == ORDER
    assert warnings(document)[0].startswith("Pages 2-3: not read, because time ran out")


@pytest.mark.parametrize("result", [lambda: 1 / 0, lambda: "a note", lambda: Additions(tags="Urgent")])
def test_a_bad_consumer_hook_costs_the_others_nothing(plug, caplog, result):
    @plug
    def legalocr_consumed():
        return result()

    asked = additions(Content("order", ORDER, ("Page 1: not read",)))
    assert [tag for each in asked for tag in each.tags] == ["OCR review"]
    assert "workmen were not heard" in next(note for each in asked for note in each.notes)
    assert "failed on order" in caplog.text


def test_a_courts_exporter_replaces_ours(plug):
    theirs = Exporter("xlsx", ".xlsx", "application/octet-stream", print)

    @plug
    def legalocr_exporters():
        return [theirs]

    assert exporters()["xlsx"] is theirs
