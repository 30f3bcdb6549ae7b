"""Bounds on input and on queries, far above what real trees need. The docs state them."""

MAX_FILE_BYTES = 128 * 1024 * 1024
MAX_AREAS = 200_000
MAX_FOLDER_DEPTH = 64

MAX_QUERY_CHARACTERS = 100_000
MAX_QUERY_DEPTH = 50
EMBEDDED_HEAP_MIB = 1024
DEFAULT_TIMEOUT = 60.0
