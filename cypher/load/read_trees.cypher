// Which trees are there, and what time is it on the server? A Tree without a format is someone else's.
MATCH (tree:Tree) WHERE tree.format IS NOT NULL
RETURN properties(tree), datetime.realtime().epochMillis
