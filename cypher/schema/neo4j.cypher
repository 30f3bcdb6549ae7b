// Which constraints and indexes does Neo4j need? MERGE is unique only under a constraint.
CREATE CONSTRAINT doxymap_tree_name IF NOT EXISTS FOR (tree:Tree) REQUIRE tree.name IS UNIQUE;
CREATE CONSTRAINT doxymap_file_id IF NOT EXISTS FOR (file:File) REQUIRE file.id IS UNIQUE;
CREATE CONSTRAINT doxymap_directory_id IF NOT EXISTS FOR (directory:Directory) REQUIRE directory.id IS UNIQUE;
CREATE INDEX doxymap_file_tree_path IF NOT EXISTS FOR (file:File) ON (file.tree, file.path);
CREATE INDEX doxymap_file_name IF NOT EXISTS FOR (file:File) ON (file.name);
