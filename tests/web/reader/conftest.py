import pytest

from tests.web.reader.browsing import Visitor


@pytest.fixture
def visitor(store):
    return Visitor(store)
