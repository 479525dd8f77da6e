# shellcheck shell=bash
# What the builds of all downloads share. Its functions run in the top folder.

# shellcheck disable=SC2034 # For those that source it.
release_cache=${XDG_CACHE_HOME:-$HOME/.cache}/mosaic-release

release_version() {
  sed -n "s/^  version: '\(.*\)',/\1/p" meson.build
}

# Sets MOSAIC_MODELS to the folder that has it, or ends the script.
need_face_model() {
  MOSAIC_MODELS=$(scripts/fetch-model)
  export MOSAIC_MODELS
  scripts/fetch-model --check >/dev/null && return
  echo "A release needs the face model." >&2
  exit 1
}
