# Sourced by the other scripts: finds the tools that they need, and installs those that are missing.
# System packages come from apt or Homebrew. The rest go to a cache outside the checkout.
# shellcheck shell=bash

lint_version=2.12.2
python_chess_version=1.11.2
tool_cache=$HOME/.cache/swarmchess
export PATH=$PATH:/usr/games:/usr/local/go/bin

step() { printf '\n== %s\n' "$*" >&2; }
fail() { printf '%s\n' "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null; }

as_root() {
	if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

apt_install() {
	if [ -z "${apt_updated:-}" ]; then
		as_root apt-get update -qq || echo "apt-get update failed: trying the lists at hand" >&2
		apt_updated=yes
	fi
	as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

has_program() {
	case $1 in
	chromium) has chromium || has chromium-browser || has google-chrome || [ -d /Applications/Chromium.app ] || [ -d "/Applications/Google Chrome.app" ] ;;
	*) has "$1" ;;
	esac
}

# need_programs installs those of its arguments that are not on the PATH.
need_programs() {
	local program missing=() debian=()
	for program; do
		has_program "$program" && continue
		missing+=("$program")
		case $program in
		cc) debian+=(gcc libc6-dev) ;;
		node) debian+=(nodejs) ;;
		*) debian+=("$program") ;;
		esac
	done
	[ ${#missing[@]} -gt 0 ] || return 0
	step "Installing ${missing[*]}"
	if has apt-get; then
		apt_install "${debian[@]}" || true
	elif has brew; then
		for program in "${missing[@]}"; do
			case $program in
			cc) xcode-select --install ;;
			npm) brew install node ;;
			*) brew install "$program" ;;
			esac || true
		done
	fi
	for program in "${missing[@]}"; do
		has_program "$program" || fail "Could not install $program: put it on the PATH and run this again."
	done
}

conda_install() { has micromamba && micromamba create -q -y -p "$1" -c conda-forge "${@:2}" >&2; }

find_python_chess() {
	local python
	for python in "${PYTHON:-python3}" /usr/bin/python3 "$tool_cache/python-chess/bin/python"; do
		if "$python" -c 'import chess.engine' 2>/dev/null; then
			export PYTHON=$python
			return 0
		fi
	done
	return 1
}

# need_python_chess sets PYTHON to a Python that has python-chess.
need_python_chess() {
	local home=$tool_cache/python-chess
	find_python_chess && return
	step "Installing python-chess"
	rm -rf "$home"
	conda_install "$home" "chess=$python_chess_version" && find_python_chess && return
	if has apt-get; then
		apt_install python3-chess 2>/dev/null && find_python_chess && return
		apt_install python3-venv || true
	fi
	need_programs python3
	python3 -m venv --clear "$home" && "$home/bin/pip" install -q "chess==$python_chess_version" && find_python_chess && return
	fail "Could not install python-chess: run 'pip install chess', and name that Python in PYTHON."
}

# need_linter sets GOLANGCI_LINT, unless it is set. A prebuilt linter saves minutes.
need_linter() {
	local home=$tool_cache/golangci-lint-$lint_version
	[ -z "${GOLANGCI_LINT:-}" ] || return 0
	GOLANGCI_LINT=$home/bin/golangci-lint
	[ ! -x "$GOLANGCI_LINT" ] || return 0
	step "Installing golangci-lint $lint_version"
	# It cannot read code for a newer Go than built it, so the toolchain is this module's.
	conda_install "$home" "golangci-lint=$lint_version" ||
		GOBIN=$home/bin GOTOOLCHAIN=$(go env GOVERSION | cut -d' ' -f1) go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$lint_version"
}
