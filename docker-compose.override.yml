# Goes beside the docker-compose.yml of a Paperless-ngx stack. docs/paperless.md has the steps.
# PAPERLESS_APPS is left alone on purpose: the image adds LegalOCR to whatever the stack sets.
services:
  webserver:
    image: legalocr-paperless:${PAPERLESS_VERSION:?set it in .env to the exact Paperless version that you run now, such as 3.0.5}
    pull_policy: build
    build:
      context: ${LEGALOCR_FOLDER:-./legalocr}
      args:
        PAPERLESS_VERSION: ${PAPERLESS_VERSION}
        LEGALOCR_EXTRA: ${LEGALOCR_EXTRA:-}
