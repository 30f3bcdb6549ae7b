from contextlib import closing

import pytest

from doxymap.load.opening import open_store
from tests.load.contents import OLD
from tests.store_fixtures import put


@pytest.fixture
def store():
    put("store", OLD)
    with closing(open_store("store")) as opened:
        yield opened
