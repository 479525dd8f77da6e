#!/bin/bash
# check-man-page.sh PAGE [MOSAIC]: the page is sound roff, and has each option that `mosaic generate` lists.
set -euo pipefail

# The pages carry a version in place of a date.
faults=$(mandoc -T lint -W warning "$1" | grep -v 'missing date' || true)
if [[ $faults ]]; then
  echo "$faults"
  exit 1
fi

(($# > 1)) || exit 0
page=$(mandoc -T utf8 "$1" | sed 's/.\x08//g')
options=$("$2" generate --help | grep -oE -- '--[a-z-]+')
for option in $options; do
  if [[ $page != *"$option"* ]]; then
    echo "The page lacks $option."
    exit 1
  fi
done
