"""A judgement, in words."""

from typing import NamedTuple

from replay.record.hand import Hand
from replay.record.numbering import TrickName, trick_name
from replay.record.parts import Shape
from replay.record.step import Step
from replay.referee.direction import likely_seating
from replay.referee.facts import LedgerLine, TrickResult, Violation
from replay.referee.judge import Judgement
from replay.referee.ledger import ledger, points_so_far
from replay.referee.memory.facts import RecalledTrick
from replay.rules.order import Order
from replay.rules.scoring import Score, dig_wins
from replay.rules.seats import partner
from replay.rules.winning import winning_reason
from replay.wording.words import Words, one_line, run_on


class LedgerRow(NamedTuple):
    item: str
    detail: str
    defenders: int | None
    banker: int | None


def title(hand: Hand, words: Words) -> str:
    return one_line(words.prose(hand.title) or hand.id or "") or words("word.untitled")


def contract_facts(judgement: Judgement, words: Words, *, brief: bool = False) -> list[str]:
    """Game, banker, trump, and bid or level. `brief` leaves out the game and trump."""
    contract, rules = judgement.contract, judgement.rules
    facts = [
        not brief and words(f"game.{judgement.hand.game}"),
        contract.banker and words("word.banker_is", seat=contract.banker),
        not brief and contract.trump and words("word.trump_is", symbol=words.trump(contract.trump)),
        rules.auction == "bids" and contract.bid is not None and words("word.bid_is", bid=contract.bid),
        rules.has_level
        and (judgement.hand.level or not judgement.hand.figures)
        and words("word.level_is", rank=contract.level),
    ]
    return [fact for fact in facts if isinstance(fact, str)]


def headline(judgement: Judgement, words: Words) -> str:
    """The result in a sentence or two. Where placings are the win, they come first."""
    score, outcome, ending = judgement.score, judgement.outcome, judgement.hand.accepted_ending
    if judgement.errors:
        return words("headline.invalid")
    if judgement.contract.void:
        return words("headline.redeal" if ending else "headline.void")
    if outcome is None:
        return words("headline.unfinished", points=points_so_far(judgement))
    if ending and outcome.conceded_by:
        return words("headline.conceded", seat=ending.seat, side=score.winner)
    placing = None
    firsts = {each.finish_order[:1] for each in judgement.outcomes}
    if score.finish and len(firsts) == 1:
        first = outcome.finish_order[0]
        key = "headline.tied" if score.finish == "tie" else "headline.placed"
        placing = words(key, seat=first, partner_seat=partner(first), finish=score.finish)
    facts = {"total": judgement.figure("defender_total"), "points": score.defender_points}
    return words.sentences(placing, words(f"headline.{_result_key(judgement)}", **facts))


def _result_key(judgement: Judgement) -> str:
    score, rules = judgement.score, judgement.rules
    bank = "" if rules.finish == "none" else "bank_"
    if all(dig_wins(rules, outcome.last) for outcome in judgement.outcomes):
        return "dig_wins"
    if score.winner and score.defender_total is not None:
        return bank + score.winner
    if judgement.hand.format > 1:
        return f"ranged_{bank}{score.winner or 'open'}"
    return f"whatever_{score.winner}" if score.winner else "open"


def amendments(judgement: Judgement, words: Words) -> list[str]:
    """The result after the table's penalty, and an organiser's decision."""

    def told(score: Score, with_total: bool) -> str:
        parts = [
            score.winner and words("effect.winner", side=score.winner),
            with_total
            and score.defender_total is not None
            and words("effect.defender_total", count=score.defender_total),
            score.payments and words("effect.payments", payments=score.payments),
        ]
        return words("word.semicolon").join(part for part in parts if isinstance(part, str)) or words(
            "effect.winner_open"
        )

    rules, decision, found = judgement.rules, judgement.hand.decision, []
    if judgement.after_penalty:
        result = told(judgement.after_penalty, rules.penalty == "points")
        found.append(words(f"amendment.{rules.penalty}", count=rules.penalty_points, result=result))
    if decision:
        result = told(judgement.final, False) if decision.winner or decision.payments else words("amendment.stands")
        found.append(
            words(
                "amendment.decision",
                who=one_line(decision.by or "") or words("amendment.organiser"),
                result=result,
                why=run_on(words.prose(decision.reason)),
            )
        )
    return found


