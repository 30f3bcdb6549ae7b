"""Bounds on input, far above what real trees need. docs/evidence.md states them."""

MAX_FILE_BYTES = 128 * 1024 * 1024
MAX_AREAS = 200_000
MAX_FOLDER_DEPTH = 64
