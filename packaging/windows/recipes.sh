# shellcheck shell=bash disable=SC2034,SC2154 # The variables are shared with builders.sh.
# How each library in "sources" is built: with only what Mosaic uses of it.

declare -A linked_in=([libvips]=imagemagick [libjxl]=highway [librsvg]=rust-library [ffmpeg]=x264)

build_gettext() {
  optimise=1 subfolder=gettext-runtime/intl configure_autotools --enable-relocatable --enable-threads=windows
  # Its makefile waits for a header of the folder above, which no source includes.
  touch ../config.h
  run_make install
}

build_zlib() {
  make_dll z ../source/{adler32,compress,crc32,deflate,gz*,inf*,trees,uncompr,zutil}.c -DHAVE_UNISTD_H
  cp ../source/{zlib,zconf}.h "$prefix/include/"
  describe zlib -lz
}

build_libffi() {
  (cd ../source && autoreconf --install)
  configure_autotools --disable-docs --disable-multi-os-directory --disable-symvers
  run_make install
}

build_pcre2() {
  optimise=1 with_cmake -DBUILD_STATIC_LIBS=OFF -DPCRE2_BUILD_{PCRE2GREP,TESTS}=OFF
}

build_glib() {
  optimise=1 with_meson -Dtests=false -Dnls=enabled -Dglib_debug=disabled
  # Later builds look for these tools here, and must be able to run them.
  ln -sf /usr/bin/glib-compile-{resources,schemas} "$prefix/bin/"
}

build_cmocka() {
  optimise=1 with_cmake -DWITH_EXAMPLES=OFF
}

build_json_glib() {
  optimise=1 with_meson -Dtests=false -Dconformance=false -Dinstalled_tests=false
}

build_xxhash() {
  make_dll xxhash ../source/xxhash.c
  cp ../source/xxhash.h "$prefix/include/"
  describe libxxhash -lxxhash
}

build_libdeflate() {
  with_cmake -DLIBDEFLATE_BUILD_{STATIC_LIB,GZIP}=OFF
}

build_libjpeg_turbo() {
  configure_cmake -DENABLE_STATIC=OFF -DWITH_TURBOJPEG=OFF -DREQUIRE_SIMD=ON
  ninja -j "$jobs" jpeg
  cp libjpeg-62.dll "$prefix/bin/"
  cp libjpeg.dll.a "$prefix/lib/"
  cp jconfig.h ../source/{jerror,jmorecfg,jpeglib}.h "$prefix/include/"
  describe libjpeg -ljpeg
}

build_libpng() {
  with_cmake -DPNG_{STATIC,TESTS,TOOLS}=OFF
}

build_libwebp() {
  with_cmake -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,WEBPMUX,EXTRAS}=OFF
}

build_bzip2() {
  make_dll bz2 ../source/{blocksort,bzlib,compress,crctable,decompress,huffman,randtable}.c
  cp ../source/bzlib.h "$prefix/include/"
}

build_xz() {
  with_cmake -DXZ_{NLS,DOC,TOOL_XZ,TOOL_XZDEC,TOOL_LZMADEC,TOOL_LZMAINFO,TOOL_SCRIPTS}=OFF -DXZ_THREADS=no
}

