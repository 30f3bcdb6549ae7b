// How do new dependencies between directories get in?
UNWIND $rows AS row
MATCH (source) WHERE id(source) = row[0]
MATCH (target) WHERE id(target) = row[1]
CREATE (source)-[:DEPENDS_ON {weight: row[2], direct: row[3], drawn: row[4]}]->(target)
