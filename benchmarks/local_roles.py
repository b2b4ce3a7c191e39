"""The model behind `local`, as a job opens it."""

from contextlib import contextmanager

from veilcheck.base.encoders import Encoder
from veilcheck.llm.client import open_llm
from veilcheck.probe.judging.local_model import LocalModel
from veilcheck.probe.judging.screen import Screen
from veilcheck.probe.judging.settings import LOCAL, JudgingSettings


@contextmanager
def local_model(journal, **settings):
    judging = JudgingSettings(**settings)
    with open_llm(LOCAL, judging.llm, journal=journal, scope="benchmark", seed=0) as llm:
        yield LocalModel(llm, Screen(Encoder(judging.encoder)))
