"""Folders and loose files on disk."""
