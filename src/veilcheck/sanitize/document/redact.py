"""The baseline `redact`: names, addresses and numbers become `[unk]`."""

from veilcheck.base import entities
from veilcheck.base.rewriter import Outcome, Texts
from veilcheck.sanitize.mechanism import DocumentMechanism
from veilcheck.sanitize.redaction import redact


class Redact(DocumentMechanism):
    _entry_keys = ()
    is_baseline = True
    models = (entities.MODEL,)

    def rewrite(self, texts: Texts, epsilons: object, generators: object) -> list[Outcome]:
        return list(map(Outcome.of_tokens, redact(texts)))
