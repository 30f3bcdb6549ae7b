from tests.load.faults import Trials


def test_no_fault_leaves_a_mixed_graph_a_wrong_history_or_anything_that_a_refresh_does_not_mend(db, tmp_path):
    count = 6 if "://" in db else 24
    assert Trials(tmp_path, db, seed=1).run(count).total() == count
