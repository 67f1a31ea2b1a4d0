# shellcheck shell=bash disable=SC2034 # Read by the scripts beside it, from the project's root.

# Cargo's own answer, wherever it is configured to be, with forward slashes on Windows too.
target=$(cargo metadata --locked --no-deps --format-version 1 |
  node --print 'JSON.parse(fs.readFileSync(0)).target_directory.split(path.sep).join(path.posix.sep)')
programs=$target/release
packages=$target/package
