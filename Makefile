PYTHON ?= python3
BIN := .venv/bin

.PHONY: run ui test check bench clean

run: .venv/.installed  ## Answer a bundled example, with its proof
	$(BIN)/storykg ask data/storykg_examples/key.txt --explain

ui: .venv/.installed  ## Start the dashboard
	$(BIN)/storykg ui

test: .venv/.extras  ## Run the tests
	$(BIN)/pytest -n 2 --dist loadfile

check: .venv/.extras  ## Lint, check types and check the layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.peers  ## Time each feature beside its peers
	$(BIN)/python -m benchmarks.speed

clean:
	rm -rf .venv build dist

$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "storykg needs Python 3.11 or later")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -e .
	$(BIN)/python -m compileall -q kg tpr ui
	touch $@

.venv/.extras: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.[dev,baselines,cluster]'
	touch .venv/.installed $@

.venv/.peers: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.[bench,cluster]'
	touch .venv/.installed $@
