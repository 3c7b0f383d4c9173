"""The parts of a verdict that settle an argument."""

from collections.abc import Iterator, Sequence

from replay.record.dispute import Claim
from replay.record.hand import Hand
from replay.record.numbering import trick_name
from replay.referee.alternatives import Alternative, alternatives, matters, offending_plays, total_of, turns_the_hand
from replay.referee.claims import ClaimCheck, Explanation, judge_claims
from replay.referee.impact import impacts
from replay.referee.judge import Judgement
from replay.referee.memory.facts import Span
from replay.referee.next_hand import banker_after, levels_after, move_after
from replay.rules.options import SIDES
from replay.wording import verdict
from replay.wording.blocks import Block, Kind
from replay.wording.rules import rule_clause
from replay.wording.words import Words, run_on

_TONE: dict[str, Kind] = {"right": "success", "wrong": "error", "open": "warning"}


def cause_text(judgement: Judgement, checks: Sequence[ClaimCheck], words: Words) -> str | None:
    """Which of the three causes the argument has."""
    found = ["violation"] if judgement.violations else []
    for check in (check for check in checks if check.status == "wrong" and not check.by_decision):
        simplest = next(iter(check.explanations), None)
        if simplest is None or simplest.option != "penalty":
            found.append("unexplained" if simplest is None else "rules" if simplest.option else "miscount")
    if any(check.only for check in checks):
        found.append("two_results")
    causes = words("word.semicolon").join(words(f"cause.{cause}") for cause in dict.fromkeys(found))
    return words("cause.is", causes=causes) if found else None


def claim_text(hand: Hand, claim: Claim, words: Words) -> str:
    said = words.listed(_figure(hand, claim, name, value, words) for name, value in claim.figures().items())
    return words.labelled(words.seat(claim.seat) if claim.seat else "", said)


def _figure(hand: Hand, claim: Claim, name: str, value: object, words: Words) -> str:
    if name == "winner":
        return words(f"outcome.{value}")
    facts = dict.fromkeys(("count", "payments", "seat", "level"), value)
    if name == "next_level":
        whose = words(f"side.{claim.side}") if claim.side else words("said.own_side", seat=claim.seat)
        facts["whose"] = whose
    return words(f"said.{name}", when=trick_name(hand, claim.trick or 0), **facts)


def explanation_text(judgement: Judgement, explanation: Explanation, words: Words) -> str:
    if explanation.option:
        return rule_clause(judgement, explanation.option, explanation.values, words)
    tricks = words("word.or").join(words.trick(trick_name(judgement.hand, number)) for number in explanation.values)
    return words(f"explanation.{explanation.cause}", tricks=tricks)


def check_lines(judgement: Judgement, check: ClaimCheck, words: Words) -> list[str]:
    """The mark, then the explanations."""
    lines = [_mark_text(judgement, check, words)]
    # A rule that the table kept breaking is a last resort.
    likely = [each for each in check.explanations if each.cause != "unlikely_rule"] or check.explanations[:1]
    reasons = [explanation_text(judgement, explanation, words) for explanation in likely]
    lines += [words("claim.because", why=why) for why in reasons[:1]]
    if len(reasons) > 1:
        lines.append(words("claim.more", why=words("word.or_else").join(reasons[1:])))
    if check.status == "wrong" and not (reasons or check.by_decision or isinstance(check.actual, Span | None)):
        lines.append(words("claim.unexplained"))
    return lines


def _mark_text(judgement: Judgement, check: ClaimCheck, words: Words) -> str:
    nobody = "claim.table" if check.figure == "defender_points" else "claim.someone"
    who = words.seat(check.claim.seat) if check.claim.seat else words(nobody)
    said = _figure(judgement.hand, check.claim, check.figure, check.claimed, words)
    key = f"only_{check.only}" if check.only else check.status + "_by_decision" * check.by_decision
    if check.figure == "winner" and judgement.has_two_results and not check.by_decision:
        placings = verdict.placings_text(judgement, words) or words("outcome.placings_open")
        bank = verdict.winner_text(judgement.rules, judgement.final.winner, words)
        actual = words("word.semicolon").join((placings, bank))
    elif check.actual is None:
        actual = words("claim.no_such_trick")
    else:
        actual = _figure(judgement.hand, check.claim, check.figure, check.actual, words)
    return words(f"claim.{key}", who=who, said=said, actual=actual)


