// How do new includes get in? Their ends are element ids, which need no index look-up.
UNWIND $rows AS row
MATCH (source) WHERE elementId(source) = row[0]
MATCH (target) WHERE elementId(target) = row[1]
CREATE (source)-[:INCLUDES {evidence: row[2]}]->(target)
