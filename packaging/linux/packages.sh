# shellcheck shell=bash
# The libraries and the compiler that packages.lock pins. Source it in the top folder.

source packaging/release.sh

linux_cache=$release_cache/linux
conda=$linux_cache/conda

install_packages() {
  cmp --silent packaging/linux/packages.lock "$conda/packages.lock" && return
  rm -rf "$conda" "$linux_cache/build"
  mkdir -p "$linux_cache"
  sed -e '1c @EXPLICIT' -e 's|^|https://conda.anaconda.org/conda-forge/|' packaging/linux/packages.lock \
    >"$linux_cache/addresses.txt"
  micromamba create --yes --quiet --no-rc --root-prefix "$linux_cache/mamba" --prefix "$conda" \
    --file "$linux_cache/addresses.txt"
  # The lock leaves out these modules' libraries.
  rm "$conda"/lib/vips-modules-*/vips-{jxl,magick,openslide,poppler}.so
  cp packaging/linux/packages.lock "$conda/"
}

# From here on, meson sees nothing of this system's compiler or libraries.
use_packages() {
  export CC=$conda/bin/x86_64-conda-linux-gnu-gcc
  export PKG_CONFIG_LIBDIR=$conda/lib/pkgconfig:$conda/share/pkgconfig
  unset PKG_CONFIG_PATH CFLAGS CPPFLAGS LDFLAGS
}
