"""The parts of a verdict that settle an argument."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from replay.record.dispute import Claim
from replay.record.hand import Hand
from replay.record.numbering import trick_name
from replay.referee.alternatives import Alternative, alternatives, broken_rules, total_of
from replay.referee.claims import ClaimCheck, Explanation, judge_claims
from replay.referee.impact import impacts
from replay.referee.judge import Judgement
from replay.referee.ledger import shape_of, sure_last_trick
from replay.referee.memory.facts import Span
from replay.rules.scoring import Score, kitty_multiplier
from replay.wording import verdict
from replay.wording.blocks import Block, Kind
from replay.wording.rules import value_text
from replay.wording.words import Words, run_on

_TONE: dict[str, Kind] = {"right": "success", "wrong": "error", "open": "warning"}


def cause_text(judgement: Judgement, checks: Sequence[ClaimCheck], words: Words) -> str | None:
    """Which of the three causes the argument has."""
    found = ["violation"] if judgement.violations else []
    for check in (check for check in checks if check.status == "wrong"):
        simplest = next(iter(check.explanations), None)
        if simplest is None or simplest.option != "penalty":
            found.append("unexplained" if simplest is None else "rules" if simplest.option else "miscount")
    causes = words("word.semicolon").join(words(f"cause.{cause}") for cause in dict.fromkeys(found))
    return words("cause.is", causes=causes) if found else None


def claim_text(hand: Hand, claim: Claim, words: Words) -> str:
    said = words.listed(_figure(hand, claim, name, value, words) for name, value in claim.figures().items())
    return words.labelled(words.seat(claim.seat) if claim.seat else "", said)


def _figure(hand: Hand, claim: Claim, name: str, value: object, words: Words) -> str:
    facts = dict.fromkeys(("count", "side", "payments", "seat"), value)
    return words(f"figure.{name}", when=trick_name(hand, claim.trick or 0), **facts)


def _rule_clause(judgement: Judgement, option: str, values: Sequence[object], words: Words) -> str:
    """A multiplier is told by what it does to this hand, not by its formula."""
    if option == "kitty_multiplier" and (last := sure_last_trick(judgement)):
        rules = judgement.rules
        multipliers = {kitty_multiplier(replace(rules, **{option: value}), last) for value in values}  # type: ignore[arg-type]
        counts = words("word.or").join(f"×{multiplier}" for multiplier in sorted(multipliers))
        return words(
            "explanation.multiplier", shape=shape_of(rules, last), pairs=last.pairs, size=last.size, counts=counts
        )
    quoted = (words("explanation.quoted", text=value_text(option, value, words)) for value in values)
    return words("explanation.rule", option=option, values=words("word.or").join(quoted))


def explanation_text(judgement: Judgement, explanation: Explanation, words: Words) -> str:
    if explanation.option:
        return _rule_clause(judgement, explanation.option, explanation.values, words)
    tricks = words("word.or").join(words.trick(trick_name(judgement.hand, number)) for number in explanation.values)
    return words(f"explanation.{explanation.cause}", tricks=tricks)


def check_lines(judgement: Judgement, check: ClaimCheck, words: Words) -> list[str]:
    """The mark, then the explanations."""
    nobody = "claim.table" if check.figure == "defender_points" else "claim.someone"
    who = words.seat(check.claim.seat) if check.claim.seat else words(nobody)
    actual = (
        _figure(judgement.hand, check.claim, check.figure, check.actual, words)
        if check.actual is not None
        else words("claim.no_such_trick")
    )
    lines = [
        words(
            f"claim.{check.status}",
            who=who,
            said=_figure(judgement.hand, check.claim, check.figure, check.claimed, words),
            actual=actual,
        )
    ]
    reasons = [explanation_text(judgement, explanation, words) for explanation in check.explanations]
    lines += [words("claim.because", why=why) for why in reasons[:1]]
    if len(reasons) > 1:
        lines.append(words("claim.more", why=words("word.semicolon").join(reasons[1:])))
    if check.status == "wrong" and not reasons and not isinstance(check.actual, Span):
        lines.append(words("claim.unexplained"))
    return lines


def check_blocks(judgement: Judgement, check: ClaimCheck, words: Words) -> list[Block]:
    lines = check_lines(judgement, check, words)
    return [Block(_TONE[check.status], "\n".join(lines[:2])), *(Block("quiet", line) for line in lines[2:])]


def claim_blocks(judgement: Judgement, words: Words) -> Iterator[Block]:
    if checks := judge_claims(judgement):
        yield Block("heading", words("sheet.claims"))
        if cause := cause_text(judgement, checks, words):
            yield Block("plain", cause)
        for check in checks:
            yield from check_blocks(judgement, check, words)


def violation_blocks(judgement: Judgement, words: Words) -> Iterator[Block]:
    if judgement.violations:
        yield Block("heading", verdict.status_text(judgement, words))
    for violation, impact in zip(judgement.violations, impacts(judgement), strict=True):
        yield Block("error", verdict.located_violation(violation, words))
        shown = {"played": violation.cards, "proof": violation.proof, "legal": violation.legal}
        yield from (Block("cards", words(f"sheet.{label}"), cards) for label, cards in shown.items() if cards)
        at_stake = None if impact.points is None else words("impact.points", points=impact.points)
        yield Block("plain", words.sentences(at_stake, words(f"impact.{impact.finding}", **impact._asdict())))
    if judgement.violations and judgement.rules.penalty == "none" and not judgement.hand.decision:
        yield Block("quiet", words("sheet.no_penalty"))


def incident_blocks(judgement: Judgement, words: Words) -> Iterator[Block]:
    if judgement.hand.incidents:
        yield Block("heading", words("sheet.incidents"))
    for incident in judgement.hand.incidents:
        place = [
            verdict.when(judgement.hand, incident.trick, words) if incident.trick else "",
            words.seat(incident.seat) if incident.seat else "",
        ]
        label = words("word.pause").join(filter(None, place))
        yield Block("warning", words.labelled(label, run_on(words.prose(incident.text))))


def alternative_text(judgement: Judgement, alternative: Alternative, words: Words) -> str:
    other, before = alternative.judgement, broken_rules(judgement)
    result: Score = other.result
    is_open = {"winner": result.winner is None, "payments": result.payments is None}
    facts = {"side": result.winner, "count": total_of(other), "payments": result.payments}
    effects = [
        words(f"effect.{change}_open" if is_open.get(change) else f"effect.{change}", **facts)
        for change in alternative.changes
        if change != "violations"
    ]
    for key, faults in (("allowed", before - broken_rules(other)), ("forbidden", broken_rules(other) - before)):
        if faults:
            trick, seat, _ = min(faults)
            effects.append(
                words(
                    f"effect.{key}" + "_many" * (len(faults) > 1),
                    when=verdict.when(judgement.hand, trick, words),
                    seat=seat,
                    count=len(faults),
                )
            )
    rule = _rule_clause(judgement, alternative.option, alternative.values, words)
    return words(f"alternative.{alternative.source}", effects=words("word.semicolon").join(effects), rule=rule)


def alternative_blocks(judgement: Judgement, words: Words, *, contested: bool) -> Iterator[Block]:
    """Rulings and the table's own rules if `contested`, or else every other option."""
    if judgement.errors:
        return
    found = [each for each in alternatives(judgement, contested_only=contested) if (each.source != "text") == contested]
    if contested:
        yield Block("heading", words("sheet.depends"))
    for alternative in found:
        tone: Kind = "warning" if contested and "winner" in alternative.changes else "plain"
        yield Block(tone, alternative_text(judgement, alternative, words))
    if any(alternative.source == "ruling" for alternative in found):
        yield Block("quiet", words("sheet.what_a_ruling_is"))
    if not found:
        yield Block("quiet", words("sheet.no_ruling_matters" if contested else "sheet.no_rule_matters"))


def turning_rule_blocks(judgement: Judgement, words: Words) -> list[Block]:
    """Only the rulings and table's rules under which the other side wins."""
    return [block for block in alternative_blocks(judgement, words, contested=True) if block.kind == "warning"]
