// How does an edge that stays get new properties, and keep those that users added?
UNWIND $rows AS row
MATCH (source) WHERE id(source) = row[0]
MATCH (target) WHERE id(target) = row[1]
MATCH (source)-[edge:«type» {«key»}]->(target)
SET edge += {«values»}
