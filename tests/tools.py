"""Running doxymap as a user does, and saying so when a real part is missing."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "examples" / "weather" / "html"
COMMAND = [sys.executable, "-m", "doxymap"]


def missing(reason):
    """Skips the test on a developer's machine, and fails it in CI."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"CI must not skip: {reason}", pytrace=False)
    pytest.skip(reason)


def doxymap(*words, expect=0, stdin="", **options):
    """Runs the real command, and checks its exit code."""
    done = subprocess.run(
        [*COMMAND, *map(str, words)], input=stdin, capture_output=True, encoding="utf-8", timeout=300, **options
    )
    assert done.returncode == expect, f"exit {done.returncode}\n{done.stdout}\n{done.stderr}"
    return done


def rows(*words, **options):
    return json.loads(doxymap(*words, "--format", "json", **options).stdout)
