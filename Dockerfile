# Paperless-ngx with LegalOCR. There is no default version: a newer Paperless than the
# court's own would migrate its database at the first start.
ARG PAPERLESS_VERSION
FROM ghcr.io/paperless-ngx/paperless-ngx:${PAPERLESS_VERSION}

ARG PAPERLESS_VERSION
# `train` adds TensorFlow, to learn from corrections.
ARG LEGALOCR_EXTRA
RUN --mount=type=bind,target=/mnt/legalocr,rw \
    sh /mnt/legalocr/docker/install.sh /mnt/legalocr "${PAPERLESS_VERSION}" "${LEGALOCR_EXTRA}"

COPY --chmod=755 docker/entrypoint.sh /usr/local/bin/legalocr-entrypoint
ENTRYPOINT ["/usr/local/bin/legalocr-entrypoint", "/init"]
