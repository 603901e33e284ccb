# Each target sets up what it needs, in virtual environments under .venv/.
PYTHON ?= python3
# ON makes warnings errors in the build that is tested, which saves `lint` a build of its own.
WERROR ?= OFF

DEMO := .venv/demo
DEV := .venv/dev
# With its tools first on the PATH, as if the environment were activated.
IN_DEV := PATH="$(CURDIR)/$(DEV)/bin:$$PATH"

# Folders are listed too, so that removing a file also reinstalls.
SOURCES := CMakeLists.txt pyproject.toml $(shell find cmake cpp data python -name __pycache__ -prune -o -print)
CPP_FILES := $(shell find cpp tests examples bench -name '*.[ch]' -o -name '*.[ch]pp') js/host.cpp
# Takes each tool from the PATH, or else installs it with micromamba.
WITH := sh tools/with-tools.sh

.PHONY: demo js test test-js test-slow test-platforms sanitize sanitize-slow lint lint-js lint-slow \
  bench format format-js clean

demo: $(DEMO)/installed
	$(DEMO)/bin/razz simulate tight loose random --hands 10M --seed 1

js:
	WERROR=$(WERROR) $(WITH) node cmake emcmake esbuild tsc -- sh js/tools/build.sh

test: $(DEV)/installed
	$(IN_DEV) pytest -n auto

test-js: js $(DEV)/installed
	$(IN_DEV) $(WITH) node npm esbuild tsc -- pytest tests/js

sanitize: $(DEV)/tools
	$(IN_DEV) sh tools/sanitize.sh

sanitize-slow: $(DEV)/tools
	$(IN_DEV) sh tools/sanitize-suite.sh

# A file's tests share their builds, so each file stays on one worker.
test-slow: $(DEV)/installed test-js
	$(IN_DEV) pytest -n auto --dist loadfile --durations 15 tests/slow

test-platforms: $(DEV)/installed
	$(IN_DEV) pytest -n auto --dist loadfile --durations 15 tests/platforms

# SAVE=FILE keeps the ratios, and COMPARE=FILE fails if one has fallen below those kept.
bench: $(DEV)/installed
	$(IN_DEV) pytest -q bench --benchmark-quiet \
	  $(if $(SAVE),--save-ratios='$(SAVE)') $(if $(COMPARE),--compare-ratios='$(COMPARE)')

lint: $(DEV)/installed
	$(IN_DEV) ruff check
	$(IN_DEV) ruff format --check
	$(IN_DEV) mypy
	$(IN_DEV) python -m mypy.stubtest --allowlist tests/stub-allowlist.txt razz._core
	@$(IN_DEV) clang-format --dry-run --Werror $(CPP_FILES)
	$(IN_DEV) sh tools/lint-cpp.sh

lint-js:
	$(WITH) node tsc biome actionlint -- sh -ec \
	  'node js/tools/abi.js; tsc -p js --noEmit; tsc -p js/page; biome ci --error-on-warnings; actionlint'

lint-slow: $(DEV)/installed
	$(IN_DEV) sh tools/lint-cpp.sh --analyse

format: $(DEV)/tools
	$(IN_DEV) ruff check --fix-only
	$(IN_DEV) ruff format
	@$(IN_DEV) clang-format -i $(CPP_FILES)

format-js:
	$(WITH) biome -- biome check --write

clean:
	rm -rf .venv build dist js/dist js/site js/generated js/src/abi.ts

$(DEMO)/installed: $(SOURCES)
	$(PYTHON) -m venv $(DEMO)
	@echo 'Compiling; this takes about two minutes.'
	$(DEMO)/bin/python -m pip install --quiet .
	touch $@

$(DEV)/tools: requirements-dev.txt requirements-test.txt
	$(PYTHON) -m venv $(DEV)
	$(DEV)/bin/python -m pip install --quiet --no-compile -r requirements-dev.txt
	touch $@

# The build folder is kept, so that a change recompiles only what it touches.
$(DEV)/installed: $(DEV)/tools $(SOURCES)
	$(IN_DEV) python -m pip install --quiet --no-build-isolation --config-settings=build-dir=build/dev \
	  --config-settings=cmake.define.RAZZ_WERROR=$(WERROR) .
	touch $@
