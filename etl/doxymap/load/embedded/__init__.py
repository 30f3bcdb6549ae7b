"""The store that needs no server: a file for each tree, and an ArcadeDB database derived from them all."""
