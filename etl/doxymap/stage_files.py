"""Versioned JSON files: the stages' output, and what the embedded store keeps."""

import os
import secrets
import sys
from pathlib import Path
from typing import TypeVar

import msgspec

from doxymap.errors import InputError, UnavailableError

STANDARD_STREAM = Path("-")

Content = TypeVar("Content")


class _Envelope(msgspec.Struct):
    doxymap: str
    format: int
    content: msgspec.Raw = msgspec.Raw()


def write_versioned(path: Path, kind: str, version: int, content: object) -> None:
    write_atomically(path, msgspec.json.encode({"doxymap": kind, "format": version, "content": content}) + b"\n")


def read_versioned(path: Path, kind: str, version: int, content_type: type[Content]) -> Content:
    try:
        envelope = msgspec.json.decode(
            sys.stdin.buffer.read() if path == STANDARD_STREAM else path.read_bytes(), type=_Envelope
        )
        if envelope.doxymap != kind:
            raise InputError(f"{path} is a doxymap {envelope.doxymap} file, but this needs the {kind} file.")
        if envelope.format > version:
            raise InputError(
                f"{path} has format {envelope.format}, and this doxymap reads up to {version}. Upgrade doxymap."
            )
        return msgspec.json.decode(envelope.content, type=content_type)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{path} is not a whole doxymap {kind} file: {error}.") from error


def write_atomically(path: Path, data: bytes) -> None:
    """Whatever happens, `path` holds either its old content or all of `data`. A link is followed, not replaced."""
    try:
        if path == STANDARD_STREAM:
            sys.stdout.buffer.write(data)
        elif _is_stream(path):
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError) as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    except OSError as error:
        raise UnavailableError(f"Cannot write {path}: {error.strerror}.") from error


def _is_stream(path: Path) -> bool:
    """A pipe or device, or a name for an open file, such as /dev/stdout. A rename would take its place."""
    return (path.exists() and not path.is_file()) or str(path).startswith(("/dev/std", "/dev/fd/"))


def _replace(path: Path, data: bytes) -> None:
    scratch = path.parent / f".{path.name}.{secrets.token_hex(4)}.tmp"
    try:
        with scratch.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        scratch.replace(path)
    finally:
        if scratch.exists():
            scratch.unlink()
