"""Copies files out of a conda environment, and remembers which packages they came from."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    licence: str
    address: str
    unpacked: Path


class Environment:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.packages: dict[str, Package] = {}
        self.owners: dict[str, Package] = {}
        self.used: set[Package] = set()
        for path in folder.glob("conda-meta/*.json"):
            it = json.loads(path.read_text())
            address = f"https://conda.anaconda.org/conda-forge/{it['subdir']}/{it['fn']}"
            unpacked = Path(it["extracted_package_dir"])
            package = Package(it["name"], it["version"], it.get("license", ""), address, unpacked)
            self.packages[package.name] = package
            self.owners |= dict.fromkeys(it["files"], package)

    def find(self, pattern: str) -> list[str]:
        paths = [str(path.relative_to(self.folder)) for path in self.folder.glob(pattern)]
        if not paths:
            raise SystemExit(f"No package has {pattern}.")
        return paths

    def copy(self, path: str, target: Path) -> None:
        """Takes the package's own file, since the installed one may have this machine's paths written into it."""
        real = str((self.folder / path).resolve(strict=True).relative_to(self.folder))
        package = self.owners[real]
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(package.unpacked / real, target)
        self.used.add(package)
