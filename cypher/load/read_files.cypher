// What are a tree's files? All in one record, since the driver is slow per record.
MATCH (file:File) WHERE file.id STARTS WITH $prefix AND file.tree = $tree
RETURN collect([
    id(file), file.id, file.path, file.name, file.kind, file.external, file.resolved, file.page,
    file.fan_in, file.fan_out, file.dependencies, file.dependents, file.cycle
])
