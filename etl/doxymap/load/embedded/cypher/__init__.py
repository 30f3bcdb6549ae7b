"""From a user's Cypher to a statement that ArcadeDB answers as Neo4j would.

The engine parses the query. This package knows its outline only: enough to name the columns, and to recognise the
shapes that the engine gets wrong or takes too long over.
"""
