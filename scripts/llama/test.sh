#!/bin/sh
# Gets llama.cpp, Ollama and a very small model, keeps them in the user's cache folder, and runs check.py with them.
set -eu
cd "$(dirname "$0")/../.."

MODEL=HuggingFaceTB/SmolLM2-135M-Instruct
cache=${XDG_CACHE_HOME:-$HOME/.cache}/lectern/llama
gguf=$cache/${MODEL#*/}.gguf
PATH=$PATH:$cache/llama-server/bin:$cache/ollama/bin
mkdir -p "$cache"

# Fetches a program, unless it is there, as this conda-forge package.
need() {
  command -v "$1" >/dev/null && return
  if ! command -v micromamba >/dev/null; then
    echo "Put $1 on PATH, or micromamba, which will fetch it from conda-forge." >&2
    exit 1
  fi
  micromamba create --yes --quiet --prefix "$cache/$1" --channel conda-forge "$2=*=cpu*"
}
need llama-server llama.cpp
need ollama ollama

if [ ! -f "$gguf" ]; then
  scratch=$cache/conversion
  python3 -m venv --clear "$scratch"
  "$scratch/bin/pip" install --quiet --disable-pip-version-check --requirement scripts/llama/requirements.txt
  echo "Downloading $MODEL"
  for file in config.json tokenizer.json tokenizer_config.json model.safetensors; do
    curl --fail --location --silent --show-error --retry 3 --output "$scratch/$file" \
      "https://huggingface.co/$MODEL/resolve/main/$file"
  done
  # Moved into place last, so that an interrupted run leaves no half of a model behind.
  "$scratch/bin/python" scripts/llama/to_gguf.py "$scratch" "$scratch/model.gguf"
  mv "$scratch/model.gguf" "$gguf"
  rm -r "$scratch"
fi

# With `--examples`, the build shares its dependencies with the tests' (see the Makefile).
cargo build --locked --workspace --bin lectern --examples
target=$(cargo metadata --no-deps --format-version 1 | sed 's/.*"target_directory":"\([^"]*\)".*/\1/')
exec python3 scripts/llama/check.py "$target/debug/lectern" "$gguf"
