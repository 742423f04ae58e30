#!/bin/sh
# Add our app to the court's own PAPERLESS_APPS, which may hold its single sign-on.
set -eu

if [ -n "${PAPERLESS_APPS_FILE:-}" ]; then
    PAPERLESS_APPS="$(cat "$PAPERLESS_APPS_FILE")"
    unset PAPERLESS_APPS_FILE
elif [ -z "${PAPERLESS_APPS:-}" ]; then
    for conf in "${PAPERLESS_CONFIGURATION_PATH:-}" ../paperless.conf /etc/paperless.conf /usr/local/etc/paperless.conf; do
        if [ -f "$conf" ]; then
            PAPERLESS_APPS="$(python3 -m dotenv --file "$conf" get PAPERLESS_APPS || true)"
            break
        fi
    done
fi
case ",$(printf %s "${PAPERLESS_APPS:-}" | tr -d ' ')," in
    *,legalocr_paperless,*) ;;
    *) PAPERLESS_APPS="${PAPERLESS_APPS:+$PAPERLESS_APPS,}legalocr_paperless" ;;
esac
export PAPERLESS_APPS
exec "$@"
