#!/usr/bin/env bash
# Install the real servers that the tests marked real_server use: Ollama and llama.cpp's llama-server.
# Each gets a prefix of its own, because Ollama crashes on loading a model when the two share their libraries.
set -euo pipefail

tools="${UNSWAYED_TOOLS:-$(cd "$(dirname "$0")/.." && pwd)/.tools}"

install() {
  local package="$1" program="$2" prefix="$tools/$1"
  if [[ -x "$prefix/bin/$program" ]]; then
    echo "$program is already in $prefix"
    return
  fi
  if ! command -v micromamba >/dev/null; then
    echo "Installing $package needs micromamba: https://mamba.readthedocs.io" >&2
    exit 2
  fi
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$package=*=cpu*"
  echo "Installed $program in $prefix"
}

install ollama ollama
install llama.cpp llama-server
