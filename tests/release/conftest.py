import pytest

from support.releases import patterns_only
from veilcheck.base import entities
from veilcheck.release import measure
from veilcheck.score.corpus.metrics.identifiers import Identifiers


@pytest.fixture(autouse=True)
def quick_scorers(request, monkeypatch):
    """Unless a test asks for `real_scorers`, find identifiers without the tagger and train no classifier."""
    if "real_scorers" not in request.fixturenames:
        monkeypatch.setattr(entities, "find_identifiers", patterns_only)
        monkeypatch.setattr(Identifiers, "models", ())
        monkeypatch.setattr(measure, "_ALWAYS", ("recovery",))


@pytest.fixture
def real_scorers():
    pass
