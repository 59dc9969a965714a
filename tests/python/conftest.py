import pytest


@pytest.fixture
def path(tmp_path):
    """Where no table is yet."""
    return tmp_path / "table"
