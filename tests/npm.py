"""One file of an npm package, fetched into the developer's cache on first use."""

import shutil
import subprocess
import tarfile
from pathlib import PurePosixPath

import filelock

from tests.neo4j_server import CACHE
from tests.tools import missing


def npm_file(package, version, path):
    folder = CACHE / f"{package.rpartition('/')[2]}-{version}"
    file = folder / PurePosixPath(path).name
    folder.mkdir(parents=True, exist_ok=True)
    with filelock.FileLock(folder / "fetch.lock"):
        if not (folder / "fetched").exists():
            if not (npm := shutil.which("npm")):
                missing(f"Fetching {package} needs Node.js with npm.")
            done = subprocess.run([npm, "pack", f"{package}@{version}"], cwd=folder, capture_output=True, text=True)
            if done.returncode:
                missing(f"npm could not fetch {package}: {done.stderr[-500:]}")
            with tarfile.open(folder / done.stdout.split()[-1]) as archive:
                file.write_bytes(archive.extractfile(f"package/{path}").read())
            (folder / "fetched").touch()
    return file
