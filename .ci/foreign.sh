# Compiles our own code for a system whose libraries are not at hand, with warnings as errors. This machine's headers
# stand in for theirs, and nothing is linked or run. Source it after setting `folder`.
# shellcheck shell=bash
headers=${folder:?}/headers
rm -rf "$folder"
mkdir -p "$headers"

# The libraries' headers without the C library's, which must not be found.
dpkg-query --listfiles lib{archive,brotli,deflate,exif,heif,jpeg62-turbo,jxl,lcms2,raw,sqlite3,tiff,vips,webp,xxhash}-dev \
  zlib1g-dev | grep -oP '^/usr/include/(?!x86_64-linux-gnu$)(x86_64-linux-gnu/)?[^/]+$' | sort -u |
  xargs ln --symbolic --target-directory "$headers"
cat >"$headers/libintl.h" <<'END'
#define FORMAT(n) __attribute__((format_arg(n)))
char *gettext(const char *) FORMAT(1);
char *dgettext(const char *, const char *) FORMAT(2);
char *ngettext(const char *, const char *, unsigned long) FORMAT(1) FORMAT(2);
char *dngettext(const char *, const char *, const char *, unsigned long) FORMAT(2) FORMAT(3);
char *textdomain(const char *);
char *bindtextdomain(const char *, const char *);
char *bind_textdomain_codeset(const char *, const char *);
#undef FORMAT
END

# compile_all SYSTEM FLAGS [MESON OPTION…]: with $folder/cross.ini, and those further flags for the compiler.
compile_all() {
  scripts/configure "$folder/build" --cross-file "$folder/cross.ini" -Dwerror=true -Ddebug=false -Doptimization=0 \
    -Dauto_features=enabled -Dtests=disabled -Db_pch=false -Db_colorout=never "${@:3}"
  ninja -C "$folder/build" -t targets all | sed -n 's/^\(.*\.h\): CUSTOM_COMMAND.*/\1/p' |
    xargs ninja -C "$folder/build" --quiet
  ninja -C "$folder/build" -t commands | grep -E ' -c (\.\./)+(src|ui)/' |
    sed -E "s, -MD .* -c , $2 -fsyntax-only ,; s, -(I|isystem) ?/usr/include(/x86_64-linux-gnu)? , ,g; s/ -m(fpmath=sse|sse2?)//g" >"$folder/checks"
  env --chdir "$folder/build" xargs --arg-file ../checks --delimiter '\n' --max-args 1 --max-procs "$(nproc)" sh -c
  echo "$(wc -l <"$folder/checks") files compile for $1."
}

# tidy_system_file FILE FLAG…: clang-tidy on a file that the step "tidy" cannot read.
tidy_system_file() {
  local glib
  read -ra glib < <(pkg-config --cflags-only-I glib-2.0 | sed 's/-I/-isystem/g')
  clang-tidy --quiet "$1" -- -std=gnu11 -Isrc -Iinclude "${@:2}" "${glib[@]}"
}
