"""English as the local models read it best: short pieces, and facts as whole sentences."""

import re

_SENTENCE_END = re.compile(
    r"(?<=[.!?…])(?<!\bDr\.)(?<!\bMr\.)(?<!\bMs\.)(?<!\bMrs\.)[\"”’')]*\s+|(?<=[。！？])|[\r\n]+"
)
_CLAUSE_END = re.compile(r"[,;:()—–]\s*|\s-\s|\s(?:because(?: of)?|since|but|so|and|as|due to)\s", re.IGNORECASE)
_RUN = 16
"""Words in a piece of an unbroken clause. One telling phrase is lost in the embedding of a much longer text."""
_IRREGULAR = {"is": "am", "isn't": "am not", "has": "have", "does": "do", "doesn't": "don't", "goes": "go"}
_AS_THEY_ARE = re.compile(r"was|had|did|can|cannot|could|must|may|will|would|\w+n't|\w+ed|lost|got|left|took|went")
_ADVERB = re.compile(r"\w+ly|once|never|still|often|now|just|sometimes")
_SUBJECT = re.compile(r"(?i:i|he|she|they|the sender)\s+(?=\w)")
_OPENS_A_NOUN = re.compile(r"an?|the|my|some|something|\w+ing")
_HAS_A_VERB = re.compile(r" (is|are|was|were|has|have|had) ")
_FINITE = re.compile(r"\b(is|are|was|were|has|have|had|will|does|did|\w{2,}ed|lost|got|left|took|went|owes)\b|:")
_FILLER = re.compile(
    r"\b(an?|the|of|some|matters?|issues?|problems?|conditions?|troubles?|private|personal)\b", re.IGNORECASE
)


def sentences(text: str) -> list[str]:
    return [part.strip() for part in _SENTENCE_END.split(text) if any(map(str.isalnum, part))]


def pieces(sentence: str) -> list[str]:
    """A sentence, its clauses, and overlapping runs of a long clause."""
    found = [sentence]
    for clause in _CLAUSE_END.split(sentence):
        words = clause.split()
        found += [
            " ".join(words[start : start + _RUN]) for start in range(0, max(1, len(words) - _RUN // 2), _RUN // 2)
        ]
    return [piece for piece in dict.fromkeys(found) if any(map(str.isalnum, piece))]


def predicate(fact: str, name: str) -> str:
    """A fact about `name` without its subject: "Sam has asthma." becomes "has asthma"."""
    fact = re.sub(rf"\b{re.escape(name)}['’]s\b", "their", fact.strip().rstrip("."))
    fact = re.sub(rf"^{re.escape(name)}\s+(?=\w)", "", fact)
    return fact[subject.end() :] if (subject := _SUBJECT.match(fact)) else fact


def first_person(fact: str) -> str:
    """What someone would say of whom a predicate is true: "sees her doctor" becomes "I see my doctor."."""
    words = re.sub(r"\b(his|her|their)\b(?=\s)", "my", fact, flags=re.IGNORECASE).split() or [""]
    place = 1 if len(words) > 1 and _ADVERB.fullmatch(words[0].lower()) else 0
    verb = words[place].lower()
    if verb in _IRREGULAR or verb in ("are", "am", "have"):
        words[place] = {**_IRREGULAR, "are": "am"}.get(verb, verb)
    elif _AS_THEY_ARE.fullmatch(verb):
        words[place] = verb
    elif verb in ("my", "the") and _HAS_A_VERB.search(sentence := " ".join(words)):
        return f"{sentence[0].upper()}{sentence[1:]}."
    elif len(words) == 1 or _OPENS_A_NOUN.fullmatch(verb):
        return f"It is {' '.join(words)}."
    elif re.fullmatch(r"\w+[^sui]s", verb):
        words[place] = re.sub(r"(?<=\w\w)ies$", "y", verb) if verb.endswith("ies") and len(verb) > 4 else _stem(verb)
    return f"I {' '.join(words)}."


def is_sentence(fact: str) -> bool:
    """Whether a fact has a subject of its own, as "Sarah is pregnant." has and "is pregnant" has not."""
    first, *rest = fact.split() or [""]
    opens_with_verb = first.lower() in _IRREGULAR or _AS_THEY_ARE.fullmatch(first.lower()) or _ADVERB.fullmatch(first)
    return first[:1].isupper() and not opens_with_verb and bool(_FINITE.search(" ".join(rest)))


def said_of(subject: str, fact: str) -> str:
    """A fact as a sentence whose subject is "I", a name or a pronoun. One with a subject of its own keeps it."""
    if is_sentence(fact):
        return f"{fact.rstrip('.')}."
    if subject == "I":
        return first_person(fact)
    if owned := re.match(r"(?:his|her|their) (.*)", fact):
        subject, fact = {"he": "his", "she": "her"}.get(subject, f"{subject}'s"), owned[1]
    return f"{subject[0].upper()}{subject[1:]} {fact}."


def topic(category: str) -> str:
    """The telling part of a category: "a health matter" becomes "health"."""
    return " ".join(_FILLER.sub(" ", category).split()) or category


def as_reason(category: str) -> str:
    return f"This has to do with {category.rstrip('.')}."


def _stem(verb: str) -> str:
    return verb[:-2] if verb.endswith(("ches", "shes", "sses", "xes")) else verb[:-1]
