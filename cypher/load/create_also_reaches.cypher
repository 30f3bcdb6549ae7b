// How do new ALSO_REACHES edges get in?
UNWIND $rows AS row
MATCH (source) WHERE elementId(source) = row[0]
MATCH (target) WHERE elementId(target) = row[1]
CREATE (source)-[:ALSO_REACHES {maybe_direct: row[2]}]->(target)
