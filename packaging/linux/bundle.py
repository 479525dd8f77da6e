#!/usr/bin/env python3
"""bundle.py CONDA TOP: adds what the programs in TOP/bin need from the conda environment, with its licences."""

import re
import subprocess
import sys
from pathlib import Path

import licences
from conda import Environment

GLIBC = re.compile(r"(ld-linux-x86-64|lib(c|dl|m|mvec|pthread|resolv|rt|util))\.so\.\d")
PROGRAMS = ["bin/ffmpeg", "bin/ffprobe"]
DATA = [
    "share/glib-2.0/schemas/org.gtk.gtk4.*.xml",
    "share/icons/Adwaita/index.theme",
    "share/icons/Adwaita/s[cy]*/*/*.svg",
    "share/icons/hicolor/index.theme",
]
TRANSLATED = ["glib20", "libadwaita"]


def needs(binary: Path) -> list[str]:
    dynamic_section = subprocess.check_output(["readelf", "--dynamic", binary], text=True, env={"LC_ALL": "C"})
    names = re.findall(r"\(NEEDED\).*\[(.*)\]", dynamic_section)
    return [name for name in names if not GLIBC.fullmatch(name)]


def add_binary(conda: Environment, path: str, top: Path) -> None:
    if (top / path).exists():
        return
    conda.copy(path, top / path)
    subprocess.run([conda.folder / "bin/x86_64-conda-linux-gnu-strip", "--strip-unneeded", top / path], check=True)
    add_libraries(conda, top / path, top)


def add_libraries(conda: Environment, binary: Path, top: Path) -> None:
    for name in needs(binary):
        folder = "lib/pulseaudio" if name.startswith("libpulsecommon") else "lib"
        add_binary(conda, f"{folder}/{name}", top)


def add_data(conda: Environment, top: Path) -> None:
    languages = [folder.name for folder in (top / "share/locale").iterdir()]
    translations = [f"share/locale/{language}/LC_MESSAGES/{name}.mo" for language in languages for name in TRANSLATED]
    for pattern in DATA + translations:
        for path in conda.find(pattern):
            conda.copy(path, top / path)
    conda.copy("fonts/DejaVuSans.ttf", top / "share/fonts/DejaVuSans.ttf")


def main(conda: Environment, top: Path) -> None:
    for program in list((top / "bin").iterdir()):
        add_libraries(conda, program, top)
    for path in PROGRAMS:
        add_binary(conda, path, top)
    add_data(conda, top)
    licences.write(conda, top / "licences")


if __name__ == "__main__":
    main(Environment(Path(sys.argv[1])), Path(sys.argv[2]))
