PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed
# Apart, because Great Expectations loads pyspark wherever it finds it, at a cost to every build.
WAREHOUSES := $(VENV)/warehouses

export DO_NOT_TRACK := 1

.PHONY: build test test-slow test-postgres test-spark lint clean
.PHONY: bench bench-kernel bench-suite bench-decisions bench-targeting
.PHONY: study-coverage study-regret study-emulation study-false-lift
.PHONY: study-policy study-exploration study-targeting

build: $(INSTALLED)  ## Build the simulated demo into ad_effects.duckdb and report.html
	$(BIN)/dbt build --profiles-dir .
	$(BIN)/ad-effects report ad_effects.duckdb --title "Simulated demo"

test: $(INSTALLED)  ## Run the tests
	$(BIN)/pytest -n 2 --dist loadfile

test-slow: $(INSTALLED)  ## Install the package into a clean environment, kill builds, and open the report in Chromium
	$(BIN)/pytest -m slow

test-postgres test-spark: test-%: $(WAREHOUSES)/.installed  ## Start that engine, and compare its tables with DuckDB's
	$(WAREHOUSES)/bin/pytest tests/engines -m $*

bench: $(INSTALLED)  ## Speed and posterior of the fit, against the textbook PyMC model
	$(BIN)/python benchmarks/fit_speed.py

bench-kernel: $(INSTALLED)  ## Time the likelihood against a bare loop over its exponentials
	$(BIN)/python benchmarks/kernel_speed.py

study-coverage: $(INSTALLED)  ## How often the fit's intervals hold the truth
	$(BIN)/python benchmarks/fit_recovery.py

study-regret: $(INSTALLED)  ## How much of the possible gain the recommendations get
	$(BIN)/python benchmarks/fit_recovery.py --regret

study-emulation: $(INSTALLED)  ## A large campaign's emulated draws against exact ones
	$(BIN)/python benchmarks/emulation.py

study-false-lift: $(INSTALLED)  ## The fit's errors under retargeting and other confounding
	$(BIN)/python benchmarks/false_lift.py

bench-suite: $(INSTALLED)  ## Time whole builds of many shapes, or of those in SHAPES
	$(BIN)/python benchmarks/suite.py $(SHAPES)

bench-targeting: $(INSTALLED)  ## Time 20M exposures and 50 segments against statsmodels
	$(BIN)/python benchmarks/targeting_speed.py

study-targeting: $(INSTALLED)  ## Measure the targeting half's coverage and false positives
	$(BIN)/python benchmarks/targeting_study.py

bench-decisions: $(INSTALLED)  ## Time next creatives, plans and the API for a million users
	$(BIN)/python benchmarks/decisions.py

study-policy: $(INSTALLED)  ## Check the reported policy gain against simulated truth
	$(BIN)/python benchmarks/policy_gain.py

study-exploration: $(INSTALLED)  ## Compare exploring with greedy in a loop of fit, serve and refit
	$(BIN)/python benchmarks/closed_loop.py

lint: $(INSTALLED)  ## Check style and types
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	AD_EFFECTS_DATABASE=:memory: $(BIN)/sqlfluff lint models

clean:  ## Remove what the build made
	rm -rf target logs ad_effects.duckdb ad_effects.duckdb.wal report.html
	find src -name "*.nb[ci]" -delete

$(INSTALLED): pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

$(WAREHOUSES)/.installed: pyproject.toml
	test -x $(WAREHOUSES)/bin/pip || $(PYTHON) -m venv $(WAREHOUSES)
	$(WAREHOUSES)/bin/python -m pip install --quiet --editable '.[postgres,spark]' pytest hypothesis
	touch $@
