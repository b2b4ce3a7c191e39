"""From what a mechanism says of itself to the words of its guarantee."""

from dataclasses import replace

from veilcheck.sanitize.guarantee import Guarantee
from veilcheck.sanitize.mechanism import CorpusMechanism, DocumentMechanism, WordMechanism
from veilcheck.sanitize.settings import MechanismSettings


def with_claim(
    guarantee: Guarantee, mechanism: WordMechanism | DocumentMechanism | CorpusMechanism, settings: MechanismSettings
) -> Guarantee:
    is_plugin = settings.source is not None
    exempt = (mechanism.exempt,) if isinstance(mechanism.exempt, str) else tuple(mechanism.exempt)
    if is_plugin and (mechanism.notion or isinstance(mechanism, WordMechanism)):
        exempt += ("This is a plug-in's own claim, which `veilcheck audit` can test but not prove.",)
    guarantee = replace(
        guarantee,
        notion=mechanism.notion or None,
        exempt=exempt,
        max_token_epsilon=settings.max_token_epsilon,
        redacted=settings.redact_first,
    )
    if not isinstance(mechanism, WordMechanism):
        proved = mechanism._is_proved and not is_plugin
        draws = mechanism._draws if isinstance(mechanism, DocumentMechanism) else None
        return replace(guarantee, whole_texts=True, proved=proved, draws=draws)
    return replace(
        guarantee,
        metric=mechanism.metric,
        coverage=settings.coverage,
        exempt=(*exempt, _fate_of_unknown_tokens(mechanism, settings.coverage)),
        vocabulary=len(mechanism.vectors),
    )


def _fate_of_unknown_tokens(mechanism: WordMechanism, coverage: str) -> str:
    if coverage == "all":
        return (
            "A token that the table lacks counts as the word [unk]. A name that it has is only as safe as ε makes it."
        )
    if mechanism.unknown_in_paper == "uniform":
        return (
            "A token that the table lacks becomes a uniform draw, and ε does not bound what that reveals of its rarity."
        )
    return f"{mechanism.passed_in_paper} pass through untouched. That includes rare names, amounts and ID numbers."
