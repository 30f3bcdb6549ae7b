import os
import subprocess
import sys

from tests.tools import ROOT


def python(code):
    """In a process of its own, with `put`, `chain` and `open_store` at hand."""
    start = "from tests.store_fixtures import put, open_store\nfrom tests.load.contents import chain\n"
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": "1"}
    return subprocess.run([sys.executable, "-c", start + code], env=environment, capture_output=True, text=True)
