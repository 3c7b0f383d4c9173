"""Scores a hand from memory, where any figure may have several versions."""

from collections.abc import Mapping, Sequence
from itertools import combinations, product
from math import prod
from typing import Any, NamedTuple

from replay.problems import RecordError, refusal
from replay.record.dispute import Figures
from replay.record.hand import Hand
from replay.referee.judge import Judgement, judge

MOST_CASES = 5000
_OF_THE_HAND = ("bid", "finish_order")


class Case(NamedTuple):
    facts: Mapping[str, Any]
    judgement: Judgement

    @property
    def winners(self) -> tuple[str | None, int]:
        """By the contract, and by the stakes: in 双扣 they can differ."""
        score, banker = self.judgement.score, self.judgement.contract.banker or 1
        payment = score.payments[banker - 1] if score.payments else 0
        return score.winner, (payment > 0) - (payment < 0)


class Calculation(NamedTuple):
    """`to_establish` is the fewest facts that settle who wins; it is empty if every case agrees."""

    cases: list[Case]
    to_establish: tuple[str, ...]


def calculate(hand: Hand, versions: Mapping[str, Sequence[Any]]) -> Calculation:
    """`hand` gives the game, rules and banker. `versions` are of `bid`, `finish_order` and the fields of `Figures`."""
    versions = {name: values for name, values in versions.items() if values}
    if prod(map(len, versions.values())) > MOST_CASES:
        raise refusal("too_many_cases", limit=MOST_CASES)
    cases = []
    for values in product(*versions.values()):
        facts = dict(zip(versions, values, strict=True))
        figures = Figures(**{name: value for name, value in facts.items() if name not in _OF_THE_HAND})
        cases.append(
            Case(facts, judge(hand.changed(figures=figures, **{name: facts.get(name) for name in _OF_THE_HAND})))
        )
    # A range may reach past what the deck holds; only what could have happened counts.
    possible = [case for case in cases if not case.judgement.errors]
    if not possible:
        raise RecordError(cases[0].judgement.errors)
    doubtful = [name for name, values in versions.items() if len(values) > 1]
    choices = (names for size in range(len(doubtful) + 1) for names in combinations(doubtful, size))
    return Calculation(possible, next(names for names in choices if _settles(possible, names)))


def _settles(cases: list[Case], names: Sequence[str]) -> bool:
    seen: dict[tuple[Any, ...], tuple[str | None, int]] = {}
    return all(
        seen.setdefault(tuple(case.facts[name] for name in names), case.winners) == case.winners for case in cases
    )
