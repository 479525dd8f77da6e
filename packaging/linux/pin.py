#!/usr/bin/env python3
"""Rewrites packages.lock with the newest packages that conda-forge has for glibc 2.28."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

TOOLS = ["gcc_impl_linux-64", "sysroot_linux-64=2.28", "cmocka", "patchelf"]
ENGINE = ["libheif>=1.23", "libjxl", "libraw", "libarchive", "libdeflate", "libsqlite", "json-glib", "xxhash", "ffmpeg"]
APP = ["gtk4", "libadwaita", "adwaita-icon-theme", "font-ttf-dejavu-sans-mono"]
HEADERS = ["expat", "glib", "zlib"]
# Only libvips' modules need these, and the download has none of them.
UNUSED = {"ghostscript", "graphviz", "gtk3", "imagemagick", "openslide", "poppler", "poppler-data"}


def solve(*wanted: str) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        command = ["micromamba", "create", "--dry-run", "--yes", "--json", "--prefix", f"{folder}/unused"]
        command += ["--override-channels", "--channel", "conda-forge", *wanted]
        answer = subprocess.check_output(command, env=os.environ | {"CONDA_OVERRIDE_GLIBC": "2.28"})
    packages = json.loads(answer)["actions"]["LINK"]
    return {it["name"]: f"{it['subdir']}/{it['fn']}#{it['sha256']}" for it in packages}


def main() -> None:
    # Those modules would also hold the codecs back, so libvips is solved apart. The build checks every symbol.
    pins = solve("libvips") | solve(*TOOLS, *ENGINE, *APP, *HEADERS)
    lines = ["# Written by pin.py: conda-forge's PLATFORM/NAME-VERSION-BUILD, and its SHA-256."]
    lines += [pins[name] for name in sorted(pins.keys() - UNUSED)]
    Path(__file__).with_name("packages.lock").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
