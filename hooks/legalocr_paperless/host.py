"""Which Paperless-ngx this plugin runs in. The image's build runs this file, to stop early."""

import sys

from paperless.version import __version__ as host_version

OLDEST, TOO_NEW = (3, 0, 0), (4, 0, 0)


def unsupported() -> str:
    """Why this Paperless will not do, if it will not."""
    if OLDEST <= host_version < TOO_NEW:
        return ""
    return (
        f"LegalOCR supports Paperless-ngx 3.x, and this is {'.'.join(map(str, host_version))}. "
        "Move to a supported version by Paperless's own upgrade guide first, or remove LegalOCR."
    )


if __name__ == "__main__":
    sys.exit(unsupported() or 0)
