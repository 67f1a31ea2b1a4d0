#!/usr/bin/env bash
# Makes the .dmg on macOS, or the installer on Windows (in Git Bash), with Tauri's bundler and tauri.conf.json.
# Run it from the project's root.
#
# Windows gets an install for all users: one for a single user would go to %LOCALAPPDATA%\Lectern, the data folder.
#
#   scripts/package/installer.sh PROGRAMS_FOLDER OUTPUT_FOLDER
set -euo pipefail
programs=$1 output=$2

case $(uname -s) in
  Darwin) kind=dmg suffix='' ;;
  *) kind=nsis suffix=.exe ;;
esac

# The bundler takes the command under a name that ends in its target. These settings cannot go in tauri.conf.json,
# or the app would not compile until that file was there.
cp "$programs/lectern$suffix" "$programs/lectern-$(rustc --print host-tuple)$suffix"
scripts/package/notices.sh >"$programs/NOTICES"
cat >"$programs/bundle.json" <<EOF
{
  "bundle": {
    "externalBin": ["$programs/lectern"],
    "resources": { "../LICENSE": "LICENSE", "$programs/NOTICES": "NOTICES" }
  }
}
EOF

rm -rf "$programs/bundle"
npx --yes @tauri-apps/cli@2.13.1 bundle --ci --no-binary-patching --bundles $kind --config "$programs/bundle.json"
cp "$programs/bundle/$kind"/*"${suffix:-.dmg}" "$output"
