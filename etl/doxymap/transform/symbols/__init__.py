"""From the records of classes, functions and groups to their nodes and edges."""
