// How does a node that stays get new properties, and keep those that users added?
UNWIND $rows AS row
MATCH (node) WHERE id(node) = row[0]
SET node += row[1]
