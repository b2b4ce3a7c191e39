"""The baseline `identity`: each text's own tokens."""

from veilcheck.base.rewriter import Outcome, Texts
from veilcheck.sanitize.mechanism import DocumentMechanism


class Identity(DocumentMechanism):
    _entry_keys = ()
    is_baseline = True

    def rewrite(self, texts: Texts, epsilons: object, generators: object) -> list[Outcome]:
        return list(map(Outcome.of_tokens, texts.tokens))
