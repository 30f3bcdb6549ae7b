// How do the files of a new tree get in? Under the lease nothing else makes them, so CREATE spares MERGE's look-up.
UNWIND $rows AS row
CREATE (file:File {
    id: $prefix + row[0], tree: $tree, path: row[1], name: row[2], kind: row[3], external: row[4], resolved: row[5],
    page: row[6], fan_in: row[7], fan_out: row[8], dependencies: row[9], dependents: row[10], cycle: row[11]
})
RETURN collect(id(file))
