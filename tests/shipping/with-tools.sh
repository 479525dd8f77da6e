#!/bin/bash
# with-tools.sh 'TOOL…' COMMAND…: runs the command with a scratch home folder, or skips it if a tool is missing.
set -euo pipefail

for tool in $1; do
  if ! command -v "$tool" >/dev/null; then
    echo "Skipped: $tool is not installed."
    exit 77
  fi
done

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
env -u LANGUAGE -u XDG_CACHE_HOME -u XDG_CONFIG_HOME -u XDG_DATA_HOME HOME="$scratch" LC_ALL=C.UTF-8 "${@:2}"
