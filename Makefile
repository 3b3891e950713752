# Each target first sets up .venv/ if it has to. `make CONDA=` takes the venv route even where there is a conda.
PYTHON ?= python3
CONDA ?= $(firstword $(foreach tool,micromamba mamba conda,$(if $(shell command -v $(tool)),$(tool))))
RUN := .venv/bin/python -m
PYTEST := $(RUN) pytest -q --numprocesses auto --maxprocesses 4 --dist worksteal
READY := .venv/.installed

# A data folder that several checkouts share is used when it is there.
ifneq ($(wildcard ../shared/data),)
COUNTWISE_DATA ?= $(CURDIR)/../shared/data
export COUNTWISE_DATA
endif

.PHONY: report pdf lab data test test-slow lint bench setup

report: $(READY)  # run every notebook and write build/report.pdf
	$(RUN) countwise report

pdf: $(READY)  # export the stored outputs; run nothing
	$(RUN) countwise report --stored

# Kernels start in notebooks/, so they need full paths. In a container everyone is root.
lab: $(READY)
	PATH="$(CURDIR)/.venv/bin:$$PATH" \
	COUNTWISE_DATA="$$(.venv/bin/python -c 'from countwise import datasets; print(datasets.data_folder())')" \
		$(RUN) jupyterlab $(if $(filter 0,$(shell id -u)),--allow-root) notebooks/00_summary.ipynb

data: $(READY)  # FULL=1 fetches all of Hansards
	$(RUN) countwise data $(if $(filter 1,$(FULL)),--all)

# numba checks no bounds unless told to, and code compiled with the checks needs a cache of its own.
test: $(READY)
	NUMBA_BOUNDSCHECK=1 NUMBA_CACHE_DIR="$(CURDIR)/build/numba-checked" $(PYTEST)

test-slow: $(READY)  # the browser and installation tests; they need chromium and a conda on PATH, and a package index
	$(PYTEST) -m slow --dist loadgroup

lint: $(READY)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy

bench: $(READY)  # AREAS="lm maxent" picks areas; FULL=1 adds the largest inputs
	$(RUN) benchmarks $(AREAS)

setup: $(READY)

# $(call require,PYTHON,ADVICE) stops with one line unless that Python is new enough.
VERSION := $(shell cat .python-version)
require = $(if $(shell $(1) -c 'import sys; print("yes" * (sys.version_info >= tuple(map(int, "$(VERSION)".split(".")))))' 2>/dev/null),,\
	$(error countwise needs Python $(VERSION) or later, which $(1) is not; $(2)))
INSTALL := $(RUN) pip install --quiet --disable-pip-version-check --editable '.[dev]'

$(READY): pyproject.toml environment.yml
ifneq ($(wildcard .venv/bin/pip),)
	$(call require,.venv/bin/python,delete .venv/ and run make again)
	$(INSTALL)
else ifeq ($(CONDA),)
	$(call require,$(PYTHON),name one as in `make PYTHON=python$(VERSION)`)
	$(PYTHON) -m venv .venv
	$(INSTALL)
else
	CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true $(CONDA) env create --quiet --prefix "$(CURDIR)/.venv" --file environment.yml
endif
	touch $@
