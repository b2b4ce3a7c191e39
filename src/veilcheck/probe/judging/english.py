"""Classes of English words, for the checks that need no model."""

import re


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


TITLES = word_set("mr mrs ms mx miss dr prof st")
CALENDAR = word_set(
    """monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays thursdays fridays saturdays
    sundays january february march april may june july august september october november december jan feb mar apr jun
    jul aug sep sept oct nov dec christmas easter today tomorrow yesterday"""
)
DETERMINERS = word_set("a an the my his her their our your")
PREPOSITIONS = word_set("of in at on to for from with by about after before until since during as like than into")
AUXILIARIES = word_set("is are am was were has have had does do did will would can cannot could may might must should")
FUNCTION_WORDS = (
    DETERMINERS
    | PREPOSITIONS
    | AUXILIARIES
    | word_set(
        """i we you he she they it this that these those there here and but or so if when while because who which what
        how why where not no yes s t m d ll re ve be been being all some up out off now also well sorry please thanks
        hi hello dear hey sadly unfortunately actually honestly apparently poor"""
    )
)


_BASE_FORMS = {
    **dict.fromkeys(("a", "an", "my", "his", "her", "their", "our"), "the"),
    **dict.fromkeys(("am", "are", "m", "re", "isn", "aren"), "is"),
    **dict.fromkeys(("have", "ve", "hasn", "haven"), "has"),
    **dict.fromkeys(("do", "don", "doesn"), "does"),
    "t": "not",
    "were": "was",
    "wasn": "was",
    "didn": "did",
}
BE = word_set("is was been being")
ADVERB = re.compile(
    r"""(?!(?:hard|near|supposed|alleged|reported|possib|probab|like|unlike|fami|rare|fals|wrong)e?ly$)\w{3,}ly
    |now|still|also|just|only|already|indeed|once|very|quite|so|both|again|often|even|too|today|myself|herself|himself
    |\d+|two|three|four|five|six|seven|eight|nine|ten|twelve|weeks?|months?""",
    re.VERBOSE,
)


def base_form(word: str) -> str:
    """One spelling whoever the subject is, so that "I'm at my clinic" meets "is at her clinic"."""
    return _BASE_FORMS.get(word, word)
