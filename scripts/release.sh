#!/usr/bin/env bash
# Builds the release archives and their checksums.
set -euo pipefail
usage='Usage: scripts/release.sh VERSION [OS/ARCH...]

Builds for Linux, macOS and Windows on amd64 and arm64, or for the targets given, such as linux/amd64.
OUT names the directory (default: dist/VERSION in the checkout), and PROGRAMS a part of "uci lichessbot swarmlab".'

case ${1:-} in
-h | --help) echo "$usage"; exit 0 ;;
esac
version=${1:-}
version=${version#v}
[[ $version =~ ^[0-9]+\.[0-9]+\.[0-9]+([-+][0-9A-Za-z.+-]+)?$ ]] || { printf 'Want a version such as 1.0.0.\n%s\n' "$usage" >&2; exit 2; }
shift
[ $# -gt 0 ] || set -- {linux,darwin,windows}/{amd64,arm64}

root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/scripts/tools.sh"
for target; do
	go tool dist list | grep -Fx -- "$target" >/dev/null || { echo "Go knows no target $target: want OS/ARCH, such as linux/amd64." >&2; exit 2; }
	[[ $target != windows/* ]] || need_programs zip
done
out=${OUT:-$root/dist/$version}
[ -z "$(ls -A "$out" 2>/dev/null)" ] || fail "$out is not empty: remove it, or name another directory in OUT."
mkdir -p "$out"
out=$(cd "$out" && pwd)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cd "$root"

# build PROGRAM DIR puts the program in DIR under the product's name, with the licences of what it links.
build() {
	local name module dir
	case $1 in
	uci) name=swarmchess ;;
	swarmlab) name=swarmlab ;;
	*) name=swarmchess-$1 ;;
	esac
	go build -trimpath -ldflags "-s -w -X $(go list -m)/internal/version.release=$version" -o "$2/$name$(go env GOEXE)" "./cmd/$1"
	go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' "./cmd/$1" | sort -u | while read -r module dir; do
		[ -n "$module" ] || continue
		mkdir -p "$2/licenses/$module"
		find "$dir" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'notice*' -o -iname 'copying*' \) -exec install -m 644 {} "$2/licenses/$module" \;
	done
}

mkdir "$stage/archives"
for target; do
	export GOOS=${target%/*} GOARCH=${target#*/} CGO_ENABLED=0
	name=swarmchess-$version-${GOOS/darwin/macos}-$GOARCH
	step "$name"
	mkdir "$stage/$name"
	for program in ${PROGRAMS:-uci lichessbot swarmlab}; do
		build "$program" "$stage/$name"
	done
	for item in README.md CONTRIBUTING.md LICENSE docs deploy; do
		[ ! -e "$item" ] || cp -R "$item" "$stage/$name"
	done
	if [ "$GOOS" = windows ]; then
		(cd "$stage" && zip -qr "archives/$name.zip" "$name")
	else
		tar -C "$stage" -czf "$stage/archives/$name.tar.gz" "$name"
	fi
done

cd "$stage/archives"
if has sha256sum; then sha256sum swarmchess-*; else shasum -a 256 swarmchess-*; fi >SHA256SUMS
mv ./* "$out"
step "Written to $out"
cat "$out/SHA256SUMS"
