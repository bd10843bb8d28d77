PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo ui test quick-test lint
demo: .venv/ready
	$(BIN)/rolebridge demo

ui: .venv/ready
	$(BIN)/rolebridge ui

test: .venv/ready
	$(BIN)/pytest

quick-test: .venv/ready
	$(BIN)/pytest -m 'not encoder'

lint: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy

.venv/ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt torch==2.13.0
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	$(BIN)/rolebridge data encoder
	touch $@
