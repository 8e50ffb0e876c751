# Every target installs what it needs into .cache or node_modules.
GOLANGCI_VERSION := v2.15.0
GOLANGCI := .cache/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
PYTHON_TOOLS := .cache/python-tools/installed
PYTHON_BIN := $(dir $(PYTHON_TOOLS))bin
MYPY := $(PYTHON_BIN)/mypy --strict --cache-dir .cache/mypy
NODE_MODULES := node_modules/.package-lock.json
CLOUDFLARE_MODULES := web/cloudflare/node_modules/.package-lock.json
EVERYWHERE_MODULES := conformance/everywhere/node_modules/.package-lock.json
BENCH_MODULES := conformance/bench/node_modules/.package-lock.json
DOCUSAURUS := conformance/docs/docusaurus/node_modules/.package-lock.json
MKDOCS := .cache/mkdocs/installed

# FOREBAY_CORPUS names a folder of other projects' test data, and switches on the tests that read it.
ifneq ($(FOREBAY_CORPUS),)
override FOREBAY_CORPUS := $(abspath $(FOREBAY_CORPUS))
export FOREBAY_CORPUS
TAGS := corpus
endif

export GOFLAGS += -trimpath

.PHONY: build programs site worker package generate run deploy test fuzz lint lint-python bench \
	conformance conformance-pinot conformance-druid conformance-spark conformance-clickhouse conformance-hbase \
	conformance-docs conformance-everywhere

build: programs site worker package

# gRPC's tracing pages use reflection, for which the linker would keep every method: a larger and slower start.
programs:
	CGO_ENABLED=0 go build -tags grpcnotrace -o bin/ ./cmd/...

site: $(NODE_MODULES)
	go run ./web/build

worker package:
	go run ./web/build $@

generate: $(NODE_MODULES)
	go generate ./...

run: programs site
	bin/forebay serve $(if $(LISTEN),--listen $(LISTEN))

# DEPLOY_FLAGS go to wrangler, as in make deploy DEPLOY_FLAGS=--dry-run.
deploy: site worker $(CLOUDFLARE_MODULES)
	web/cloudflare/node_modules/.bin/wrangler deploy $(DEPLOY_FLAGS)

test: build $(CLOUDFLARE_MODULES)
	command -v curl > /dev/null || scripts/install-packages curl
	go test -tags '$(TAGS)' ./...
	bin/forebay test examples
	bin/forebay embed docs
	scripts/with-chromium npm test

# make fuzz FUZZTIME=5m TARGETS=hbase runs the targets whose PACKAGE/NAME matches a regular expression.
FUZZTIME := 30s
fuzz:
	scripts/fuzz $(FUZZTIME) '$(value TARGETS)'

lint: lint-python $(GOLANGCI) $(NODE_MODULES)
	go mod tidy -diff
	$(GOLANGCI) run ./...
	GOOS=js GOARCH=wasm $(GOLANGCI) run ./wasm/...
	npm run lint
	npm run typecheck

# The parts of a Spark job, and whole jobs as users get them.
lint-python: $(PYTHON_TOOLS)
	$(PYTHON_BIN)/ruff check core
	$(PYTHON_BIN)/ruff format --check core/dpl/sparkjob/python core/clickhouse/job/python
	$(MYPY) core/dpl/sparkjob/python core/clickhouse/job/python core/dpl/testdata/jobs

# Each engine runs only while its own tests do. One package at a time, since Pinot's cases all name their table t.
CONFORMANCE := go test -tags 'conformance $(TAGS)' -count 1 -p 1 -timeout 60m

conformance: conformance-pinot conformance-druid conformance-spark conformance-clickhouse conformance-hbase \
	conformance-docs conformance-everywhere

conformance-pinot: $(BENCH_MODULES)
	go run ./conformance/pinot/with-cluster $(CONFORMANCE) $$(go list -tags conformance ./... | grep -Ev '/conformance/(clickhouse|druid|hbase|spark)')

conformance-clickhouse conformance-druid conformance-hbase conformance-spark: conformance-%: programs $(BENCH_MODULES)
	$(CONFORMANCE) ./conformance/$*/...

conformance-docs: build $(DOCUSAURUS) $(MKDOCS)
	scripts/with-chromium node --test conformance/docs/generators.test.js

conformance-everywhere: build $(CLOUDFLARE_MODULES) $(EVERYWHERE_MODULES)
	scripts/with-chromium node --test --test-concurrency=1 conformance/everywhere/*.test.js

# make bench ROWS=cli/sql runs the rows whose names match a regular expression.
bench: build $(CLOUDFLARE_MODULES) $(BENCH_MODULES)
	scripts/with-chromium go run ./conformance/bench -rows '$(value ROWS)' $(BENCH_FLAGS)

# The root's own script builds the npm package, which few targets need.
$(NODE_MODULES) $(CLOUDFLARE_MODULES) $(EVERYWHERE_MODULES): %node_modules/.package-lock.json: %package-lock.json
	cd ./$* && npm ci --ignore-scripts --no-audit --no-fund

$(BENCH_MODULES) $(DOCUSAURUS): %node_modules/.package-lock.json: %package-lock.json
	cd $* && npm ci --no-audit --no-fund

$(MKDOCS): conformance/docs/mkdocs/requirements.txt
	python3 -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check -r $<
	touch $@

$(PYTHON_TOOLS): scripts/python-tools.txt
	python3 -m venv --clear $(@D)
	$(PYTHON_BIN)/pip install --quiet --disable-pip-version-check --no-deps -r $<
	touch $@

$(GOLANGCI):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)
