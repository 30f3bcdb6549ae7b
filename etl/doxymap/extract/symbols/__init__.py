"""Reads what a tree says of classes, functions and groups."""
