// Which directories call into which, and how often?
// A function is where `callers` shows it: in a source file if one has it, else in a header, else with its class.
MATCH way = (caller:Function {tree: $tree})<-[:DECLARES*1..2]-(file:File)<-[:CONTAINS]-(directory:Directory)
WITH caller, directory, file, length(way) AS steps
ORDER BY steps, file.kind <> 'source', file.path
WITH caller, collect(directory.path)[0] AS source
MATCH (caller)-[:CALLS]->(called:Function)
MATCH way = (called)<-[:DECLARES*1..2]-(file:File)<-[:CONTAINS]-(directory:Directory)
WITH caller, source, called, directory, file, length(way) AS steps
ORDER BY steps, file.kind <> 'source', file.path
WITH caller, source, called, collect(directory.path)[0] AS target
WHERE source <> target
RETURN source, target, count(*) AS calls
ORDER BY calls DESC, source, target
