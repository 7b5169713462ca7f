# Every target sets up .venv first, so each works in a fresh clone.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: check site serve test lint benchmark install

check: install
	$(BIN)/kgtool check --strict

site: check
	$(BIN)/kgtool build --strict

serve: install
	$(BIN)/kgtool serve

test: .venv/.test
	$(BIN)/pytest

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/.benchmark
	$(BIN)/python -m benchmarks.speed $(ARGS)

install: .venv/.installed

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.test .venv/.lint .venv/.benchmark: .venv/.%: .venv/.installed
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
