"""A judgement, in words."""

from typing import Literal, NamedTuple

from replay.record.hand import Hand
from replay.record.invented import has_invented_cards
from replay.record.numbering import TrickName, trick_name
from replay.record.parts import Shape
from replay.record.step import Step
from replay.referee.direction import likely_seating
from replay.referee.facts import LedgerLine, TrickResult, Violation
from replay.referee.judge import Judgement
from replay.referee.ledger import ledger, points_so_far
from replay.referee.memory.facts import RecalledTrick, Span
from replay.referee.next_hand import level_lines, level_remarks
from replay.rules.options import Rules, Side
from replay.rules.order import Order
from replay.rules.scoring import Score, dig_wins
from replay.rules.seats import partner
from replay.rules.winning import winning_reason
from replay.wording.words import Words, one_line, run_on

# If nobody recalls the last lead, a whole hand thrown at once can multiply the kitty to a figure that tells nothing.
_FAR_FETCHED_TOTAL = 1000


class LedgerRow(NamedTuple):
    item: str
    detail: str
    defenders: int | None
    banker: int | None


class Stage(NamedTuple):
    """One result of a hand: a sentence, then its payments and an organiser's reason, if there are any."""

    kind: Literal["as_played", "penalty", "decision"]
    sentence: str
    payments: str | None = None
    reason: str | None = None

    def text(self, words: Words) -> str:
        return words.sentences(self.sentence, self.payments, self.reason)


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
    """The result as played, in a sentence or two. Where placings are the win, they come first."""
    text = _headline(judgement, words)
    return words("edited.invented_result", text=text) if has_invented_cards(judgement.hand) else text


def _headline(judgement: Judgement, words: Words) -> str:
    score, outcome, ending = judgement.score, judgement.outcome, judgement.hand.accepted_ending
    if judgement.errors:
        return words("headline.invalid")
    if judgement.contract.void:
        return words("headline.redeal" if ending else "headline.void")
    if outcome is None:
        return words("headline.unfinished", points=points_so_far(judgement))
    if ending and outcome.conceded_by:
        return words("headline.conceded", seat=ending.seat, side=score.winner)
    facts = {"total": _total_as_told(judgement), "points": score.defender_points}
    return words.sentences(_placings_sentence(judgement, words), words(f"headline.{_result_key(judgement)}", **facts))


def _total_as_told(judgement: Judgement) -> int | Span | str | None:
    total = judgement.figure("defender_total")
    if isinstance(total, Span) and total.most >= _FAR_FETCHED_TOTAL:
        return f"{total.least}+"
    return total


def placings_text(judgement: Judgement, words: Words) -> str | None:
    """Who wins by placings as played, if the record shows it."""
    finish = judgement.score.finish
    if finish == "tie":
        return words("outcome.tied")
    if judgement.placed_first(judgement.score) is None:
        return None
    first = min(outcome.finish_order[0] for outcome in judgement.outcomes)
    return words("outcome.placed", seat=first, partner_seat=partner(first), finish=finish)


def _placings_sentence(judgement: Judgement, words: Words) -> str | None:
    if judgement.score.finish == "tie":
        return words("headline.tied")
    placings = placings_text(judgement, words)
    return placings and words("headline.placed", result=placings)


def _result_key(judgement: Judgement) -> str:
    score, rules = judgement.score, judgement.rules
    bank = "" if rules.finish == "none" else "bank_"
    if all(dig_wins(rules, outcome.last) for outcome in judgement.outcomes):
        return "dig_wins"
    if score.winner and score.defender_total is not None:
        return bank + score.winner
    if judgement.hand.from_memory:
        return f"ranged_{bank}{score.winner or 'open'}"
    return f"whatever_{score.winner}" if score.winner else "open"


def stages(judgement: Judgement, words: Words) -> list[Stage]:
    """The result as played, then after the table's penalty, then by an organiser's decision. The last one counts."""
    found = [Stage("as_played", headline(judgement, words), _payments_text(judgement.score, words))]
    if penalised := judgement.after_penalty:
        found.append(Stage("penalty", _penalty_text(judgement, penalised, words), _payments_text(penalised, words)))
    decision = judgement.hand.decision
    if decision is None:
        return found
    who = one_line(decision.by or "") or words("amendment.organiser")
    reason = words("amendment.reason", why=run_on(words.prose(decision.reason)))
    if decision.winner:
        sentence = words("amendment.decision", who=who, result=words(f"outcome.{decision.winner}"))
        paid = _payments_text(judgement.final, words, even_if_nil=bool(decision.payments))
        return [*found, Stage("decision", sentence, paid, reason)]
    if decision.payments:
        sentence = words("amendment.payments", who=who, payments=decision.payments)
        return [*found, Stage("decision", sentence, None, reason)]
    upheld = found.pop()
    sentence = words.sentences(upheld.sentence, words("amendment.stands", who=who))
    return [*found, Stage("decision", sentence, upheld.payments, reason)]


