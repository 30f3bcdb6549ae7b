// How does a directory get its files and subdirectories?
UNWIND $rows AS row
MATCH (source) WHERE id(source) = row[0]
MATCH (target) WHERE id(target) = row[1]
CREATE (source)-[:CONTAINS]->(target)
