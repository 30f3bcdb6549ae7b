// How does an edge go that the new graph lacks? Its ends and its key find it.
UNWIND $rows AS row
MATCH (source) WHERE id(source) = row[0]
MATCH (target) WHERE id(target) = row[1]
MATCH (source)-[edge:«type» {«key»}]->(target)
DELETE edge
