PYTHON ?= python3
CORES ?= 2
BIN := .venv/bin

.PHONY: demo test test-slurm lint format

demo: .venv/installed
	$(BIN)/veilcheck run config.yaml --cores $(CORES)

# The tests start a thousand processes, and without stored bytecode each would compile the package.
test: .venv/installed-dev
	$(BIN)/python -m compileall -q src
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses $(CORES) --dist loadgroup

# It needs root and Debian's SLURM packages. Its jobs have no internet, so the demo's models are fetched first.
test-slurm: .venv/installed-dev
	$(BIN)/veilcheck fetch config.yaml
	.ci/with-slurm $(BIN)/python -m pytest tests/workflow/test_slurm.py

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/snakefmt --check Snakefile rules

format: .venv/installed-dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	$(BIN)/snakefmt Snakefile rules

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml envs/constraints.txt | $(BIN)/pip
	$(BIN)/python -m pip install --constraint envs/constraints.txt --editable .
	touch $@

.venv/installed-dev: pyproject.toml envs/constraints.txt | $(BIN)/pip
	$(BIN)/python -m pip install --constraint envs/constraints.txt --editable '.[dev]'
	touch $@ .venv/installed
