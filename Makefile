PYTHON ?= python3
VENV ?= .venv
DOCWEIR = $(VENV)/bin/docweir
BASE ?= $(shell git rev-parse -q --verify origin/main >/dev/null && echo origin/main || echo main)
FORMAT ?= text
EXTRAS = $(addprefix $(VENV)/.installed-,diagrams docbook pdf)

.PHONY: all lint watch fix upstream downstream pdf docbook serve check test code-check docs manual bench vscode clean help

all: $(VENV)/.installed ## Lint, then build every variant into _build/html/<variant>/
	$(DOCWEIR) build

lint: $(VENV)/.installed ## Check every variant of the guide
	$(DOCWEIR) lint

watch: $(VENV)/.installed ## Check the guide, and again after each save
	$(DOCWEIR) lint --watch

fix: $(VENV)/.installed ## Apply the safe fixes, and report what remains
	$(DOCWEIR) lint --fix

upstream: $(VENV)/.installed ## Lint and build the upstream variant
	$(DOCWEIR) build --variant upstream

downstream: $(VENV)/.installed ## Lint and build the two product variants
	$(DOCWEIR) build --variant self-managed --variant cloud-service

pdf: $(VENV)/.installed-pdf ## Lint, then make PDFs in _build/pdf/<variant>/
	$(DOCWEIR) build --format pdf

docbook: $(VENV)/.installed-docbook ## Export the AsciiDoc books to _build/docbook/<variant>/
	$(DOCWEIR) build --format docbook

serve: $(VENV)/.installed ## Preview all variants, rebuilt on every save
	$(DOCWEIR) serve

check: $(VENV)/.installed ## Run the pull request check against BASE (default: main)
	$(DOCWEIR) lint --since "$(BASE)" --format $(FORMAT)
	$(DOCWEIR) diff --since "$(BASE)" $(if $(GITHUB_STEP_SUMMARY),--format markdown >> "$(GITHUB_STEP_SUMMARY)")
	mkdir -p _build
	$(DOCWEIR) diff --since "$(BASE)" --format html > _build/diff.html
	$(DOCWEIR) build

test: $(EXTRAS) $(VENV)/.installed-test ## Run docweir's own tests
	$(VENV)/bin/pytest -n auto --dist worksteal $(PYTEST_FLAGS)

code-check: $(EXTRAS) $(VENV)/.installed-test $(VENV)/.installed-check ## Run ruff, mypy and import-linter
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports

docs: $(VENV)/.installed ## Write docs/rules.md from the rules
	$(DOCWEIR) rules --markdown > docs/rules.md

manual: $(VENV)/.installed ## Lint docweir's own manual, and build it into _build/manual/
	$(DOCWEIR) lint --config docs/docweir.toml --fail-on suggestion
	$(DOCWEIR) build --config docs/docweir.toml --out _build/manual

bench: $(VENV)/.installed-pdf ## Time docweir and its peers: ASCIIDOC=DIR RST=DIR STYLE=DIR ANTORA=DIR
	$(VENV)/bin/python -m bench $(if $(ASCIIDOC),--asciidoc "$(ASCIIDOC)") \
	  $(if $(RST),--rst "$(RST)") $(if $(STYLE),--style "$(STYLE)") \
	  $(foreach folder,$(ANTORA),--antora "$(folder)") $(BENCH_FLAGS)

vscode: ## Package the VS Code extension as _build/docweir.vsix; it needs npm
	mkdir -p _build
	cd editors/vscode && npm install --no-package-lock --no-audit --no-fund --ignore-scripts
	cd editors/vscode && npx vsce package --allow-missing-repository --skip-license \
	  --out ../../_build/docweir.vsix

clean: ## Remove the output and the cache
	rm -rf _build .docweir-cache

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-11s %s\n", $$1, $$2 }' Makefile

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "docweir needs Python 3.11 or later: set PYTHON")'
	test -x $(VENV)/bin/pip || $(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --editable .
	$(VENV)/bin/python -m compileall -q tooling
	touch $@

$(VENV)/.installed-%: $(VENV)/.installed
	$(VENV)/bin/pip install --quiet --editable '.[$*]'
	touch $@
