// How do new edges get in? Their ends are internal ids, which need no index look-up.
UNWIND $rows AS row
MATCH (source) WHERE id(source) = row[0]
MATCH (target) WHERE id(target) = row[1]
CREATE (source)-[:«type» {«values»}]->(target)
