# Each target first sets up what it needs, inside the checkout. docs/publishing.md has the details.

PYTHON ?= python3
VENV ?= .venv
PORT ?= 8000
CHAPTER ?=

PY := $(VENV)/bin/python
PYTHON_READY := $(VENV)/.installed
NODE_READY := node_modules/.package-lock.json

# Many containers set this, and each of the tests' kernels and builds would then compile every library again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help setup serve site pdf check test lint types notebooks bench

help:
	@echo "make serve      build both editions and serve them on 127.0.0.1 (PORT=$(PORT))"
	@echo "make check      lint, types and the quick tests, for use between commits"
	@echo "make test       lint, types, the site, unit tests, nbval and site checks"
	@echo "make site       build _build/site from the stored outputs"
	@echo "make pdf        build the site with each edition as one PDF (needs Chromium)"
	@echo "make notebooks  regenerate and execute the notebooks (CHAPTER=03 for one)"
	@echo "make bench      run the benchmark"

setup: $(PYTHON_READY) $(NODE_READY)

$(PYTHON_READY): requirements.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed, as in: make PYTHON=python3.13 setup")'
	test -x $(PY) || $(PYTHON) -m venv $(VENV)
	$(PY) -m pip install --quiet --disable-pip-version-check --no-compile --no-deps -r requirements.txt
	$(PY) -m pip install --quiet --disable-pip-version-check --no-build-isolation --no-deps -e .
	touch $@

$(NODE_READY): package-lock.json
	npm ci --ignore-scripts --loglevel=error
	touch $@

serve: site
	$(PY) -m tools.site.serve _build/site --port $(PORT)

site: setup
	$(PY) -m tools.site

pdf: setup
	$(PY) -m tools.site --pdf

lint: $(PYTHON_READY)
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .

types: $(PYTHON_READY)
	$(PY) -m mypy

# One BLAS thread for each worker; and no test may touch the user's progress or Jupyter data.
check test: export OPENBLAS_NUM_THREADS := 1
check test: export MLCOURSE_PROGRESS := 0
check test: export JUPYTER_DATA_DIR := $(CURDIR)/_build/jupyter
# On Linux, keep the memory of a freed array for the next one. The simulations make millions.
check test: export GLIBC_TUNABLES := glibc.malloc.mmap_threshold=33554432:glibc.malloc.trim_threshold=268435456

# Everything but the site, the notebooks' execution and the simulations.
check: lint types
	$(PY) -m pytest -q -n 2 --dist loadgroup --doctest-modules mlcourse tests --ignore tests/site \
		$(addprefix --ignore-glob=*/test_,claims.py coverage.py false_alarms.py mutants.py)

test: setup lint
	$(MAKE) --no-print-directory -j2 types site
	$(PY) -m pytest -n 2 --dist loadgroup -rsfE --doctest-modules --nbval --nbval-current-env mlcourse tests book/en book/zh

notebooks: $(PYTHON_READY)
	$(PY) -m tools.notebooks $(CHAPTER)

bench: $(PYTHON_READY)
	$(PY) -m benchmarks
