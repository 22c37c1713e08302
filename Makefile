# Everything is installed inside the checkout: .venv for Python, js/node_modules for the front end.
PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PIP = $(BIN)/python -m pip
# The tests start Python many times, and each start would compile every library again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play quick test test-python checks check-python check-js compile test-hosts test-oldest site bundle watch notebooks rating docs animation

play: .venv/.play
	$(BIN)/gin-widget $(ARGS)

quick: compile
	$(BIN)/pytest -n 2 --dist worksteal --ignore tests/browser -m "not slow"

test:
	$(MAKE) --jobs=2 --no-print-directory test-python checks

test-python: compile js/node_modules/.installed
	$(BIN)/python -m tests.browser.install
	$(BIN)/pytest -n 2 --dist loadfile

# By mypy's turn the tests have begun, so it takes only the time that they spend waiting.
checks: check-js
	nice -n 19 $(MAKE) --no-print-directory check-python

check-python: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

check-js: .venv/.test js/node_modules/.installed
	cd js && npm run --silent check

# Otherwise each kernel that the tests start would compile Expert for itself, until one finished.
compile: .venv/.test
	$(BIN)/python -c "import gin_widget; gin_widget.wait_for_compiler()"

test-hosts: site .venv/.test
	$(PIP) install --quiet --editable ".[hosts]"
	$(BIN)/pytest tests/hosts

# In an environment of its own. uv, unlike pip, can pick the lowest version of each dependency.
test-oldest: .venv/.test js/node_modules/.installed
	$(PIP) install --quiet uv
	$(BIN)/uv venv --quiet --clear --seed --python $(BIN)/python .venv/oldest
	$(BIN)/uv pip compile --quiet --resolution lowest-direct --no-deps --extra fast --extra rl --extra train pyproject.toml --output-file .venv/oldest/bounds.txt
	$(BIN)/uv pip install --quiet --python .venv/oldest --constraint .venv/oldest/bounds.txt --editable ".[fast,rl,train,dev,docs]"
	.venv/oldest/$(notdir $(BIN))/pytest -n 2 --dist loadfile --ignore tests/browser
	cd tests/browser && ../../.venv/oldest/$(notdir $(BIN))/pytest -n 2 --dist loadfile test_whole_matches.py test_records.py test_lessons.py

site: .venv/.play
	$(PIP) install --quiet --editable ".[site]"
	$(BIN)/gin-widget site notebooks --output dist/site

bundle: .venv/.test js/node_modules/.installed
	cd js && npm run --silent build

watch: .venv/.test js/node_modules/.installed
	cd js && npm run --silent watch

notebooks: .venv/.test
	$(BIN)/python -m tests.project.refresh_notebooks

docs: .venv/.docs
	$(BIN)/python -m tools.api_reference
	$(BIN)/sphinx-build --quiet --fail-on-warning --fresh-env --conf-dir docs --doctree-dir dist/doctrees . dist/docs
	@echo "Open dist/docs/index.html in a browser."

animation: .venv/.test
	$(BIN)/python -m tests.browser.install
	$(BIN)/python -m tools.animation

rating: .venv/.test
	$(BIN)/python -m gin_widget.training.rating.fit $(ARGS)

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Python 3.11 or later is needed. Name one, as in: make play PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | .venv/pyvenv.cfg
	$(PIP) install --quiet --editable ".[fast]"
	touch $@

.venv/.docs: pyproject.toml | .venv/pyvenv.cfg
	$(PIP) install --quiet --editable ".[docs]"
	touch $@

.venv/.test: pyproject.toml | .venv/pyvenv.cfg
	$(PIP) install --quiet --editable ".[fast,rl,train,dev,site,docs]"
	touch $@ .venv/.play .venv/.docs

js/node_modules/.installed: js/package.json
	cd js && npm install
	touch $@
