# shellcheck shell=bash
# The ways to build a library for Windows. Each runs in an empty folder beside ../source.

prefix=/opt/windows
target=x86_64-w64-mingw32ucrt
cross_file=$prefix/cross.ini
rust_target=x86_64-pc-windows-gnu
jobs=$(nproc)
# A recipe lowers this for code that touches no pixels, which then compiles much sooner.
optimise=2
export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig

# See cross.ini for the assembler's flag.
compiler_flags() {
  echo "-O$optimise -pipe -Wa,-muse-unaligned-vector-move -I$prefix/include"
}

with_meson() {
  meson setup --reconfigure . ../source --cross-file "$cross_file" --prefix $prefix --libdir lib \
    --wrap-mode nodownload -Ddebug=false -Doptimization=$optimise -Dauto_features=disabled \
    -Ddefault_library=shared "$@"
  ninja -j "$jobs"
  meson install --no-rebuild --quiet
}

configure_cmake() {
  cmake -G Ninja -S "../source/${subfolder:-}" -B . -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 \
    -DCMAKE_C_COMPILER=$target-gcc -DCMAKE_CXX_COMPILER=$target-g++ -DCMAKE_RC_COMPILER=$target-windres \
    -DCMAKE_FIND_ROOT_PATH=$prefix -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}=ONLY \
    -DCMAKE_INSTALL_PREFIX=$prefix -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_{C,CXX}_FLAGS_RELEASE="$(compiler_flags) -DNDEBUG" -DBUILD_SHARED_LIBS=ON -DBUILD_TESTING=OFF "$@"
}

with_cmake() {
  configure_cmake "$@"
  ninja -j "$jobs" install
}

configure_autotools() {
  "../source/${subfolder:-.}/configure" --config-cache --host $target --build x86_64-linux-gnu --prefix $prefix \
    --disable-dependency-tracking --enable-shared --disable-static CFLAGS="$(compiler_flags)" \
    CXXFLAGS="$(compiler_flags)" LDFLAGS=-L$prefix/lib "$@"
}

# Debian's patches touch the inputs of configure, which need not be made anew for that.
run_make() {
  make -j "$jobs" ACLOCAL=: AUTOCONF=: AUTOHEADER=: AUTOMAKE=: MAKEINFO=: "$@"
}

# with_cargo CRATES COMMAND ARGUMENT...: with no crates but those in the folder.
with_cargo() {
  # rustc knows these tools only by the names that they have in the older toolchain.
  ln -sf "/usr/bin/$target-dlltool" /usr/local/bin/x86_64-w64-mingw32-dlltool
  ln -sf "/usr/bin/$target-as" /usr/local/bin/x86_64-w64-mingw32-as
  PKG_CONFIG_ALLOW_CROSS=1 CARGO_PROFILE_RELEASE_OPT_LEVEL=$optimise RUSTFLAGS="$RUSTFLAGS --cap-lints allow" \
    cargo "${@:2}" --offline --release --target $rust_target --target-dir . \
    --config 'source.crates-io.replace-with="pinned"' --config "source.pinned.directory=\"$(realpath "$1")\""
}

# make_dll NAME ARGUMENT...: for a library of a few files, whose own build would take longer than they do.
make_dll() {
  # shellcheck disable=SC2046 # The flags are words.
  $target-gcc $(compiler_flags) -shared -o "$prefix/bin/lib$1.dll" -Wl,--out-implib,"$prefix/lib/lib$1.dll.a" \
    -L$prefix/lib "${@:2}"
}

source_version() {
  dpkg-parsechangelog --file ../source/debian/changelog --show-field Version |
    sed -E 's/^[0-9]+://; s/.*really//; s/\.?[^0-9.].*//'
}

# describe PACKAGE LIBRARIES [COMPILER_FLAGS [REQUIREMENTS]]: writes a file for pkg-config.
describe() {
  printf '%s\n' "Name: $1" "Description: $1" "Version: $(source_version)" "Libs: -L$prefix/lib $2" \
    "Cflags: -I$prefix/include ${3:-}" "Requires: ${4:-}" >"$prefix/lib/pkgconfig/$1.pc"
}
