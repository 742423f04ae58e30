import shutil
import subprocess
import sys

import pytest
from hypothesis import settings

from needs import ROOT

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture
def file(tmp_path):
    """Write bytes or an image under a name, and return the path."""

    def write(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content) if isinstance(content, bytes) else content.save(path, **options)
        return path

    return write


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A folder for PYTHONPATH with our wheel in it, and the example plugin's."""
    folder = tmp_path_factory.mktemp("wheels")
    litter = shutil.ignore_patterns(".*", "build", "dist", "out", "runs", "*.egg-info", "__pycache__")
    source = shutil.copytree(ROOT, folder / "source", ignore=litter)
    for project in (source, source / "docs/example_plugin"):
        build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, project]
        subprocess.run(build, check=True, capture_output=True)
    for wheel in folder.glob("*.whl"):
        shutil.unpack_archive(wheel, folder / "site", "zip")
    return folder / "site"
