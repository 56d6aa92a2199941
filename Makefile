# Playing needs Python 3.14 or later. The tests need the version in .python-version, because
# PettingZoo has no build for a later one.
TEST_VERSION := $(shell cat .python-version)
TEST_PYTHON ?= python$(TEST_VERSION)
PYTHON ?= $(shell $(TEST_PYTHON) -V >/dev/null 2>&1 && echo $(TEST_PYTHON) || echo python3)
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses logical --maxprocesses 4 --dist loadfile
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --editable

IS_SUPPORTED := -c 'import sys; sys.exit(sys.version_info < (3, 14))' 2>/dev/null
IS_TEST_VERSION := -V 2>/dev/null | grep -qF ' $(TEST_VERSION).'
HOW_TO_INSTALL := get it from python.org or with "uv python install $(TEST_VERSION)"

.PHONY: serve play test test-fast lint languages

serve play: .venv/installed
	@$(BIN)/wildfour $@ $(ARGS)

test: lint
	$(PYTEST) $(ARGS)

test-fast: .venv/installed-dev
	$(PYTEST) -m "not slow" $(ARGS)

lint: .venv/installed-dev node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

languages: .venv/installed-dev
	$(BIN)/python -m wildfour.language.build

# Each of these two replaces a .venv of an unsuitable Python version.
.venv/installed: pyproject.toml
	@$(BIN)/python $(IS_SUPPORTED) || { $(PYTHON) $(IS_SUPPORTED) && $(PYTHON) -m venv --clear .venv; } \
		|| { echo 'Wildfour needs Python 3.14 or later, with venv: $(HOW_TO_INSTALL).' >&2; exit 1; }
	@echo "Installing Wildfour into .venv. This happens once."
	@$(INSTALL) .
	@touch $@

.venv/installed-dev: pyproject.toml .python-version
	@$(BIN)/python $(IS_TEST_VERSION) || { $(TEST_PYTHON) $(IS_TEST_VERSION) && $(TEST_PYTHON) -m venv --clear .venv; } \
		|| { echo 'The tests need python$(TEST_VERSION), with venv: $(HOW_TO_INSTALL).' >&2; exit 1; }
	$(INSTALL) ".[dev]"
	@touch $@ .venv/installed

node_modules/installed: package.json
	npm install --silent --engine-strict --no-package-lock --no-audit --no-fund
	@touch $@
