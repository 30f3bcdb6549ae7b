"""The file of known violations, which lets a team adopt a rule that the code does not yet keep."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec

from doxymap.errors import InputError
from doxymap.stage_files import write_atomically
from doxymap.text import typed_text

BASELINE_FORMAT = 1

_KIND = "baseline"


class Entry(NamedTuple):
    rule: str
    source: str
    target: str


class _Header(msgspec.Struct):
    doxymap: str
    format: int


class _StoredEntry(msgspec.Struct):
    rule: str
    source: str
    target: str


class _Baseline(msgspec.Struct):
    violations: list[_StoredEntry]


def read_baseline(path: Path) -> set[Entry]:
    try:
        data = typed_text(path.read_bytes(), path)
        header = msgspec.json.decode(data, type=_Header)
        if header.doxymap != _KIND or header.format < 1:
            raise msgspec.ValidationError(f"its kind is `{header.doxymap}`, in format {header.format}")
        if header.format > BASELINE_FORMAT:
            raise InputError(
                f"{path} is a baseline in format {header.format}, and this doxymap reads up to format "
                f"{BASELINE_FORMAT}. Upgrade doxymap."
            )
        stored = msgspec.json.decode(data, type=_Baseline)
    except FileNotFoundError as error:
        raise InputError(f"There is no baseline {path}. Add --update-baseline to write it.") from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except msgspec.DecodeError as error:
        raise InputError(
            f"{path} is not a doxymap baseline: {error}. Mend it, or delete it and run with --update-baseline."
        ) from error
    return {Entry(each.rule, each.source, each.target) for each in stored.violations}


def write_baseline(path: Path, entries: Iterable[Entry]) -> None:
    """Sorted, with one entry a line, so that a change to it reads well in a review."""
    lines = ",".join(f"\n    {json.dumps(entry._asdict(), ensure_ascii=False)}" for entry in sorted(set(entries)))
    text = f'{{\n  "doxymap": "{_KIND}",\n  "format": {BASELINE_FORMAT},\n  "violations": [{lines}\n  ]\n}}\n'
    write_atomically(path, text.encode())
