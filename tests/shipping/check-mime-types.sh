#!/bin/bash
# check-mime-types.sh DEFINITIONS MOSAIC: the desktop knows our files by name, and the binary ones by content too.
set -euo pipefail
mosaic=$(realpath "$2")
export XDG_DATA_HOME=$HOME/share
install -D "$1" "$XDG_DATA_HOME/mime/packages/mosaic.xml"
update-mime-database "$XDG_DATA_HOME/mime"
cd "$HOME"

expect() {
  gio info --attributes standard::content-type "$1" | grep -x ".*content-type: application/x-mosaic-$2" ||
    { echo "$1 is not known as a $2." && exit 1; }
}

echo '{}' >poster.mosaic
expect poster.mosaic project

vips black photo.png 64 64
"$mosaic" library build photo.png -o photos.mil
cp photos.mil photos
expect photos.mil library
expect photos library

"$mosaic" shape export hexagon -o cell.mcs
cp cell.mcs cell
expect cell.mcs shape
expect cell shape
