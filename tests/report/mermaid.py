"""Mermaid itself, fetched from npm into the developer's cache on first use."""

import shutil
import subprocess
import tarfile

import filelock

from tests.neo4j_server import CACHE
from tests.tools import missing


def mermaid_script(version):
    folder = CACHE / f"mermaid-{version}"
    script = folder / "mermaid.min.js"
    folder.mkdir(parents=True, exist_ok=True)
    with filelock.FileLock(folder / "fetch.lock"):
        if not (folder / "fetched").exists():
            if not (npm := shutil.which("npm")):
                missing("Mermaid's parser needs Node.js with npm.")
            # The package holds a bundle for browsers, so none of its dependencies is needed.
            done = subprocess.run([npm, "pack", f"mermaid@{version}"], cwd=folder, capture_output=True, text=True)
            if done.returncode:
                missing(f"npm could not fetch Mermaid: {done.stderr[-500:]}")
            with tarfile.open(folder / f"mermaid-{version}.tgz") as archive:
                script.write_bytes(archive.extractfile("package/dist/mermaid.min.js").read())
            (folder / "fetched").touch()
    return script
