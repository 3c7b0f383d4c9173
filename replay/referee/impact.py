"""Did a violation matter? Whether a legal play could have given its trick to someone else."""

from collections.abc import Iterable
from itertools import islice, pairwise
from typing import NamedTuple

from replay.cards import Cards
from replay.referee.facts import TrickResult, Violation
from replay.referee.judge import Judgement
from replay.referee.positions import positions, table_at
from replay.referee.table import Table
from replay.rules.plays import legal_follows
from replay.rules.seats import SEATS_AFTER
from replay.rules.units import Lead, read_lead
from replay.rules.winning import beats, winning_place

MOST_PLAYS_TRIED = 1000


class Impact(NamedTuple):
    """`finding` is a code. Where the winner could have changed, `cards` would have given the trick to `seat`."""

    finding: str
    points: int | None = None
    seat: int | None = None
    cards: Cards = ()


def impacts(judgement: Judgement) -> list[Impact]:
    """One for each violation."""
    steps = positions(judgement.hand) if judgement.violations else ()
    before = {(after.trick, after.plays[-1].seat): step for step, after in pairwise(steps) if after.plays}
    found = []
    for violation in judgement.violations:
        trick = next((trick for trick in judgement.tricks if trick.number == violation.trick), None)
        if trick is None:
            found.append(Impact("unfinished" if violation.trick else "before_play"))
        elif trick.lead is None or trick.winner is None:
            found.append(Impact("other_trick" if violation.code == "lead_out_of_turn" else "hidden", trick.points))
        else:
            played = TrickResult(trick.number, trick.winner, 0, trick.seats, trick.plays, trick.lead)
            impact = _impact(violation, played, table_at(before[violation.trick, violation.seat]))
            found.append(impact._replace(points=trick.points))
    return found


def _impact(violation: Violation, trick: TrickResult, table: Table) -> Impact:
    plays = dict(zip(trick.seats, trick.plays, strict=True))
    if violation.code == "lead_out_of_turn" or (table.lead and table.lead.kind == "illegal"):
        return Impact("other_trick")
    if violation.code == "play_out_of_turn":
        in_order = [seat for seat in (trick.seats[0], *SEATS_AFTER[trick.seats[0]]) if seat in plays]
        winner = _winner(table, [(seat, plays[seat]) for seat in in_order])
        return Impact("same") if winner == trick.winner else Impact("changed", None, winner, violation.cards)
    if table.lead is None:
        return _of_a_lead(violation, trick, table)
    tried = list(islice(_surely_legal(table, table.lead, violation.seat), MOST_PLAYS_TRIED))
    for cards in tried:
        winner = _winner(table, (plays | {violation.seat: cards}).items())
        if winner != trick.winner:
            return Impact("changed", None, winner, cards)
    if not table.knows(violation.seat):
        return Impact("hidden")
    return Impact("same" if len(tried) < MOST_PLAYS_TRIED else "too_many")


def _surely_legal(table: Table, lead: Lead, seat: int) -> Iterable[Cards]:
    """Whatever else the seat held, cards of the led suit answer a lead that has no pair."""
    order, hand = table.order, table.hands[seat]
    if table.knows(seat):
        return legal_follows(order, lead, hand)
    pool = order.of_suit(hand, lead.suit)
    return legal_follows(order, lead, pool) if not lead.pairs and len(pool) >= len(lead.cards) else ()


def _of_a_lead(violation: Violation, trick: TrickResult, table: Table) -> Impact:
    """The others would have answered a legal lead with other cards, so ask what they could have done."""
    order, lead = table.order, read_lead(table.order, violation.legal)
    if trick.winner != violation.seat:
        return Impact("other_trick")
    finding = "unbeatable"
    for seat, hand in table.others(violation.seat).items():
        if not table.knows(seat):
            finding = "hidden"
            continue
        answers = list(islice(legal_follows(order, lead, hand), MOST_PLAYS_TRIED)) if hand else []
        if any(beats(order, lead, cards, lead.cards) for cards in answers):
            return Impact("beatable", None, seat, lead.cards)
        finding = "too_many" if len(answers) == MOST_PLAYS_TRIED else finding
    return Impact(finding, cards=lead.cards)


def _winner(table: Table, plays: Iterable[tuple[int, Cards]]) -> int:
    seats, cards = zip(*plays, strict=True)
    return int(seats[winning_place(table.order, cards)])
