# shellcheck shell=bash
# The Debian 13 system in which the Windows downloads are built and tried. Source it, as root.

# shellcheck source=packaging/chroot.sh
source "$(dirname "${BASH_SOURCE[0]}")/../chroot.sh"

windows_system=$release_cache/windows

make_windows_system() {
  make_system trixie "$windows_system" g{cc,++}-mingw-w64-ucrt64 gcc libc6-dev nasm rustc cargo \
    meson cmake make pkgconf autoconf automake libtool libltdl-dev gettext gperf tcl sassc python3-packaging \
    dpkg-dev curl ca-certificates libglib2.0-{dev-,}bin libxml2-utils librsvg2-bin icoutils \
    libjs-leaflet fonts-dejavu-core nsis rsync zip unzip wine wine64
}

# in_windows_system [NAME=VALUE...] COMMAND...
# Wine stays quiet, asks for no add-ons and leaves the desktop's menus alone.
in_windows_system() {
  in_system "$windows_system" XDG_RUNTIME_DIR=/tmp WINEDEBUG=-all \
    WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe= "$@"
}