def _payments_text(result: Score, words: Words, *, even_if_nil: bool = False) -> str | None:
    if result.payments and (even_if_nil or any(result.payments)):
        return words("outcome.payments", payments=result.payments)
    return None


def _penalty_text(judgement: Judgement, penalised: Score, words: Words) -> str:
    rules = judgement.rules
    if rules.penalty == "lose_hand":
        result = words(f"outcome.{penalised.winner}")
        return words("amendment.lose_hand", result=result, seat=judgement.violations[0].seat)
    parts = [winner_text(rules, penalised.winner, words)]
    if penalised.defender_total is not None:
        parts.append(words("outcome.total", count=penalised.defender_total))
    sentence = words("amendment.points", count=rules.penalty_points, result=words("word.and").join(parts))
    return words.sentences(_placings_sentence(judgement, words), sentence)


def winner_text(rules: Rules, winner: Side | None, words: Words, section: str = "outcome") -> str:
    """Who wins on points. Where placings are the win, points settle only the bank."""
    bank = "" if rules.finish == "none" else "bank_"
    return words(f"{section}.{bank}{winner or 'open'}")


def amendments(judgement: Judgement, words: Words) -> list[str]:
    """The result after the table's penalty, and an organiser's decision."""
    return [stage.text(words) for stage in stages(judgement, words) if stage.kind != "as_played"]


def results(judgement: Judgement, words: Words) -> list[str]:
    """Each of the `stages` as one text. The last is the one that counts, and the others are labelled."""
    *earlier, last = stages(judgement, words)
    labelled = [words.labelled(words(f"overturned.{stage.kind}"), stage.sentence) for stage in earlier]
    return [*labelled, last.sentence if last.kind == "as_played" else last.text(words)]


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
    if step.exchange_number:
        return words("moment.exchange", count=turn)
    speakers = [spoken.seat for spoken in hand.bids or hand.calls or ()]
    if int(turn) > len(speakers):
        return words("moment.auction")
    return words("moment.bid", seat=speakers[int(turn) - 1])


def violation_sentence(violation: Violation, words: Words) -> str:
    why = violation.facts.get("why")
    return words(f"violation.{violation.code}" + (f"_{why}" if why else ""), **_facts_of(violation))


def violation_grounds(violation: Violation, words: Words) -> str:
    """What could have been played, and whose rule it is."""
    key = "violation.legal" if violation.legal_seat == violation.seat else "violation.legal_for"
    legal = words(key, **_facts_of(violation)) if violation.legal else None
    return words.sentences(legal, words(f"grounds.{violation.source}"))


def _facts_of(violation: Violation) -> dict[str, object]:
    return {**vars(violation), **violation.facts}


def violation_text(violation: Violation, words: Words) -> str:
    return words.sentences(violation_sentence(violation, words), violation_grounds(violation, words))


def located_sentence(violation: Violation, words: Words) -> str:
    name = violation.facts.get("when", TrickName("from_start", violation.trick))
    place = _when(name, words) if violation.trick else words("word.before_play")
    return words.labelled(place, violation_sentence(violation, words))


def located_violation(violation: Violation, words: Words) -> str:
    """To stand alone. Nobody should lose an argument to a default or a house rule without being told so."""
    source = None if violation.source == "text" else words(f"grounds.{violation.source}")
    return words.sentences(located_sentence(violation, words), source)


def shape_text(shape: Shape, words: Words) -> str:
    kind = "bomb" if shape.bomb else "throw" if shape.cards else ("single", "pair", "tractor")[min(shape.pairs, 2)]
    return words(f"typed.{kind}", count=shape.bomb or shape.cards or shape.pairs)


def remarks(judgement: Judgement, words: Words) -> list[str]:
    found = [
        words(f"remark.{remark.code}", **remark.facts) for remark in (*judgement.remarks, *level_remarks(judgement))
    ]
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


def house_level_texts(judgement: Judgement, words: Words) -> list[str]:
    """What a house rule did to the levels in the result that counts, if it did anything."""
    lines = list(level_lines(judgement, judgement.final)) if judgement.rules.bends_levels else []
    if all(line.code in ("levels", "no_levels") for line in lines):
        return []
    told = [line_text(line, words) for line in lines if line.code != "no_levels"]
    return [words.sentences(*(text + words("word.stop") for text in told))]


def ledger_rows(judgement: Judgement, words: Words) -> list[LedgerRow]:
    return [
        LedgerRow(_item_text(line, words), line_text(line, words), line.defenders, line.banker)
        for line in ledger(judgement)
    ]


def _item_text(line: LedgerLine, words: Words) -> str:
    item = words(f"kind.{line.kind}", **line.facts)
    return words("overturned.item", text=item) if line.overturned else item


def ledger_headings(words: Words) -> list[str]:
    return [words(f"ledger.{column}") for column in LedgerRow._fields]
