PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: run test test-all lint fuzz bench clean

run: $(READY)
	$(BIN)/gridproof check examples/tile-mover-9x9.toml
	$(BIN)/gridproof check examples/box-path-9x9.toml

# Many tests start the command, which is slow where Python is told not to cache its bytecode.
test: $(READY)
	$(BIN)/python -m compileall -q encoders
	$(BIN)/pytest -q -n auto -m "not slow"

test-all: test
	$(BIN)/pytest -q -n auto -m slow

lint: $(READY) node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome check
	npx tsc

fuzz: $(READY)
	$(BIN)/pip install --quiet atheris
	$(BIN)/python -m tests.fuzz.mutants
	$(BIN)/python -m tests.fuzz.differential 30
	$(BIN)/python -m tests.fuzz.expressions 20
	$(BIN)/python -m tests.fuzz.readers 5

bench: $(READY)
	$(BIN)/python -m benchmarks.flagship
	mkdir -p build
	$(BIN)/gridproof bench -o build/suite.jsonl --table markdown --plots build
	$(BIN)/python -m benchmarks.hardness build/hardness.jsonl build/hardness.png

clean:
	rm -rf .venv build node_modules

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

node_modules: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	touch $@
