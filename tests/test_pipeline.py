from contextlib import closing

import pytest

from doxymap import UnavailableError, load_tree, pipeline
from doxymap.load.opening import open_store
from tests.example_tree import copy_of_example, includes_of, remove_include, stored, true_includes


def once_at(step, action):
    """A progress report that lets something else happen in the middle of a run."""
    pending = [action]
    return lambda at, _done, _total: pending.pop()() if at == step and pending else None


def test_a_folder_that_is_rewritten_during_the_read_fails_the_run(store):
    docs = copy_of_example()
    rewrite = once_at("Reading pages", lambda: (docs / "bus_8h__incl.map").write_text("<map></map>"))

    with pytest.raises(UnavailableError, match="changed while it was being read"):
        pipeline.run([str(docs)], store, pipeline.Options(), rewrite, skip_unchanged=False)
    assert store.trees() == []


def test_a_slow_first_load_does_not_undo_a_later_one(db):
    docs = copy_of_example()

    def overtake():
        remove_include(docs / "main_8cpp.html", "ui/display.h")
        load_tree(docs, db=db)

    with closing(open_store(db, create=True)) as store:
        pipeline.run([str(docs)], store, pipeline.Options(), once_at("Reading SVG", overtake), skip_unchanged=False)

    assert includes_of(stored(db)) == true_includes() - {("app/main.cpp", "ui/display.h")}
