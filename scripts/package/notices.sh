#!/usr/bin/env bash
# Prints the licences of the crates and npm packages that Lectern is built from, with those of the C libraries and fonts
# that they carry. A text that several share stands once. Run it from the project's root, after a build.
set -euo pipefail

texts=$(mktemp -d)
trap 'rm -rf "$texts"' EXIT

# Each of these prints a line for a package: its folder, a tab, and its name, version and licence.
crates() {
  cargo metadata --locked --format-version 1 --filter-platform "$(rustc --print host-tuple)" | node --print '
    JSON.parse(fs.readFileSync(0)).packages.filter((it) => it.source)
      .map((it) => path.dirname(it.manifest_path) + "\t" + [it.name, it.version, it.license].join(" ")).join("\n")'
}
modules() {
  npm query .prod | node --print '
    JSON.parse(fs.readFileSync(0)).filter((it) => it.location)
      .map((it) => it.path + "\t" + [it.name, it.version, it.license].join(" ")).join("\n")'
}

{ crates && modules; } >"$texts/packages"
echo 'Lectern is built from these packages. Their licences follow.'
echo
cut -f 2 "$texts/packages"

while IFS=$'\t' read -r folder package; do
  find "$folder" -maxdepth 3 -path "$folder/node_modules" -prune -o -type f \
    \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -iname 'copyright*' \) \
    ! -name '*.rs' ! -name '*.*js' ! -name '*.ts' ! -name '*.map' -print | while read -r file; do
    sum=$(cksum <"$file" | tr ' ' -)
    cp "$file" "$texts/$sum.text"
    echo "$package" >>"$texts/$sum.users"
  done
done <"$texts/packages"

for text in "$texts"/*.text; do
  printf '\n%s\n' '========================================'
  uniq "${text%.text}.users"
  printf '%s\n\n' '----------------------------------------'
  cat "$text"
done
