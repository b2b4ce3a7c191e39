import pytest


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """An empty cache of parsed vectors."""
    monkeypatch.setenv("VEILCHECK_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"
