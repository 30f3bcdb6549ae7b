// How is a property made unique? MERGE is unique only under a constraint.
CREATE CONSTRAINT «name» IF NOT EXISTS FOR (node:«label») REQUIRE («properties») IS UNIQUE
