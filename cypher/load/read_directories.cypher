// What are a tree's directories?
MATCH (directory:Directory) WHERE directory.id STARTS WITH $prefix AND directory.tree = $tree
RETURN collect([id(directory), directory.id, directory.path, directory.name, directory.resolved])
