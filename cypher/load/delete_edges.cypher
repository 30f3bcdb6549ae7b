// How does an edge go that the new graph lacks?
UNWIND $rows AS row
MATCH (source) WHERE id(source) = row[0]
MATCH (target) WHERE id(target) = row[1]
MATCH (source)-[edge]->(target) WHERE type(edge) = row[2]
DELETE edge
