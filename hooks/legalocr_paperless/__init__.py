"""The adapter between LegalOCR and Paperless-ngx. It only fetches and stores."""
