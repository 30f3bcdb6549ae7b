// How does an edge that stays get new properties, and keep those that users added?
UNWIND $rows AS row
MATCH (source) WHERE elementId(source) = row[0]
MATCH (target) WHERE elementId(target) = row[1]
MATCH (source)-[edge]->(target) WHERE type(edge) = row[2]
SET edge += row[3]
