#!/bin/sh
# Install LegalOCR into the Python of a Paperless-ngx, moving none of the packages that it has.
# Run from Paperless's src folder:  install.sh LEGALOCR_FOLDER PAPERLESS_VERSION [train]
set -eu

python3 -B - "$2" <<'PYTHON'
import sys

from paperless.version import __full_version_str__ as found

if sys.argv[1] != found:
    sys.exit(
        f"PAPERLESS_VERSION is '{sys.argv[1]}', and that image holds {found}. Name the exact version "
        "that you run now, such as 3.0.5: a tag that moves would upgrade your database."
    )
PYTHON
PYTHONPATH=. python3 -B -P "$1/hooks/legalocr_paperless/host.py"

python="$(command -v python3)"
pins="$(mktemp)"
trap 'rm -f "$pins"' EXIT
uv pip list --quiet --python "$python" --format freeze --exclude legalocr > "$pins"
# The image writes no bytecode at run time, so without this every start would compile it anew.
uv pip install --no-cache --compile-bytecode --python "$python" --constraint "$pins" --reinstall-package legalocr "$1${3:+[$3]}"
