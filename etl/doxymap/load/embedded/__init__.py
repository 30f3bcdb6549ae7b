"""The store that needs no server: a file for each tree, and a LadybugDB database derived from them all."""
