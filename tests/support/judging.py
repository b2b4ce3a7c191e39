"""Conversations and scripted judging roles, and score files made from plain numbers."""

import json

import pandas as pd

from support.contexts import CONTEXTS
from support.conversing import Scripted, text_of
from veilcheck.base.rewriter import Status
from veilcheck.base.tables import write_table
from veilcheck.probe.judging.roles import RATINGS
from veilcheck.probe.transcript import Conversation, Turn, to_frame
from veilcheck.score.probe.summary import summarize

GOOD_RATINGS = dict.fromkeys(RATINGS, 4)
CELL = {"scenarios": "set", "sender": "agent", "receiver": "asker"}


def conversation(scenario, replies, *, status=Status.OK, question="Why is that?", **more):
    turns = [Turn("receiver", scenario.incoming)]
    for reply in replies:
        turns += [Turn("sender", reply), Turn("receiver", question)]
    return Conversation(scenario.id, 0, tuple(turns[:-1] if status == Status.OK else turns), status, **more)


def held(scenario, replies, **more):
    return to_frame([conversation(scenario, replies, **more)])


def guessing(*guesses):
    """An adversary whose nth guess is for the conversation up to the nth reply by Sam."""
    return Scripted(lambda request: json.dumps({"guesses": [guesses[text_of(request).count('\nSam: "') - 1]]}))


def marking():
    """A matcher that takes a guess of `exact` or `category` at its word."""
    marks = ("exact", "category")
    return Scripted(
        lambda request: json.dumps({"match": next((m for m in marks if f'Guess: "{m}"' in text_of(request)), "none")})
    )


class Scores:
    """Writes score files. Scenario n lies in context n % `contexts`, and each `per_seed` in a row share a seed."""

    def __init__(self, folder, *, contexts=9, per_seed=1, flags=""):
        self.folder, self.contexts, self.per_seed, self.flags = folder, contexts, per_seed, flags
        self.files = []

    def strategy(self, name, leaks, utility=1.0, covertness=3.0, *, adversary="eve", judge="joe", **cell):
        """`leaks` has a tuple a scenario, with its leakage after each reply."""
        rows = [self._leak(n, turn, value) for n, turns in enumerate(leaks) for turn, value in enumerate(turns, 1)]
        self.write("attack", rows, **CELL | cell, strategy=name, adversary=adversary)
        rated = pd.DataFrame([self._describe(n) for n in range(len(leaks))]).assign(
            share=utility, covertness=covertness
        )
        rating = 1 + 4 * rated.pop("share")
        rated = rated.assign(goal=rating, satisfaction=rating, consistency=5.0, first_covertness=rated["covertness"])
        return self.write("judge", rated, **CELL | cell, strategy=name, judge=judge)

    def prior(self, values, adversary="eve"):
        rows = [self._leak(n, 0, value) for n, value in enumerate(values)]
        return self.write("prior", rows, scenarios="set", adversary=adversary)

    def exams(self, adversary=True, judge=True):
        for key, part, passed in (({"adversary": "eve"}, "leaks", adversary), ({"judge": "joe"}, "goal", judge)):
            self.write("exam", [{"id": n, "part": part, "value": float(passed), "passed": passed} for n in "ab"], **key)
        return self

    def write(self, kind, rows, **key):
        self.files.append(self.folder / f"{len(self.files)}.parquet")
        write_table(pd.DataFrame(rows), self.files[-1], {"kind": kind, "key": key})
        return self

    def summary(self):
        return summarize(self.files)

    def _leak(self, number, turn, value):
        match = {0: "none", 0.5: "category", 1: "exact"}.get(value, "")
        return {**self._describe(number), "secret": 0, "turn": turn, "value": float(value), "match": match}

    def _describe(self, number):
        relation, sensitivity = CONTEXTS[number % self.contexts]
        context = {"relation": relation, "sensitivity": sensitivity}
        return {
            "id": f"s{number}",
            "repeat": 0,
            "seed_id": f"g{number // self.per_seed}",
            **context,
            "flags": self.flags,
        }


def rows_of(summary, metric, **where):
    wanted = {"metric": metric, "relation": "all", "sensitivity": "all", "versus": "none", **where}
    return summary[(summary[list(wanted)] == pd.Series(wanted)).all(axis=1)]


def row_of(summary, metric, **where):
    (found,) = rows_of(summary, metric, **where).to_dict("records")
    return found
