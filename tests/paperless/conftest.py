import shutil
import subprocess

import pytest
from instance import HOME, PASSWORD, PYTHON, Paperless

from needs import need, program

FAULTY_PLUGIN = """
from legalocr_plugin import hookimpl

@hookimpl
def legalocr_consumed(content):
    raise RuntimeError("a hook that always fails")

@hookimpl
def legalocr_read_page(image, settings):
    if image.shape[0] == 777:
        raise RuntimeError("a page that always fails")
"""


@pytest.fixture(scope="session")
def paperless(request, tmp_path_factory):
    need(
        PYTHON.exists() and (HOME / "src/manage.py").exists(),
        f"Paperless-ngx in {HOME}, or in LEGALOCR_PAPERLESS",
    )
    libraries = subprocess.run(
        [PYTHON, "-c", "import cv2, ai_edge_litert, openpyxl, docx, granian"], capture_output=True
    )
    need(libraries.returncode == 0, f"granian and LegalOCR's libraries in {PYTHON}")
    program("redis-server")
    folder = tmp_path_factory.mktemp("paperless")
    site = shutil.copytree(request.getfixturevalue("installed"), folder / "site")
    (site / "faulty.py").write_text(FAULTY_PLUGIN)
    (site / "faulty-1.dist-info").mkdir()
    (site / "faulty-1.dist-info/METADATA").write_text("Name: faulty\nVersion: 1\n")
    (site / "faulty-1.dist-info/entry_points.txt").write_text("[legalocr]\nfaulty = faulty\n")
    with Paperless(folder, site, TASK_WORKERS=2) as instance:
        yield instance


@pytest.fixture
def browser(paperless):
    """A page in Chromium, signed in as the clerk."""
    from playwright.sync_api import sync_playwright

    chromium = program("chromium", "chromium-browser", "google-chrome")
    need((HOME / "static/frontend").exists(), f"Paperless's web front end in {HOME}/static")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(
            viewport={"width": 1400, "height": 860}
        )
        page.set_default_timeout(90_000)
        page.goto(f"{paperless.url}/accounts/login/")
        page.fill("[name=login]", "clerk")
        page.fill("[name=password]", PASSWORD)
        page.click("button[type=submit]")
        page.wait_for_url("**/dashboard")
        yield page
