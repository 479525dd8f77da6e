#!/bin/bash
# check-completion.sh SHELL SCRIPT: asks the shell what it offers at the end of a few command lines.
set -euo pipefail
shell=$1 script=$(realpath "$2")
cd "$HOME"
touch portrait.jpg

offers_of_bash() {
  # shellcheck source=/dev/null
  source "$script"
  local with_files=yes
  # shellcheck disable=SC2317 # The completion calls it.
  compopt() { with_files=; }
  read -ra COMP_WORDS <<<"$1"
  COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
  _mosaic mosaic "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  if ((${#COMPREPLY[@]})); then echo "${COMPREPLY[*]}"; elif [[ $with_files ]]; then compgen -f "${COMP_WORDS[-1]}"; fi
}

# zsh completes only on a terminal. There, Tab finishes the word and Return runs a `mosaic` that notes its last one.
offers_of_zsh() {
  mkdir -p functions
  cp "$script" functions/
  # shellcheck disable=SC2016
  echo 'fpath=(~/functions $fpath); autoload compinit; compinit -u; mosaic() { print -r -- ${@[-1]} >offer; exit; }' >.zshrc
  # shellcheck disable=SC2016
  TERM=xterm zsh -fc 'zmodload zsh/zpty; zpty terminal zsh -d -i; zpty -w terminal "$1"; zpty -r terminal >/dev/null' \
    zsh "$1"$'\t'
  cat offer
}

offers_of_fish() {
  # shellcheck disable=SC2016
  fish --no-config -c 'source $argv[1]; complete -C $argv[2]' "$script" "$1" | cut -f 1
}

expect() {
  local offers
  offers=$("offers_of_$shell" "$1")
  if [[ $offers != "$2" ]]; then
    echo "After '$1', $shell offers '$offers' and not '$2'."
    exit 1
  fi
}

expect 'mosaic gen' generate
expect 'mosaic libr' library
expect 'mosaic library bu' build
expect 'mosaic generate port' portrait.jpg
expect 'mosaic generate a.jpg --library port' portrait.jpg
expect 'mosaic generate a.jpg --use-a' --use-all
expect 'mosaic generate a.jpg --metric cied' ciede2000
expect 'mosaic library build photos --crop att' attention
expect 'mosaic library build photos -o port' portrait.jpg
