// Which tables does the embedded engine need? Columns follow the order of the fields in model.py.
CREATE NODE TABLE Tree (
    name STRING PRIMARY KEY, source STRING, project STRING, version STRING, doxygen STRING, prefix STRING,
    partial BOOLEAN, state STRING, changed_at STRING, format INT64
);
CREATE NODE TABLE File (
    id STRING PRIMARY KEY, tree STRING, path STRING, name STRING, kind STRING, external BOOLEAN, resolved BOOLEAN,
    page STRING, fan_in INT64, fan_out INT64, dependencies INT64, dependents INT64, cycle STRING
);
CREATE NODE TABLE Directory (id STRING PRIMARY KEY, tree STRING, path STRING, name STRING, resolved BOOLEAN);
CREATE REL TABLE INCLUDES (FROM File TO File, evidence STRING);
CREATE REL TABLE ALSO_REACHES (FROM File TO File, maybe_direct BOOLEAN);
CREATE REL TABLE DEPENDS_ON (FROM Directory TO Directory, weight INT64, direct INT64, drawn BOOLEAN);
CREATE REL TABLE CONTAINS (FROM Directory TO Directory, FROM Directory TO File);
