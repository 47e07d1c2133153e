PYTHON ?= python3
DATA ?= data
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo test test-engines lint benchmarks

demo: $(INSTALLED)
	$(BIN)/hoisql ask --db sample --run "có bao nhiêu khách hàng ở Đà Nẵng"
	$(BIN)/hoisql ask --db sample --run "What are the names and prices of the 3 most expensive products?"

test: $(INSTALLED)
	$(BIN)/pytest

test-engines: $(INSTALLED) .engines/mysql-server .engines/trino-server
	TEST_MYSQL_PREFIX=$(CURDIR)/.engines/mysql-server \
	TEST_TRINO_PREFIX=$(CURDIR)/.engines/trino-server \
		$(BIN)/pytest -k "mysql or trino"

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmarks: $(INSTALLED)
	for name in values schema examples repair choosing catalog editor scale; do \
		$(BIN)/python -m benchmarks.$$name --data $(DATA) || exit; \
	done

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint constraints.txt --editable ".[dev]"
	touch $@

.engines/%:
	micromamba create --yes --prefix ./$@ --channel conda-forge $*
