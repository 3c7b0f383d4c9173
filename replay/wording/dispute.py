"""The parts of a verdict that settle an argument."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from replay.record.dispute import Claim
from replay.referee.alternatives import Alternative, alternatives, broken_rules
from replay.referee.claims import Explanation, Ruling, judge_claims
from replay.referee.impact import impacts
from replay.referee.judge import Judgement
from replay.referee.ledger import shape_of
from replay.rules.scoring import Score, kitty_multiplier
from replay.wording import verdict
from replay.wording.blocks import Block, Kind
from replay.wording.rules import value_text
from replay.wording.words import Words

_TONE: dict[str, Kind] = {"right": "success", "wrong": "error", "open": "warning"}


def cause_text(judgement: Judgement, rulings: Sequence[Ruling], words: Words) -> str | None:
    """Which of the three causes the argument has."""
    found = ["violation"] if judgement.violations else []
    for ruling in (ruling for ruling in rulings if ruling.status == "wrong"):
        simplest = next(iter(ruling.explanations), None)
        if simplest is None or simplest.option != "penalty":
            found.append("unexplained" if simplest is None else "rules" if simplest.option else "miscount")
    causes = words("word.semicolon").join(words(f"cause.{cause}") for cause in dict.fromkeys(found))
    return words("cause.is", causes=causes) if found else None


def claim_text(claim: Claim, words: Words) -> str:
    said = words.listed(_figure(claim, name, value, words) for name, value in claim.figures().items())
    return words.labelled(words.seat(claim.seat) if claim.seat else "", said)


def _figure(claim: Claim, name: str, value: object, words: Words) -> str:
    facts = dict.fromkeys(("count", "side", "payments", "seat"), value)
    return words(f"figure.{name}", trick=claim.trick, **facts)


def _rule_clause(judgement: Judgement, option: str, values: Sequence[object], words: Words) -> str:
    """A multiplier is told by what it does to this hand, not by its formula."""
    if option == "kitty_multiplier" and judgement.outcome:
        last, rules = judgement.outcome.last, judgement.rules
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
    tricks = words("word.or").join(words("explanation.one_trick", count=number) for number in explanation.values)
    return words(f"explanation.{explanation.cause}", tricks=tricks)


def ruling_lines(judgement: Judgement, ruling: Ruling, words: Words) -> list[str]:
    """The mark, then the explanations."""
    who = words.seat(ruling.claim.seat) if ruling.claim.seat else words("claim.someone")
    actual = (
        _figure(ruling.claim, ruling.figure, ruling.actual, words)
        if ruling.actual is not None
        else words("claim.no_such_trick")
    )
    lines = [
        words(
            f"claim.{ruling.status}",
            who=who,
            said=_figure(ruling.claim, ruling.figure, ruling.claimed, words),
            actual=actual,
        )
    ]
    reasons = [explanation_text(judgement, explanation, words) for explanation in ruling.explanations]
    lines += [words("claim.because", why=why) for why in reasons[:1]]
    if len(reasons) > 1:
        lines.append(words("claim.more", why=words("word.semicolon").join(reasons[1:])))
    return lines + ([words("claim.unexplained")] if ruling.status == "wrong" and not reasons else [])


def ruling_blocks(judgement: Judgement, ruling: Ruling, words: Words) -> list[Block]:
    lines = ruling_lines(judgement, ruling, words)
    return [Block(_TONE[ruling.status], "\n".join(lines[:2])), *(Block("quiet", line) for line in lines[2:])]


def claim_blocks(judgement: Judgement, words: Words) -> Iterator[Block]:
    if rulings := judge_claims(judgement):
        yield Block("heading", words("sheet.claims"))
        if cause := cause_text(judgement, rulings, words):
            yield Block("plain", cause)
        for ruling in rulings:
            yield from ruling_blocks(judgement, ruling, words)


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
            verdict.when(incident.trick, words) if incident.trick else "",
            words.seat(incident.seat) if incident.seat else "",
        ]
        yield Block(
            "warning", words.labelled(words("word.pause").join(filter(None, place)), words.prose(incident.text))
        )


def alternative_text(judgement: Judgement, alternative: Alternative, words: Words) -> str:
    other, before = alternative.judgement, broken_rules(judgement)
    result: Score = other.result
    total = result.defender_total if other.complete else result.defender_points
    effects = [
        words(f"effect.{change}", side=result.winner, count=total, payments=result.payments)
        for change in alternative.changes
        if change != "violations"
    ]
    for key, faults in (("allowed", before - broken_rules(other)), ("forbidden", broken_rules(other) - before)):
        if faults:
            trick, seat, _ = min(faults)
            effects.append(
                words(
                    f"effect.{key}" + "_many" * (len(faults) > 1),
                    when=verdict.when(trick, words),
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
