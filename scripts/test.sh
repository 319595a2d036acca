#!/usr/bin/env bash
# Runs every check, after installing what the checks need. Arguments go to `go test`, in place of ./...
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/tools.sh

has go || fail "Go is missing: see https://go.dev/dl/"
need_programs cc stockfish polyglot pgn-extract chromium node npm # the race detector needs a C compiler
need_python_chess
need_linter

step gofmt
unformatted=$(find . -name node_modules -prune -o -name '*.go' -exec "$(go env GOROOT)/bin/gofmt" -l {} +)
[ -z "$unformatted" ] || fail "Run gofmt -w on:"$'\n'"$unformatted"

step go mod tidy
go mod tidy -diff

step go vet
go vet ./...

step golangci-lint
"$GOLANGCI_LINT" run ./...

if [ -f internal/web/package.json ]; then
	step The browser code
	(cd internal/web && npm ci --no-audit --no-fund && npm run check)
fi

step go test # vet has run above
export RAPID_SEED=${RAPID_SEED:-1} # the same cases each time; 0 draws new ones
CGO_ENABLED=1 go test -race -vet=off -timeout 20m "${@:-./...}"

step All checks passed
