"""Gathers each bundled package's licence and recipe, and refuses licences not known to agree with the GPL 3."""

import re
import shutil
from pathlib import Path

from conda import Environment, Package

# Every LGPL lets its code be used under the GPL 3. The GPL 2 alone and the AGPL are left out on purpose.
AGREEABLE = re.compile(
    r"0BSD|Apache-2\.0|BSD-[23]-Clause|FTL|HPND(-sell-variant)?|IJG|ISC|MIT(-open-group)?|Zlib|bzip2-1\.0\.6|curl"
    r"|blessing|zlib-acknowledgement|LicenseRef-fitsio|LGPL-[23]\.[01]-(only|or-later)|GPL-[23]\.0-or-later"
    r"|GPL-3\.0-only WITH GCC-exception-3\.1"
)
PUBLIC_DOMAIN = "blessing"  # SQLite's
# These lack the text of their licence, which another package has.
LICENCE_IS_IN = {"libfreetype6": "freetype", "json-glib": "libglib"}


def is_agreeable(expression: str) -> bool:
    choices = re.split(" OR | or ", expression)
    return any(all(AGREEABLE.fullmatch(name) for name in choice.split(" AND ")) for choice in choices)


def licence_folder(conda: Environment, package: Package) -> Path:
    unpacked = conda.packages[LICENCE_IS_IN.get(package.name, package.name)].unpacked
    for folder in (unpacked / "info/licenses", unpacked / "share/licenses"):
        if folder.is_dir():
            return folder
    raise SystemExit(f"{package.name} comes without its licence.")


def source_addresses(package: Package) -> list[str]:
    recipe = package.unpacked / "info/recipe"
    text = next(path for path in (recipe / "rendered_recipe.yaml", recipe / "meta.yaml") if path.exists()).read_text()
    # A section ends at the next key that is indented no further.
    sections = re.finditer(r"^( *)source:\n(\1[ -].*\n)+", text, re.MULTILINE)
    addresses = re.findall(r"(?:https?|ftp)://\S+", "".join(section[0] for section in sections))
    if not addresses:
        raise SystemExit(f"The recipe of {package.name} does not say where its sources are.")
    return list(dict.fromkeys(addresses))


def write(conda: Environment, folder: Path) -> None:
    if refused := [f"{it.name} ({it.licence})" for it in conda.used if not is_agreeable(it.licence)]:
        raise SystemExit(f"Not known to agree with the GPL 3: {', '.join(sorted(refused))}")
    lines = ["Each folder here holds a part's licence and, in recipe, the patches and scripts that it was built with."]
    for package in sorted(conda.used, key=lambda it: it.name):
        if package.licence != PUBLIC_DOMAIN:
            shutil.copytree(licence_folder(conda, package), folder / package.name)
        for more in package.unpacked.glob("share/doc/*/LICEN[CS]E*"):
            shutil.copy(more, folder / package.name)
        shutil.copytree(package.unpacked / "info/recipe", folder / package.name / "recipe")
        lines += ["", f"{package.name} {package.version}", f"  licence  {package.licence}"]
        lines += [f"  source   {address}" for address in source_addresses(package)]
        lines += [f"  binary   {package.address}"]
    (folder / "SOURCES.txt").write_text("\n".join(lines) + "\n")
