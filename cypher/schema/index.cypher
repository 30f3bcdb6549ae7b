// How are nodes found quickly by these properties?
CREATE INDEX «name» IF NOT EXISTS FOR (node:«label») ON («properties»)
