"""The image is not built here. These tests run its scripts, and Compose on its override file."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from needs import ROOT, need

COURT_STACK = """
services:
  webserver:
    image: ghcr.io/paperless-ngx/paperless-ngx:latest
    environment:
      PAPERLESS_APPS: allauth.socialaccount.providers.openid_connect
"""


@pytest.fixture
def compose(tmp_path):
    commands = (
        command for command in (["docker", "compose"], ["docker-compose"]) if shutil.which(command[0])
    )
    working = (
        command
        for command in commands
        if not subprocess.run([*command, "version"], capture_output=True).returncode
    )
    command = need(next(working, None), "Docker Compose")
    (tmp_path / "docker-compose.yml").write_text(COURT_STACK)
    shutil.copy(ROOT / "docker-compose.override.yml", tmp_path)
    return lambda: subprocess.run(
        [*command, "config", "--format", "json"], cwd=tmp_path, capture_output=True, text=True
    )


def test_the_override_builds_the_named_version_under_its_own_name(compose, tmp_path):
    (tmp_path / ".env").write_text("PAPERLESS_VERSION=3.0.2\nLEGALOCR_EXTRA=train\n")
    service = json.loads(compose().stdout)["services"]["webserver"]
    assert (service["image"], service["build"]["args"]) == (
        "legalocr-paperless:3.0.2",
        {"PAPERLESS_VERSION": "3.0.2", "LEGALOCR_EXTRA": "train"},
    )
    assert service["environment"] == {"PAPERLESS_APPS": "allauth.socialaccount.providers.openid_connect"}


def test_there_is_no_default_version(compose):
    assert "exact Paperless version" in compose().stderr


@pytest.mark.parametrize(
    ("variables", "apps"),
    [
        ({}, "legalocr_paperless"),
        ({"PAPERLESS_APPS": "sso"}, "sso,legalocr_paperless"),
        ({"PAPERLESS_APPS": "sso, legalocr_paperless"}, "sso, legalocr_paperless"),
        ({"PAPERLESS_APPS_FILE": "secret"}, "from_file,legalocr_paperless"),
    ],
)
def test_the_entrypoint_adds_to_the_courts_apps(tmp_path, variables, apps):
    (tmp_path / "secret").write_text("from_file\n")
    command = ["sh", ROOT / "docker/entrypoint.sh", "printenv", "PAPERLESS_APPS"]
    assert (
        subprocess.check_output(
            command, cwd=tmp_path, env={"PATH": os.defpath} | variables, text=True
        ).strip()
        == apps
    )


@pytest.mark.parametrize(
    ("named", "found", "message"),
    [("latest", (3, 0, 5), "exact version"), ("2.20.3", (2, 20, 3), "supports Paperless-ngx 3.x")],
)
def test_the_build_stops_on_a_moving_tag_or_an_unsupported_version(tmp_path, named, found, message):
    (tmp_path / "paperless").mkdir()
    (tmp_path / "paperless/version.py").write_text(
        f"__version__ = {found}\n__full_version_str__ = '{'.'.join(map(str, found))}'"
    )
    path = os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
    result = subprocess.run(
        ["sh", ROOT / "docker/install.sh", ROOT, named],
        cwd=tmp_path,
        env={"PATH": path},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1
    assert message in result.stderr
