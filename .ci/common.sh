# What the steps share. Each starts in the top folder.
# shellcheck shell=bash
set -euo pipefail

# Files of the project that match the patterns, whether committed yet or not.
project_files() {
  git ls-files --cached --others --exclude-standard -- "$@"
}

# Into build-ci/python.
install_python_tools() {
  [[ -x build-ci/python/bin/pip ]] || /usr/bin/python3 -m venv build-ci/python
  build-ci/python/bin/pip install --quiet --requirement .ci/requirements.txt
}

# The build that is tested and analysed: every feature, and CUDA where there is a compiler for it.
# Precompiled headers would hide a missing include, and clang-tidy cannot read GCC's.
configure_full_build() {
  local cuda=enabled
  if ! command -v nvcc >/dev/null; then
    echo "Not checked: the CUDA build (there is no nvcc)"
    cuda=disabled
  fi
  scripts/configure build-ci/full -Dwerror=true -Ddebug=false -Db_pch=false -Dauto_features=enabled -Dcuda=$cuda
}

# make_empty_gpu_code FOLDER: for -Dgpu_kernels in a build that runs no GPU. That code is only data to the C compiler.
make_empty_gpu_code() {
  [[ ! -d $1 ]] || return 0
  mkdir -p "$1"
  touch "$1"/{kernels,bound}.fatbin
  echo '#define MOSAIC_CUDA_MAJOR 13' >"$1/toolkit.h"
}

# conda_forge FOLDER WHAT PACKAGE…: installs the packages in the folder, or ends the step aloud without micromamba.
conda_forge() {
  if ! command -v micromamba >/dev/null; then
    echo "Not checked: $2 (there is no micromamba)"
    exit 0
  fi
  [[ -f $1/requested && $(<"$1/requested") == "${*:3}" ]] && return
  rm -rf "$1"
  micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:3}"
  echo "${*:3}" >"$1/requested"
}

# The names of the tests in the build folder $1.
tests_of() {
  meson test -C "$1" --no-rebuild --list | sed 's|.* / ||'
}

# Runs scripts/test in the build folder $1 with the remaining arguments, and keeps its log to be counted.
run_tests() {
  local status=0
  MOSAIC_BUILD=$1 scripts/test "${@:2}" || status=$?
  [[ -z ${CI_LOGS:-} ]] || cat "$1/meson-logs/testlog.json" >>"$CI_LOGS/$(basename "$0").json"
  return $status
}
