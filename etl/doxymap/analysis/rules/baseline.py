"""The file of known violations, which lets a team adopt a rule that the code does not yet keep."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import msgspec

from doxymap.errors import InputError

BASELINE_FORMAT = 1

_KIND = "doxymap-baseline"


class Entry(NamedTuple):
    rule: str
    source: str
    target: str


class _Header(msgspec.Struct):
    kind: str
    format: int


class _StoredEntry(msgspec.Struct):
    rule: str
    source: str
    target: str


class _Baseline(msgspec.Struct):
    violations: list[_StoredEntry]


def read_baseline(path: Path) -> set[Entry]:
    try:
        data = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
        header = msgspec.json.decode(data, type=_Header)
        if header.kind != _KIND or header.format < 1:
            raise msgspec.ValidationError(f"its kind is `{header.kind}`, in format {header.format}")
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
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(
            f"{path} is not a doxymap baseline: {error}. Mend it, or delete it and run with --update-baseline."
        ) from error
    return {Entry(each.rule, each.source, each.target) for each in stored.violations}


def write_baseline(path: Path, entries: Iterable[Entry]) -> None:
    """Sorted, with one entry a line, so that a change to it reads well in a review."""
    lines = ",".join(f"\n    {json.dumps(entry._asdict(), ensure_ascii=False)}" for entry in sorted(set(entries)))
    text = f'{{\n  "kind": "{_KIND}",\n  "format": {BASELINE_FORMAT},\n  "violations": [{lines}\n  ]\n}}\n'
    target = path.resolve()
    aside = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        try:
            aside.write_bytes(text.encode())
            aside.replace(target)
        finally:
            aside.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
