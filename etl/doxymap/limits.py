"""Bounds on input and on queries, far above what real trees need. The docs state them."""

MAX_FILE_BYTES = 128 * 1024 * 1024
MAX_AREAS = 200_000
MAX_FOLDER_DEPTH = 64

MAX_EMBEDDED_HOPS = 1000
DEFAULT_TIMEOUT = 60.0
