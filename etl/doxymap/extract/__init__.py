"""Bytes to records, one reader a file kind. Knows no store."""
