#!/bin/bash
# check-languages.sh PO_FOLDER MOSAIC: in each language's locale the program speaks it, and writes the same files.
set -euo pipefail
po=$1 mosaic=$(realpath "$2")
cd "$HOME"

mapfile -t languages < <(grep -v -e '^#' -e '^$' "$po/LINGUAS")
if ((${#languages[@]} == 0)); then
  echo "Skipped: po/LINGUAS lists no language."
  exit 77
fi

make_mosaic() {
  "$mosaic" generate sample.jpg --library sample-photos --columns 12 --gap 2.5 --width 240 --quiet \
    -o mosaic.png --map mosaic.tsv --project mosaic.mosaic
  cat mosaic.{png,tsv,mosaic} >"$1"
}

"$mosaic" sample --quiet .
make_mosaic plain
english=$("$mosaic" sample --help | sed -n 2p)

for language in "${languages[@]}"; do
  # The language's home country is the first that has its name, as in de_DE, or else any.
  sources=(/usr/share/i18n/locales/"${language}_${language^^}"* /usr/share/i18n/locales/"$language"_*)
  [[ -f ${sources[0]} ]] || sources=("${sources[@]:1}")
  localedef --inputfile "${sources[0]}" --charmap UTF-8 "$HOME/$language.UTF-8"
  translated=$(msggrep --msgid -F -e "$english" "$po/$language.po" | msgexec cat | tail -n 1)
  (
    export LOCPATH=$HOME LC_ALL=$language.UTF-8
    help=$("$mosaic" sample --help | tr '\n' ' ')
    if [[ $help != *"$translated"* || $help == *"$english"* ]]; then
      echo "In $language, the help lacks '$translated': $help"
      exit 1
    fi
    summary=$("$mosaic" generate sample.jpg --library sample-photos --print A2 --dry-run -o poster.pdf 2>&1)
    if [[ $summary != *"59$(locale decimal_point)4"* ]]; then
      echo "In $language, A2's length has the wrong decimal mark: $summary"
      exit 1
    fi
    make_mosaic "$language"
  ) 2> >(grep -v 'warning: setlocale' >&2)
  cmp plain "$language"
done
