#!/usr/bin/env bash
# Checks the .deb that `make package` made, unpacks it into a temporary folder, and runs the main job with both of
# its programs from there. It needs no root, and installs nothing.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=scripts/package/folders.sh
. scripts/package/folders.sh

root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT

lintian --allow-root --fail-on error,warning "$packages"/*.deb
dpkg-deb --extract "$packages"/*.deb "$root"
desktop-file-validate "$root"/usr/share/applications/*.desktop

scripts/package/test-command.sh "$root/usr/bin/lectern"

JOURNEY_PROFILE=release JOURNEY_PROGRAMS=$root/usr/bin npm run journeys -- first-question both-programs
