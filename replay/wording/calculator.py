"""The calculator's answer."""

from collections.abc import Iterable, Iterator
from typing import Any

from replay.referee.calculator import Calculation, Case
from replay.referee.judge import Judgement
from replay.wording import verdict
from replay.wording.blocks import Block, table_block
from replay.wording.dispute import turning_rule_blocks
from replay.wording.sheet import ledger_blocks, result_blocks
from replay.wording.words import Words, signed

MOST_CASES_LISTED = 24
MOST_FAULTS_LISTED = 3


def calculation_blocks(calculation: Calculation, words: Words) -> Iterator[Block]:
    if len(calculation.cases) > 1:
        yield from doubt_blocks(calculation, words)
        yield from version_blocks(calculation, words)
        return
    judgement = calculation.cases[0].judgement
    yield from _fault_blocks([judgement], words)
    yield Block("headline", verdict.headline(judgement, words))
    yield from turning_rule_blocks(judgement, words)
    yield from ledger_blocks(judgement, words)


def _fault_blocks(judgements: Iterable[Judgement], words: Words) -> list[Block]:
    faults = (verdict.violation_text(violation, words) for each in judgements for violation in each.violations)
    return [Block("error", fault) for fault in list(dict.fromkeys(faults))[:MOST_FAULTS_LISTED]]


def settled_blocks(judgement: Judgement, words: Words) -> Iterator[Block]:
    """What a player needs without opening the ledger."""
    yield from result_blocks(judgement, words)
    yield from _fault_blocks([judgement], words)
    yield from (Block("warning", remark) for remark in verdict.remarks(judgement, words))


def doubt_blocks(calculation: Calculation, words: Words) -> Iterator[Block]:
    """Whether the versions agree, and if not, what must be settled."""
    cases, deciding = calculation
    yield from _fault_blocks((case.judgement for case in cases), words)
    if not deciding:
        yield Block("headline", words("calculator.same", count=len(cases), result=_winners(cases[0], words)))
        if len({case.judgement.score.payments for case in cases}) > 1:
            yield Block("warning", words("calculator.stakes_differ"))
    else:
        facts = words.listed(words(f"fact.{name}") for name in deciding)
        yield Block(
            "headline", words("calculator.establish" if len(deciding) == 1 else "calculator.establish_all", facts=facts)
        )
    if len(deciding) == 1:
        by_result: dict[str, list[str]] = {}
        for case in cases:
            by_result.setdefault(_winners(case, words), []).append(
                _fact_text(deciding[0], case.facts[deciding[0]], words)
            )
        for result, values in by_result.items():
            yield Block("warning", words.labelled(words.listed(dict.fromkeys(values)), result))


def version_blocks(calculation: Calculation, words: Words) -> Iterator[Block]:
    """Each version's result."""
    cases = calculation.cases
    doubtful = [name for name in cases[0].facts if len({case.facts[name] for case in cases}) > 1]
    rows = [
        (
            *(_fact_text(name, case.facts[name], words) for name in doubtful),
            case.judgement.score.defender_total,
            _winners(case, words),
            _paid(case, words),
        )
        for case in cases[:MOST_CASES_LISTED]
    ]
    yield table_block(
        [
            *(words(f"fact.{name}") for name in doubtful),
            words("fact.total"),
            words("kind.result"),
            words("kind.payments"),
        ],
        rows,
    )
    if len(cases) > MOST_CASES_LISTED:
        yield Block("quiet", words("calculator.more", count=len(cases) - MOST_CASES_LISTED))


def _paid(case: Case, words: Words) -> str:
    payments = case.judgement.score.payments
    return " ".join(map(signed, payments)) if payments else words("word.unknown")


def _winners(case: Case, words: Words) -> str:
    side, stakes = case.winners
    if case.judgement.rules.stakes != "finish":
        return words("effect.winner", side=side)
    placings = (
        words(f"calculator.placed_{('tie', 'banker', 'defenders')[stakes]}") if case.judgement.score.finish else None
    )
    return words("word.pause").join(filter(None, (placings, words(f"calculator.bank_{side}"))))


def _fact_text(name: str, value: Any, words: Words) -> str:
    if name == "won_with":
        return verdict.shape_text(value, words)
    if name == "finish_order":
        return " ".join(map(words.seat, value))
    return words(f"side.{value}") if name == "last_trick" else str(value)
