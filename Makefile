# Each target does its own set-up, in a virtual environment inside the clone.
PYTHON ?= python3
BIN := .venv/bin
# Modules are compiled when first used rather than at install, so the result must be kept.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint docs

demo: .venv/has-local
	@$(BIN)/unswayed demo

test: .venv/has-dev
	$(BIN)/pytest -n 2 --dist loadfile

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/has-dev
	$(BIN)/python scripts/cli_reference.py > docs/cli.md

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing unswayed[$*] into .venv"
	@$(BIN)/pip install --quiet --quiet --no-compile --constraint constraints.txt --editable ".[$*]"
	@touch $@
