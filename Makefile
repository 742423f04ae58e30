PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/run
	$(BIN)/legalocr read samples/judgment.pdf --out out
	@cat out/judgment.summary.txt
	@echo && ls out/judgment.*

test: .venv/test
	$(BIN)/pytest

lint: .venv/lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

.venv/run: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

.venv/test .venv/lint .venv/train: .venv/%: .venv/run
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[$*]"
	@touch $@
