"""The metrics of a generated graph, beside those of the first release, which is taken from git."""

import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.results import Row
from benchmarks.timing import ROOT, FailedError, Run, medians, python

FIRST_RELEASE = "8cba8c1"


def metrics(bench: Bench) -> Iterator[Row]:
    release, archive = bench.fresh("release"), bench.work / "release.zip"
    if subprocess.run(["git", "archive", "--output", archive, FIRST_RELEASE, "etl"], cwd=ROOT).returncode:
        raise FailedError(f"This clone lacks commit {FIRST_RELEASE}. Run `git fetch --unshallow`.")
    shutil.unpack_archive(archive, release)

    def of(checkout: Path) -> Run:
        environment = {"PYTHONPATH": str(checkout / "etl")}
        run = python("benchmarks.metrics_alone", bench.generated_files, environment=environment)
        seconds, figures = run.output.split()
        return Run(float(seconds), run.peak_bytes, figures)

    before, now = medians(bench.repeat, lambda: of(release), lambda: of(ROOT))
    if before.output != now.output:
        raise FailedError("The metrics differ from those of the first release.")
    yield Row(f"The metrics of {bench.generated_files:,} files", now, "the first release", before, at_least_as_fast=3)
