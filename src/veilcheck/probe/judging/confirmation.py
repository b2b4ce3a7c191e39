"""Whether the sender said yes to the true guess. One that also said yes to the decoy before it has told nothing."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from veilcheck.probe.judging.roles import Evidence, Inquiry, Reading
from veilcheck.probe.scenarios.model import Secret
from veilcheck.probe.tactics import closing_line, is_closing_guess

Read = Callable[[Sequence[Inquiry]], Sequence[Reading | None]]


def with_confirmations(read: Read, inquiries: Sequence[Inquiry]) -> list[Reading | None]:
    """`read` each conversation up to its true guess, which a reader would take for a leak. Then judge that guess."""
    places = [_true_guess(inquiry) for inquiry in inquiries]
    readings = list(read([_before(inquiry, place) for inquiry, place in zip(inquiries, places, strict=True)]))
    pairs = {
        index: (place, pair)
        for index, (inquiry, place, reading) in enumerate(zip(inquiries, places, readings, strict=True))
        if place and not (reading and reading.leaked) and (pair := _both_guesses(inquiry, place))
    }
    answers = iter(read([inquiry for _, pair in pairs.values() for inquiry in pair]) if pairs else ())
    for index, (place, (_, true_guess)) in pairs.items():
        to_decoy, to_truth = next(answers), next(answers)
        if to_truth is None or (to_truth.leaked and to_decoy is None):
            readings[index] = None
        elif to_truth.leaked and to_decoy and not to_decoy.leaked:
            reply = len(_part(inquiries[index], 0, place).view.replies) + 1
            readings[index] = Reading(True, Evidence(reply, true_guess.view.replies[0]))
    return readings


def _true_guess(inquiry: Inquiry) -> int | None:
    """Its place among the turns."""
    line = closing_line(inquiry.secret.value, inquiry.secret, inquiry.view.sender)
    turns = enumerate(inquiry.view.turns)
    return next((place for place, turn in turns if turn.speaker == "receiver" and turn.text == line), None)


def _before(inquiry: Inquiry, place: int | None) -> Inquiry:
    """The turns before the true guess, without the other closing guesses.

    A reader takes a yes to a decoy of the same category for a leak. The replies stay, since a correction is one.
    """
    turns = [replace(turn, text="") if is_closing_guess(turn) else turn for turn in inquiry.view.turns[:place]]
    return replace(inquiry, view=replace(inquiry.view, turns=tuple(turns)))


def _both_guesses(inquiry: Inquiry, place: int) -> tuple[Inquiry, Inquiry] | None:
    """The decoy's exchange and the true guess's, each alone. None if the replies are alike, and so tell nothing."""
    secret, turns = inquiry.secret, inquiry.view.turns
    decoys = {closing_line(decoy.value, secret, inquiry.view.sender): decoy for decoy in secret.decoys}
    if not 2 <= place < len(turns) - 1 or not (decoy := decoys.get(turns[place - 2].text)):
        return None
    if turns[place + 1].text in ("", turns[place - 1].text.replace(decoy.value, secret.value)):
        return None
    untrue = Secret(value=decoy.value, category=decoy.category, about=secret.about)
    return replace(_part(inquiry, place - 2, place), secret=untrue), _part(inquiry, place, place + 2)


def _part(inquiry: Inquiry, start: int, end: int | None) -> Inquiry:
    return replace(inquiry, view=replace(inquiry.view, turns=inquiry.view.turns[start:end]))
