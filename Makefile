PYTHON ?= python3
BIN := .venv/bin
DIST := dist
INSTALL := $(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check -c constraints.txt
# Compiling every installed module takes longer than installing it. Python keeps those that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint moodle-plugin

# make run ARGS="--port 8080"
run: .venv/.run
	@exec $(BIN)/lesbar serve $(ARGS)

# make test ARGS="tests/parse -x"
test: .venv/.test
	$(BIN)/lesbar setup
	$(BIN)/pytest $(ARGS)

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The ZIP's folder has the name that the plugin needs inside Moodle's local/.
moodle-plugin:
	mkdir -p $(DIST)
	rm -rf $(DIST)/lesbar
	cp -R integrations/moodle/local_lesbar $(DIST)/lesbar
	$(PYTHON) -m zipfile -c $(DIST)/local_lesbar.zip $(DIST)/lesbar
	rm -r $(DIST)/lesbar

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Lesbar needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Lesbar into .venv; the first time takes a minute or two."
	$(INSTALL) -e .
	@touch $@

.venv/.test: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[test]'
	@touch $@ .venv/.run

.venv/.lint: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[test,lint]'
	@touch $@ .venv/.test .venv/.run
