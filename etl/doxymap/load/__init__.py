"""The stores: Neo4j, and an embedded one that needs no server."""
