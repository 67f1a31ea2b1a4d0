#!/usr/bin/env bash
# Packages the release build for this system, and prints the package's path. It compiles nothing.
#
#   cargo build --locked --release --workspace && scripts/package/build.sh
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=scripts/package/folders.sh
. scripts/package/folders.sh

for program in lectern lectern-desktop; do
  [ -x "$programs/$program" ] || {
    echo "$programs/$program is not built. Run: make package" >&2
    exit 1
  }
done

rm -rf "$packages"
mkdir -p "$packages"
case $(uname -s) in
  Linux) scripts/package/deb.sh "$programs" "$packages" >&2 ;;
  *) scripts/package/installer.sh "$programs" "$packages" >&2 ;;
esac
printf '%s\n' "$packages"/*
