import gc
from pathlib import Path

import pytest
from hypothesis import settings

gc.set_threshold(50_000)  # As in a job: a worker holds every library, so each collection is slow.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(autouse=True)
def no_real_provider(monkeypatch):
    """Take away real keys, and point both SDKs' default hosts at an address that cannot be dialled."""
    monkeypatch.delenv("VEILCHECK_LEDGER_KEY", raising=False)
    for provider in ("OPENAI", "TOGETHER"):
        monkeypatch.delenv(f"{provider}_API_KEY", raising=False)
        monkeypatch.setenv(f"{provider}_BASE_URL", "http://127.0.0.1:0/v1")


@pytest.fixture(scope="session")
def shared():
    """The folder of real corpora and vectors, which is not part of the repository."""
    if not SHARED.is_dir():
        pytest.skip("the real test data (../shared/data) is absent")
    return SHARED
