"""Classes of English words, for the checks that need no model."""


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