def results(judgement: Judgement, words: Words) -> list[str]:
    """The result as played, then each amendment. The last is the one that counts."""
    later = amendments(judgement, words)
    return [words.labelled(words("amendment.as_played") if later else "", headline(judgement, words)), *later]


def status_text(judgement: Judgement, words: Words) -> str:
    return words(f"status.{judgement.status}", count=len(judgement.violations))


def when(hand: Hand, trick: int, words: Words) -> str:
    return _when(trick_name(hand, trick), words) if trick else words("word.before_play")


def _when(name: TrickName, words: Words) -> str:
    return words("kind.trick", when=name)


def step_text(hand: Hand, step: Step, words: Words) -> str:
    """A step as a player names it, such as "trick 11, 南". The hand need not have that step any more."""
    if step.trick:
        place = words.trick(trick_name(hand, step.trick))
        return words("moment.play", place=place, seat=step.seat) if step.seat else place
    kind, _, turn = step.partition(".")
    if not turn:
        return words(f"moment.{kind}")
    speakers = [spoken.seat for spoken in hand.bids or hand.calls or ()]
    if int(turn) > len(speakers):
        return words("moment.auction")
    return words("moment.bid", seat=speakers[int(turn) - 1])


def violation_text(violation: Violation, words: Words) -> str:
    why = violation.facts.get("why")
    facts = {**vars(violation), **violation.facts}
    legal = "violation.legal" if violation.legal_seat == violation.seat else "violation.legal_for"
    return words.sentences(
        words(f"violation.{violation.code}" + (f"_{why}" if why else ""), **facts),
        words(legal, **facts) if violation.legal else None,
        words("violation.source", **facts),
    )


def located_violation(violation: Violation, words: Words) -> str:
    name = violation.facts.get("when", TrickName("from_start", violation.trick))
    place = _when(name, words) if violation.trick else words("word.before_play")
    return words.labelled(place, violation_text(violation, words))


def shape_text(shape: Shape, words: Words) -> str:
    kind = "bomb" if shape.bomb else "throw" if shape.cards else ("single", "pair", "tractor")[min(shape.pairs, 2)]
    return words(f"typed.{kind}", count=shape.bomb or shape.cards or shape.pairs)


def remarks(judgement: Judgement, words: Words) -> list[str]:
    found = [words(f"remark.{remark.code}", **remark.facts) for remark in judgement.remarks]
    if seating := likely_seating(judgement):
        names = judgement.hand.players
        if names and all(names):
            gap = ", " if any(" " in name for name in names) else " "
            found.append(words("remark.other_seating", order=one_line(gap.join(names[seat - 1] for seat in seating))))
        else:
            found.append(words("remark.other_numbering", order=seating))
    return found


def reason_text(order: Order, trick: TrickResult | RecalledTrick, words: Words) -> str:
    if not trick.plays:
        return words("reason.missed")
    if trick.lead is None or trick.winner is None:
        return words("reason.as_told" if trick.winner else "reason.winner_open")
    winner = trick.seats.index(trick.winner) if trick.winner in trick.seats else 0
    return words(f"reason.{winning_reason(order, trick.lead, trick.plays, winner)}")


def line_text(line: LedgerLine, words: Words) -> str:
    return words(f"line.{line.code}", **line.facts)


def ledger_rows(judgement: Judgement, words: Words) -> list[LedgerRow]:
    return [
        LedgerRow(words(f"kind.{line.kind}", **line.facts), line_text(line, words), line.defenders, line.banker)
        for line in ledger(judgement)
    ]


def ledger_headings(words: Words) -> list[str]:
    return [words(f"ledger.{column}") for column in LedgerRow._fields]
