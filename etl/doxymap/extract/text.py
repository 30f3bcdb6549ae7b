"""A tree's file as text, or the cause why it is none."""

from doxymap.errors import UnreadableFileError
from doxymap.text import saved_text


def decode(data: bytes) -> str:
    text = saved_text(data)
    if not text or text.isspace():
        raise UnreadableFileError("the file is empty")
    if "\0" in text:
        raise UnreadableFileError("it holds binary data")
    return text
