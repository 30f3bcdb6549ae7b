// How do new ALSO_REACHES edges get in?
UNWIND $rows AS row
MATCH (source) WHERE id(source) = row[0]
MATCH (target) WHERE id(target) = row[1]
CREATE (source)-[:ALSO_REACHES {maybe_direct: row[2]}]->(target)
