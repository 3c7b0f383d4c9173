"""Takes out lone plays that are no trick of their own, but talk about the tricks before."""

from collections.abc import Sequence

from replay.formats.messages.clauses import OPENS
from replay.formats.messages.events import Gap, Grouped, Holding, Marker, ToldTrick, Total
from replay.formats.messages.piles import Told


def without_afterthoughts(found: Grouped) -> Grouped:
    kept: list[ToldTrick] = []
    pending: list[Gap | Total] = []  # what was told just before an afterthought still stands where it was
    for trick in found.tricks:
        told = trick.plays[0].told
        is_alone = bool(kept) and len(trick.plays) == 1 and not trick.crowds
        if is_alone and _is_only_a_later_card(trick):
            kept[-1].holdings.append(Holding(told.clause, told.people, None, told.pile, told.kinds | {"again"}))
        elif is_alone and _is_an_echo(trick, kept):
            found.echoes.append(told)
        else:
            trick.since, pending = pending + trick.since, []
            kept.append(trick)
            continue
        kept[-1].holdings += trick.holdings
        kept[-1].remarks += trick.remarks
        pending += trick.since
    return Grouped(found.opening, kept, pending + found.ending, found.echoes)


def _follows_a_gap(trick: ToldTrick) -> bool:
    return any(isinstance(each, Gap) for each in trick.since)


def _is_only_a_later_card(trick: ToldTrick) -> bool:
    """后来他又跟了张红桃5 tells nothing of that trick, only that he still held the card."""
    seat, told = trick.plays[0]
    is_a_follow = seat is not None and told.says("follows", "discards", "ruffs") and bool(told.pile)
    return is_a_follow and _follows_a_gap(trick) and not trick.marker.from_end


def _is_an_echo(trick: ToldTrick, earlier: Sequence[ToldTrick]) -> bool:
    """有黑桃还杀我的A names only cards that were told before."""
    seat, told = trick.plays[0]
    has_a_place = trick.marker != Marker() or _follows_a_gap(trick) or told.in_list
    if has_a_place or told.says("then", "again", *OPENS) or (trick.is_abrupt and not told.names_cards):
        return False
    plays = [play.told for each in earlier for play in each.plays if seat in (None, play.seat)]
    held = [holding for each in earlier for holding in each.holdings]
    known = [card for said in (*plays, *held) for card in said.pile.cards]
    return all(any(_may_be_the_same(card, other) for other in known) for card in told.pile.cards if card.rank)


def _may_be_the_same(card: Told, other: Told) -> bool:
    return card.rank == other.rank and (card.suit == other.suit or None in (card.suit, other.suit))
