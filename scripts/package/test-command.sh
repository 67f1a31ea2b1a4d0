#!/usr/bin/env bash
# Runs the main job with an installed `lectern`, on any system, in a folder and a data folder of its own.
#
#   scripts/package/test-command.sh /full/path/to/lectern
set -euo pipefail
lectern=$1

work=$(mktemp -d)
trap 'cd / && rm -rf "$work"' EXIT
cd "$work"
export LECTERN_HOME=data LECTERN_PASSPHRASE='for this test only'

# Runs the command with the other arguments, and fails unless it prints $1.
expect() {
  local printed
  printed=$("$lectern" "${@:2}")
  [[ $printed == *"$1"* ]] || {
    printf 'lectern %s\nshould print: %s\nand printed: %s\n' "${*:2}" "$1" "$printed" >&2
    exit 1
  }
}

mkdir -p labs/src labs/tests
echo 'def accept(ballot, promised): return ballot >= promised' >labs/src/paxos.py
echo 'assert accept(2, 1)' >labs/tests/test_paxos.py
echo '!tests/' >rules
awk 'BEGIN { for (n = 1; n <= 2000; n++) print "Round " n " has a leader." }' >labs/notes.md

expect '"state":"pulled"' repo add ./labs --json
expect '"alias":"labs"' repo filter labs --rules rules --json
expect '"path":"tests/test_paxos.py","included":false' repo files labs --json
expect '--- Start of file: labs/src/paxos.py ---' prompt 'Explain @git:labs:src/paxos.py'
expect '"status":"partial"' prompt 'Sum up @git:labs:notes.md' --budget 2000 --json
expect 'src/paxos.py' search labs 'ballot promised'
expect 'ssh-ed25519 ' key generate laptop
expect '"alias":"labs"' repo remove labs --json
echo "$("$lectern" --version) at $lectern ran the main job."
