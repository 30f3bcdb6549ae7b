// Which indexes are there? Each constraint has one of its own name.
SHOW INDEXES YIELD name
