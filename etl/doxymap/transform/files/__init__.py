"""Which files a tree has, and which includes it proves."""
