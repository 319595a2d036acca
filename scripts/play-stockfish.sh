#!/usr/bin/env bash
# Installs the engine outside the checkout, and has it play Stockfish there: 100 games under
# python-chess and one through polyglot. Arguments go to play_games.py: try --help.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/scripts/tools.sh"

need_programs stockfish polyglot
need_python_chess

place=$(mktemp -d)
trap 'rm -rf "$place"' EXIT
GOBIN=$place go -C "$root" install ./cmd/uci
cat >"$place/engine" <<WRAPPER
#!/bin/sh
cd "$place" && exec ./uci
WRAPPER
chmod +x "$place/engine"
"$PYTHON" "$root/scripts/play_games.py" "$place/engine" "$@"