def check_blocks(judgement: Judgement, check: ClaimCheck, words: Words) -> list[Block]:
    lines = check_lines(judgement, check, words)
    tone = "warning" if check.only else _TONE[check.status]
    return [Block(tone, "\n".join(lines[:2])), *(Block("quiet", line) for line in lines[2:])]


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
        yield Block("error", verdict.located_sentence(violation, words))
        shown = {"played": violation.cards, "proof": violation.proof}
        yield from (Block("cards", words(f"sheet.{label}"), cards) for label, cards in shown.items() if cards)
        at_stake = words("impact.points", points=impact.points) if impact.points else None
        yield Block("plain", words.sentences(words(f"impact.{impact.finding}", **impact._asdict()), at_stake))
        yield Block("quiet", verdict.violation_grounds(violation, words))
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
    other, result = alternative.judgement, alternative.judgement.result
    effects = []
    if "winner" in alternative.changes:
        effects.append(verdict.winner_text(other.rules, result.winner, words, "would"))
    if "defender_total" in alternative.changes:
        effects.append(words("would.total", count=total_of(other)))
    if "payments" in alternative.changes:
        effects.append(words("would.payments" if result.payments else "would.payments_open", payments=result.payments))
    if "levels" in alternative.changes:
        effects += _changed_levels(judgement, other, words)
    if "next_banker" in alternative.changes and (banker := banker_after(other, result)):
        effects.append(words("would.next_banker", seat=banker))
    effects += _changed_plays(judgement, other, words)
    told = words("word.semicolon").join(effects) or words("would.other_fault")
    rule = rule_clause(judgement, alternative.option, alternative.values, words)
    text = words(f"alternative.{alternative.source}", effects=told, rule=rule)
    return text[:1].upper() + text[1:]


def _changed_levels(judgement: Judgement, other: Judgement, words: Words) -> list[str]:
    before, after = move_after(judgement, judgement.result), move_after(other, other.result)
    if before is None or after is None:
        return []
    if after.wins_match:
        return [words("would.win_match")]
    moved = zip(SIDES, levels_after(judgement, judgement.result), levels_after(other, other.result), strict=True)
    told = [words("would.level", side=side, level=new) for side, old, new in moved if new and new != old]
    if before.wins_match:
        told.append(words("would.play_on"))
    gain = other.figure("level_gain")
    return told or [words("would.gain" if gain != 0 else "would.no_gain", side=other.result.winner, count=gain)]


def _changed_plays(judgement: Judgement, other: Judgement, words: Words) -> Iterator[str]:
    before, after = offending_plays(judgement), offending_plays(other)
    for key, plays in (("allowed", before - after), ("forbidden", after - before)):
        if plays:
            trick, seat = min(plays)
            place = words("would.in_trick", place=trick_name(judgement.hand, trick)) if trick else words("would.early")
            yield words(f"would.{key}" + "_many" * (len(plays) > 1), place=place, seat=seat, count=len(plays))


def _worth_telling(judgement: Judgement, *, contested: bool) -> list[Alternative]:
    found = alternatives(judgement, contested_only=contested)
    return [each for each in found if (each.source != "text") == contested and matters(judgement, each)]


def _argued_over(judgement: Judgement) -> list[Alternative]:
    """The game's own rules that somebody's claim shows he learnt otherwise."""
    wrong = [check for check in judge_claims(judgement) if check.status == "wrong" and not check.by_decision]
    causes = [check.explanations[0] for check in wrong if check.explanations]
    argued = {
        (cause.option, value) for cause in causes if cause.option not in (None, "penalty") for value in cause.values
    }
    others = _worth_telling(judgement, contested=False) if argued else []
    return [each for each in others if any((each.option, value) in argued for value in each.values)]


def _changes_only_the_total(judgement: Judgement, found: Sequence[Alternative]) -> bool:
    changes_total = any("defender_total" in each.changes for each in found)
    return (
        changes_total and bool(judgement.result.winner) and not any(turns_the_hand(judgement, each) for each in found)
    )


def _is_turning(judgement: Judgement, alternative: Alternative) -> bool:
    return turns_the_hand(judgement, alternative) and not _is_decided(judgement)


def _is_decided(judgement: Judgement) -> bool:
    """Whether an organiser has set the winner or the payments, which no rule then changes."""
    decision = judgement.hand.decision
    return bool(decision and (decision.winner or decision.payments))


def alternative_blocks(judgement: Judgement, words: Words, *, contested: bool) -> Iterator[Block]:
    """Rulings, the table's own rules and those that are argued over if `contested`, or else every other option."""
    if judgement.errors:
        return
    found = _worth_telling(judgement, contested=contested)
    argued = _argued_over(judgement) if contested else []
    if contested:
        yield Block("heading", words("sheet.depends"))
    if argued and _changes_only_the_total(judgement, [*argued, *found]):
        yield Block("plain", words("sheet.only_the_total"))
    if (found or argued) and _is_decided(judgement):
        yield Block("quiet", words("sheet.decision_apart"))
    yield from (Block("plain", alternative_text(judgement, alternative, words)) for alternative in argued)
    for alternative in found:
        tone: Kind = "warning" if contested and _is_turning(judgement, alternative) else "plain"
        yield Block(tone, alternative_text(judgement, alternative, words))
    if any(alternative.source in ("ruling", "preset") for alternative in found):
        yield Block("quiet", words("sheet.what_a_ruling_is"))
    if not (found or argued):
        yield Block("quiet", words("sheet.no_ruling_matters" if contested else "sheet.no_rule_matters"))


def turning_rule_blocks(judgement: Judgement, words: Words) -> list[Block]:
    """Only the rulings and table's rules under which the other side wins."""
    return [block for block in alternative_blocks(judgement, words, contested=True) if block.kind == "warning"]
