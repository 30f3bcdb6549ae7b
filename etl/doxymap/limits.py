"""Bounds on input and on queries, far above what real trees need. The docs state them."""

MAX_FILE_BYTES = 128 * 1024 * 1024
MAX_AREAS = 200_000
MAX_FOLDER_DEPTH = 64

MAX_STAGE_FILE_BYTES = 2048 * 2**20
MAX_LIST_BYTES = 256 * 2**20
"""Of a baseline, or a list of paths."""
MAX_TYPED_BYTES = 2**20
"""Of the settings, or a query."""

MAX_QUERY_CHARACTERS = 100_000
MAX_QUERY_DEPTH = 50
EMBEDDED_HEAP_MIB = 1024
DEFAULT_TIMEOUT = 60.0
COMPILER_TIMEOUT = 60

MAX_SHOWN_CHAIN = 40
DEFAULT_REVISIONS = 100
MAX_LABEL_CHARACTERS = 1000