build_zstd() {
  # Only ever read, but libtiff will not link without the compressor.
  optimise=1 make_dll zstd ../source/lib/{common,compress,decompress}/*.c -DZSTD_{DISABLE_ASM,NO_INLINE}
  cp ../source/lib/zstd{,_errors}.h "$prefix/include/"
  describe libzstd -lzstd
}

build_libtiff() {
  with_cmake -Dtiff-{tools,tests,contrib,docs}=OFF -D{cxx,jbig,lerc}=OFF
}

build_lcms2() {
  with_meson
}

build_libexif() {
  mkdir -p libexif
  echo '#include <stdint.h>' >libexif/_stdint.h
  echo '#define GETTEXT_PACKAGE "libexif-12"' >config.h
  optimise=1 make_dll exif -I. -I../source ../source/libexif/{.,apple,canon,fuji,olympus,pentax}/*.c
  install -D --mode 644 --target-directory "$prefix/include/libexif" ../source/libexif/*.h libexif/_stdint.h
  describe libexif -lexif
}

build_expat() {
  optimise=1 subfolder=expat with_cmake -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}=OFF
}

build_libarchive() {
  optimise=1 configure_cmake -DENABLE_{OPENSSL,LIBB2,LZ4,LIBXML2,EXPAT,PCREPOSIX,PCRE2POSIX,ICONV,ACL,XATTR}=OFF \
    -DENABLE_{TAR,CPIO,CAT,UNZIP,TEST,WERROR}=OFF
  ninja -j "$jobs" archive
  cp bin/libarchive*.dll "$prefix/bin/"
  cp libarchive/libarchive.dll.a "$prefix/lib/"
  cp ../source/libarchive/archive{,_entry}.h "$prefix/include/"
  describe libarchive -larchive
}

build_sqlite() {
  make -f ../source/main.mk TOP=../source BCC=gcc sqlite3.c
  optimise=1 make_dll sqlite3 sqlite3.c -DSQLITE_OMIT_LOAD_EXTENSION
  cp sqlite3.h "$prefix/include/"
  describe sqlite3 -lsqlite3
}

build_pixman() {
  with_meson -D{sse2,ssse3}=enabled
}

build_freetype() {
  optimise=1 with_meson -D{zlib=system,png=enabled,mmap=enabled}
}

build_fontconfig() {
  optimise=1 with_meson
}

build_cairo() {
  with_meson -D{fontconfig,freetype,png,zlib,glib,dwrite}=enabled
}

build_fribidi() {
  optimise=1 with_meson -D{docs,bin,tests}=false
}

# As one file it compiles in a fraction of the time.
build_harfbuzz() {
  # shellcheck disable=SC2046 # The flags are words.
  optimise=1 make_dll harfbuzz ../source/src/harfbuzz.cc -fno-{exceptions,rtti,threadsafe-statics} -Wa,-mbig-obj \
    -DHAVE_{FREETYPE,GLIB,GDI,FT_GET_VAR_BLEND_COORDINATES,FT_SET_VAR_BLEND_COORDINATES,FT_DONE_MM_VAR,FT_GET_TRANSFORM} \
    -DHB_NO_PRAGMA_GCC_DIAGNOSTIC_ERROR '-DHB_EXTERN=__declspec(dllexport) extern' \
    $(pkg-config --cflags --libs freetype2 glib-2.0) -lgdi32 -lstdc++
  install -D --mode 644 --target-directory "$prefix/include/harfbuzz" ../source/src/*.h
  describe harfbuzz -lharfbuzz "-I$prefix/include/harfbuzz"
}

build_pango() {
  optimise=1 with_meson -D{fontconfig,freetype,cairo}=enabled -Dbuild-{testsuite,examples}=false
}

build_libxml2() {
  optimise=1 with_cmake -DLIBXML2_WITH_{C14N,CATALOG,DEBUG,DOCB,FTP,HTML,HTTP,ICONV,LZMA,MODULES,PATTERN,PROGRAMS}=OFF \
    -DLIBXML2_WITH_{PYTHON,READER,REGEXPS,SCHEMAS,SCHEMATRON,TESTS,VALID,WRITER,XINCLUDE,XPATH,XPTR,ZLIB}=OFF
}

build_gdk_pixbuf() {
  optimise=1 with_meson -D{png,jpeg}=enabled -Dbuiltin_loaders=png,jpeg -Drelocatable=true \
    -D{man,tests,installed_tests,gio_sniffing}=false
}

# librsvg needs Rust's standard library, which Debian does not build for Windows.
build_rust_library() {
  local folder=$prefix/rust/lib/rustlib/$rust_target/lib
  optimise=1 RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zforce-unstable-if-unmarked with_cargo ../source/vendor rustc \
    --package std --crate-type rlib --manifest-path ../source/library/Cargo.toml --features panic-unwind,backtrace
  rm -rf "$folder"
  install -D --mode 644 --target-directory "$folder" "$rust_target"/release/deps/*.rlib
}

# Debian empties the crates that are only for Windows. This is the little that librsvg needs of them.
# shellcheck disable=SC2016 # The dollars are Rust's.
restore_windows_crates() {
  echo '#[macro_export] macro_rules! link { ($library:literal $abi:literal $($function:tt)*) => {
    extern $abi { pub $($function)*; } } }' >"$1/windows-targets/src/lib.rs"
  echo 'pub mod Win32 { pub mod Networking { pub mod WinSock {
    pub const AF_UNSPEC: u16 = 0; pub const AF_UNIX: u16 = 1; pub const AF_INET: u16 = 2; pub const AF_INET6: u16 = 23;
    pub const MSG_OOB: i32 = 1; pub const MSG_PEEK: i32 = 2; pub const MSG_DONTROUTE: i32 = 4; } } }' |
    tee "$1"/windows-sys*/src/lib.rs
  # librsvg asks GLib for the user's languages.
  sed -i 's/target_family = "windows"/any()/' "$1/locale_config/src/lib.rs"
  # The source package has its own checksum.
  sed -i -E 's/"files":\{[^}]*\}/"files":{}/' "$1"/*/.cargo-checksum.json
}

# Its own build would add programs, and spend long on optimising. The loader draws the app's icons.
build_librsvg() {
  local version major minor micro crates=../source/debian/missing-sources loaders=$prefix/lib/gdk-pixbuf-2.0/2.10.0/loaders
  version=$(source_version)
  IFS=. read -r major minor micro <<<"$version"
  restore_windows_crates $crates
  optimise=1 RUSTFLAGS="--sysroot $prefix/rust" with_cargo $crates rustc --manifest-path ../source/librsvg-c/Cargo.toml \
    --lib --crate-type staticlib --features capi,pixbuf
  install -D --mode 644 --target-directory "$prefix/include/librsvg" ../source/include/librsvg/*.h
  sed "s/@LIBRSVG_MAJOR_VERSION@/$major/; s/@LIBRSVG_MINOR_VERSION@/$minor/; s/@LIBRSVG_MICRO_VERSION@/$micro/
    s/@PACKAGE_VERSION@/$version/" ../source/include/librsvg/rsvg-version.h.in >"$prefix/include/librsvg/rsvg-version.h"
  sed s/@LIBRSVG_HAVE_PIXBUF@/1/ ../source/include/librsvg/rsvg-features.h.in >"$prefix/include/librsvg/rsvg-features.h"
  { echo EXPORTS && grep -h '^rsvg_' ../source/win32/*.symbols; } >exports.def
  # shellcheck disable=SC2046 # The flags are words.
  make_dll rsvg-2 exports.def "$rust_target/release/liblibrsvg_c.a" -Wl,--gc-sections \
    $(pkg-config --libs gdk-pixbuf-2.0 gio-2.0 cairo-gobject pangocairo libxml-2.0) -l{ws2_32,bcrypt,userenv,ntdll,synchronization}
  describe librsvg-2.0 -lrsvg-2 '' 'gio-2.0 gdk-pixbuf-2.0 cairo'
  mkdir -p "$loaders"
  touch config.h
  # shellcheck disable=SC2046 # The flags are words.
  "$target-gcc" -O1 -shared -o "$loaders/svg.dll" -I. -DGDK_PIXBUF_ENABLE_BACKEND ../source/gdk-pixbuf-loader/io-svg.c \
    $(pkg-config --cflags --libs librsvg-2.0 gmodule-2.0)
}

build_libde265() {
  with_cmake -DENABLE_{SDL,DECODER,ENCODER}=OFF
}

build_dav1d() {
  with_meson -Denable_{tools,tests}=false
}

build_libheif() {
  optimise=1 with_cmake -DWITH_{LIBDE265,DAV1D}=ON -DENABLE_PLUGIN_LOADING=OFF -DBUILD_DOCUMENTATION=OFF \
    -DWITH_{X265,X264,AOM_DECODER,AOM_ENCODER,OpenH264_DECODER,LIBSHARPYUV,EXAMPLES,GDK_PIXBUF,UNCOMPRESSED_CODEC}=OFF
}

build_brotli() {
  with_cmake -DBROTLI_DISABLE_TESTS=ON
}

build_highway() {
  configure_cmake -DBUILD_SHARED_LIBS=OFF -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
  ninja -j "$jobs" install
}

# Only the decoder, for AVX2 and for any processor.
build_libjxl() {
  CXXFLAGS='-DHWY_DISABLED_TARGETS=\(HWY_SSSE3\|HWY_SSE4\|HWY_AVX3\|HWY_AVX3_DL\|HWY_AVX3_ZEN4\|HWY_AVX3_SPR\)' \
    configure_cmake -DJPEGXL_FORCE_SYSTEM_{BROTLI,HWY,LCMS2}=ON \
    -DJPEGXL_ENABLE_{TOOLS,DOXYGEN,MANPAGES,BENCHMARK,EXAMPLES,JNI,SJPEG,OPENEXR,SKCMS,JPEGLI,TRANSCODE_JPEG}=OFF
  ninja -j "$jobs" jxl_dec jxl_threads jxl_cms
  cp lib/libjxl_{dec,threads,cms}.dll "$prefix/bin/"
  cp lib/libjxl_{dec,threads,cms}.dll.a "$prefix/lib/"
  cp -r lib/include/jxl ../source/lib/include/jxl "$prefix/include/"
  describe libjxl '-ljxl_dec -ljxl_cms'
  describe libjxl_threads -ljxl_threads
}

# The files that share a header are compiled as one, in a fraction of the time.
build_libraw() {
  local file header
  rm -f ./*.cpp
  for file in ../source/src/{.,*}/*.cpp; do
    header=$(grep -oP -m 1 'internal/\K(dcraw_defs|libraw_cxx_defs)' "$file" || basename "$file" .cpp)
    [[ $file == *_ph.cpp ]] || echo "#include \"$file\"" >>"$header.cpp"
  done
  make_dll raw_r ./*.cpp -w -I../source -DLIBRAW_NODLL -DUSE_{ZLIB,JPEG,JPEG8,LCMS2} -l{z,jpeg,lcms2,ws2_32,stdc++}
  install -D --mode 644 --target-directory "$prefix/include/libraw" ../source/libraw/*.h
  describe libraw_r -lraw_r "-I$prefix/include/libraw -DLIBRAW_NODLL"
}

# Only its core and the reader of BMP, which is all that Mosaic lets it see.
build_imagemagick() {
  configure_autotools --disable-{shared,openmp,docs,installed,deprecated,opencl} --enable-{static,zero-configuration} \
    --without-{modules,magick-plus-plus,perl,utilities,x,bzlib,zlib,zstd,djvu,dps,fftw,flif,fpx,fontconfig,freetype} \
    --without-{gdi32,heic,jbig,jpeg,jxl,lcms,lqr,lzma,openexr,openjp2,pango,png,raqm,raw,tiff,webp,wmf,xml}
  sed '/^  { "/{/RegisterBMPImage/!d}' ../source/magick/static.c >static.c
  # Debian's patch does not compile for Windows here. Mosaic gives it bytes, and never a path.
  sed -i '/^static inline char \*realpath_utf8/,/^#if/s/^#if.*/#if 1/' ../source/magick/utility-private.h
  local flags=(-DMAGICKCORE_{HDRI_ENABLE=0,QUANTUM_DEPTH=16} -D_LIB)
  basename --suffix .c ../source/coders/bmp.c ../source/magick/*.c | sed 's/$/.o/' |
    xargs make -j "$jobs" --file /dev/null VPATH=../source/magick:../source/coders CC="$target-gcc" \
      CFLAGS="-O1 -pipe -w -fpermissive -I. -I../source -DHAVE_CONFIG_H -D_MAGICKLIB_ ${flags[*]}"
  "$target-ar" rcs "$prefix/lib/libMagickCore.a" ./*.o
  install -D --mode 644 --target-directory "$prefix/include/magick" ../source/magick/*.h
  cp magick/*.h "$prefix/include/magick/"
  describe MagickCore '-lMagickCore -lgdi32 -lws2_32 -lurlmon' "${flags[*]}"
}

build_libvips() {
  with_meson -D{deprecated,examples,cplusplus,ppm,analyze,radiance}=false -Dmagick-features=load \
    -D{archive,exif,jpeg,lcms,magick,png,tiff,webp,zlib,rsvg,heif}=enabled
}

build_graphene() {
  with_meson -D{tests,installed_tests}=false
}

build_libepoxy() {
  optimise=1 with_meson -D{tests,x11}=false -D{glx,egl}=no
}

# Only the library, and none of its programs.
build_gtk() {
  sed -i "/^subdir('tools')/d; /^subdir('docs/d" ../source/meson.build
  optimise=1 with_meson -D{demos,build-examples,build-tests}=false -Dc_args="$(compiler_flags) -w -fpermissive" \
    -Dmedia-gstreamer=disabled
}

build_libadwaita() {
  optimise=1 with_meson -D{vapi,tests,examples}=false
}

build_adwaita_icons() {
  mkdir -p "$prefix/share/icons/Adwaita"
  cp -rL ../source/index.theme ../source/Adwaita/symbolic "$prefix/share/icons/Adwaita/"
}

build_x264() {
  ../source/configure --host="$target" --cross-prefix="$target-" --prefix="$prefix" --enable-static --bit-depth=8 \
    --chroma-format=420 --disable-{cli,opencl,interlaced} --extra-cflags="$(compiler_flags)"
  make -j "$jobs" install-lib-static
}

# What cameras and phones record, and the filters that src/sources/video.c and src/export/video-encoder.c name. As
# programs of the window subsystem they open no console.
build_ffmpeg() {
  ../source/configure --prefix="$prefix" --cross-prefix="$target-" --target-os=mingw32 --arch=x86_64 \
    --pkg-config=pkg-config --optflags="$(compiler_flags)" --extra-ldflags="-L$prefix/lib" --extra-ldexeflags=-mwindows \
    --disable-{everything,autodetect,static,doc,debug,network,avdevice,postproc,swresample,avx512,avx512icl} \
    --enable-{shared,gpl,w32threads,zlib,libx264,libdav1d} --enable-protocol=file,pipe,fd \
    --enable-demuxer=mov,matroska,avi,mpegts,mpegps,mpegvideo,h264,hevc,asf,flv,ogg,rawvideo \
    --enable-decoder=h264,hevc,libdav1d,vp8,vp9,mpeg1video,mpeg2video,mpeg4,h263,flv,msmpeg4v2,msmpeg4v3,wmv1,wmv2,wmv3 \
    --enable-decoder=vc1,theora,mjpeg,prores,dvvideo,rawvideo \
    --enable-parser=h264,hevc,av1,vp8,vp9,mpegvideo,mpeg4video,h263,vc1,vp3,mjpeg \
    --enable-encoder=libx264,png,rawvideo --enable-muxer=mp4,image2pipe,rawvideo --enable-bsf=extract_extradata \
    --enable-filter=select,scale,format,settb,showinfo,yadif,trim,setsar,setparams,transpose,hflip,vflip,rotate,crop
  make -j "$jobs" install-progs install-libs
}
