"""The ledger's lines for the tricks of a hand from memory. An open figure has no amount, and its range in words."""

from collections.abc import Iterator

from replay.cards import POINTS
from replay.record.numbering import trick_name
from replay.record.parts import Forgotten
from replay.referee.facts import LedgerLine
from replay.referee.judge import Judgement
from replay.referee.memory.facts import RecalledTrick


def recalled_lines(judgement: Judgement, tricks: list[RecalledTrick]) -> Iterator[LedgerLine]:
    hand = judgement.hand
    fines = {fine.trick: fine for fine in judgement.fines}
    for trick, told in zip(tricks, hand.tricks, strict=False):
        when = trick_name(hand, trick.number)
        facts = {"trick": trick.number, "when": when, "seat": trick.winner, "either_seats": trick.possible_winners}
        facts |= {"points": trick.point_range, "share": trick.to_defenders}
        defenders, banker = trick.to_defenders.exact, trick.to_banker.exact
        if isinstance(told, Forgotten):
            yield LedgerLine(
                "gap", "gap_counted" if told.count else "gap", facts | {"count": told.count}, defenders, banker
            )
            continue
        cards = [card for play in trick.plays for card in play if POINTS.get(card)]
        if trick.winner is None:
            code = "winner_open"
        elif not trick.plays:
            code = "missed"
        elif trick.points != sum(POINTS[card] for card in cards):
            code = "points_unnamed"
        else:
            code = "points" if cards else "no_points"
        # As in any ledger, a trick has an amount only in the column of the side that took it.
        if judgement.side_of_all(trick.possible_winners) == "banker":
            defenders = None
        elif judgement.side_of_all(trick.possible_winners) == "defenders":
            banker = None
        yield LedgerLine("trick", code, facts | {"cards": cards}, defenders, banker)
        if fine := fines.get(trick.number):
            yield LedgerLine("fine", "fine", {"trick": fine.trick, "when": when, "seat": fine.seat}, fine.points)
    yield from _open_lines_together(judgement, tricks)


def _open_lines_together(judgement: Judgement, tricks: list[RecalledTrick]) -> Iterator[LedgerLine]:
    """A total can be known though its parts are not, and the columns must still add up to it."""
    hand, score = judgement.hand, judgement.score
    defenders = banker = None
    if any(trick.to_defenders.width for trick in tricks) and (total := tricks[-1].running_total.exact) is not None:
        earlier = hand.position.defender_points if hand.position else 0
        defenders = total - earlier - sum(trick.to_defenders.exact or 0 for trick in tricks)
    taken = {outcome.banker_points for outcome in judgement.outcomes}
    simply_added = len(taken) == 1 and score.banker_total is not None and not (hand.position or hand.accepted_ending)
    if any(trick.to_banker.width for trick in tricks) and simply_added:
        banker = taken.pop() - sum(trick.to_banker.exact or 0 for trick in tricks)
    if defenders is not None or banker is not None:
        yield LedgerLine("unsplit", "unsplit", {}, defenders, banker)
