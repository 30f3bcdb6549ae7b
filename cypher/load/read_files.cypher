// What are a tree's files, and which edges leave each? A thousand files a record, since the driver is slow per record.
MATCH (file:File) WHERE file.id STARTS WITH $prefix AND file.tree = $tree
WITH collect(file) AS files
UNWIND range(0, size(files) - 1, 1000) AS first
CALL (files, first) {
    UNWIND files[first..first + 1000] AS file
    RETURN collect([
        elementId(file), file.id,
        [file.path, file.name, file.kind, file.external, file.resolved, file.page,
         file.fan_in, file.fan_out, file.dependencies, file.dependents, file.cycle],
        [(file)-[edge:INCLUDES]->(target) | [elementId(target), edge.evidence]],
        [(file)-[edge:ALSO_REACHES]->(target) | [elementId(target), edge.maybe_direct]]
    ]) AS rows
}
RETURN rows
