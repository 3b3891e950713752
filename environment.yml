# `make` creates this environment in .venv/ where there is a conda. By hand, in a clone: conda env create
name: countwise
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - pip
  # conda-forge has built few of the libraries for this Python, so pip installs all that pyproject.toml lists.
  - pip:
      - --editable .[dev]
