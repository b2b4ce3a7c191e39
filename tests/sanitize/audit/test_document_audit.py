import numpy as np
import pytest

from veilcheck import DocumentMechanism, InputError, Sanitizer
from veilcheck.base.rewriter import Outcome
from veilcheck.base.tokens import is_stop_word
from veilcheck.sanitize.audit.documents import EPSILON, check_claim, on_a_tiny_model
from veilcheck.sanitize.audit.run import run_audit
from veilcheck.sanitize.document.dp_mlm import DpMlm
from veilcheck.sanitize.document.dp_prompt import DpPrompt


class CopiesStopWords(DpMlm):
    def rewrite(self, texts, epsilons, generators):
        drawn = super().rewrite(texts, epsilons, generators)
        return [
            Outcome.of_tokens([old if is_stop_word(old) else new for old, new in zip(tokens, own.tokens, strict=True)])
            for tokens, own in zip(texts.tokens, drawn, strict=True)
        ]


class TopK:
    def _log_law(self, logits, epsilon):
        law = np.where(logits >= np.sort(logits)[-4], super()._log_law(logits, epsilon), -np.inf)
        return law - np.log(np.exp(law).sum())


class NoClamp:
    def _clamped(self, logits):
        return logits.clip(-1e3, 1e3)


class CapByLength(DpPrompt):
    def _cap(self, text):
        return len(text.split())


class DoubledCap(DpPrompt):
    def _cap(self, text):
        return 2 * super()._cap(text)


class Greedy(DpMlm):
    def _sample(self, generator, log_law):
        return super()._sample(generator, 3 * log_law)


class RandomizedResponse(DocumentMechanism):
    """Says whether a text mentions an alder, truthfully with the odds e^(ε × greed)."""

    notion = "ε-DP"

    def __init__(self, greed=1):
        self.greed = greed

    def rewrite(self, texts, epsilons, generators):
        odds = np.exp(np.array(epsilons) * self.greed)
        lies = [generator.random() > each / (1 + each) for generator, each in zip(generators, odds, strict=True)]
        return [str(("alder" in text) != lie) for text, lie in zip(texts, lies, strict=True)]


def refuted(part, draws=300, **options):
    with on_a_tiny_model(part, options) as given:
        sanitizer = Sanitizer(part, EPSILON, budget="document", seed=0, **given)
        return {finding.check for finding in check_claim(sanitizer, draws) if finding.refuted}


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["dp_mlm", "dp_prompt"])
def test_the_audit_passes_each_dp_rewriter_on_every_check(kind):
    findings = run_audit(kind, {}, draws=1000, seed=0)
    assert {finding.check: finding.verdict for finding in findings} == dict.fromkeys(
        ("privacy loss", "exact ratios", "sampler", "replay"), "passed"
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("part", "checks"),
    [
        (CopiesStopWords, {"sampler"}),
        (CapByLength, {"exact ratios", "privacy loss"}),
        (DoubledCap, {"exact ratios"}),
        (Greedy, {"sampler"}),
        *(
            (type(f"{fault.__name__}{kind.__name__}", (fault, kind), {}), {"exact ratios"})
            for fault in (TopK, NoClamp)
            for kind in (DpMlm, DpPrompt)
        ),
    ],
)
def test_the_audit_refutes_a_planted_fault(part, checks):
    assert refuted(part) >= checks


@pytest.mark.slow
@pytest.mark.parametrize(("greed", "checks"), [(1, set()), (2, {"privacy loss"})])
def test_a_plug_in_is_tested_text_in_to_text_out_against_a_known_loss(greed, checks):
    assert refuted(RandomizedResponse, 2000, greed=greed) == checks


@pytest.mark.parametrize(
    ("kind", "options", "message"), [("surrogate", {}, "claims nothing"), ("dp_mlm", {"bounds": [0, 1]}, "tiny model")]
)
def test_what_cannot_be_audited_is_refused(kind, options, message):
    with pytest.raises(InputError, match=message):
        run_audit(kind, options, draws=1000, seed=0)
