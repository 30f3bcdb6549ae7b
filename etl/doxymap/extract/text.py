"""Bytes to text, however the file was saved."""

import codecs
import html
import re

from doxymap.errors import UnreadableFileError

_TAG = re.compile(r"<[^<>]*>")


def decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    elif data[1:8:2] == bytes(4) or data[0:8:2] == bytes(4):
        text = data.decode("utf-16-le" if data[0] else "utf-16-be", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.removeprefix(codecs.BOM_UTF8).decode("latin-1")
    if not text or text.isspace():
        raise UnreadableFileError("the file is empty")
    if text.startswith("version https://git-lfs"):
        raise UnreadableFileError("it is a Git LFS pointer; run `git lfs pull`")
    if "\0" in text:
        raise UnreadableFileError("it holds binary data")
    return text


def plain_text(markup: str) -> str:
    return html.unescape(_TAG.sub("", markup)).strip() if "<" in markup or "&" in markup else markup.strip()
