# shellcheck shell=bash disable=SC2154 # The caller sets the variables.
# Fetches and unpacks the pinned sources. It needs $mirror, and the folder $downloads.

# download POOL_PATH SHA256
download() {
  local file=$downloads/${1##*/} address=$mirror/pool/main/$1
  [[ -f $file ]] && sha256sum --check --status <<<"$2  $file" && return
  if ! curl --fail --silent --show-error --location --retry 3 --output "$file.part" "$address"; then
    cat >&2 <<END
Cannot fetch $address.
Debian drops a version from its mirrors once a newer one replaces it. Either set MOSAIC_SOURCE_MIRROR to Debian's
snapshot archive at the date of the last change to packaging/windows/sources, or put the newer .dsc file's name and
checksum there; "apt-cache showsrc" tells both.
END
    return 1
  fi
  if ! sha256sum --check --status <<<"$2  $file.part"; then
    echo "$1 is not the file that was pinned: its checksum differs. Try another mirror, in MOSAIC_SOURCE_MIRROR." >&2
    return 1
  fi
  mv "$file.part" "$file"
}

# unpack POOL_PATH SHA256 FOLDER
unpack() {
  local sum file
  download "$1" "$2"
  while read -r sum _ file; do
    download "${1%/*}/$file" "$sum"
  done < <(grep -E '^ [0-9a-f]{64} [0-9]+ ' "$downloads/${1##*/}")
  dpkg-source --no-check --no-copy --extract "$downloads/${1##*/}" "$3"
}
