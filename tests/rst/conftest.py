import pytest

from rst.support import Reader


@pytest.fixture
def read(tmp_path):
    return Reader(tmp_path / "project")
