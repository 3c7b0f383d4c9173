"""A match's score sheet: payments added up, and the bank and levels carried from hand to hand."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from replay.record.hand import Hand
from replay.record.match import Match
from replay.referee.facts import Remark
from replay.referee.judge import Judgement, judge
from replay.referee.next_hand import banker_after, move_after
from replay.rules.levels import SideLevels
from replay.rules.seats import NEXT_SEAT, SEATS

Levels: TypeAlias = tuple[str, ...]


class Standing(NamedTuple):
    """Between hands. `banker` is None where an auction decides; `champion` is a seat of the side that has won."""

    levels: Levels = ("2", "2")
    banker: int | None = None
    champion: int | None = None

    def level_of(self, seat: int) -> str:
        return self.levels[(seat - 1) % 2]

    def with_level(self, seat: int, level: str) -> "Standing":
        return self._replace(levels=(level, self.levels[1]) if seat % 2 else (self.levels[0], level))


class SheetRow(NamedTuple):
    """`totals` are by name, or by seat where the players have none."""

    judgement: Judgement
    flags: tuple[Remark, ...]
    totals: Mapping[str | int, int]
    after: Standing


def score_sheet(match: Match) -> list[SheetRow]:
    standing, rows = Standing(match.levels), []
    totals: dict[str | int, int] = {}
    for hand in match.hands:
        judgement = on_sheet(judge(hand), standing)
        flags = flags_for(judgement, standing)
        totals = dict(totals)
        for player, amount in zip(sheet_names(hand.players), judgement.final.payments or (0, 0, 0, 0), strict=True):
            totals[player] = totals.get(player, 0) + amount
        standing = after_hand(standing, judgement)
        rows.append(SheetRow(judgement, flags, totals, standing))
    return rows


def on_sheet(judgement: Judgement, standing: Standing) -> Judgement:
    """With both sides' levels as the match has them, which the hand alone cannot know."""
    banker = judgement.contract.banker
    if banker is None or not judgement.rules.keeps_levels:
        return judgement
    levels = SideLevels(standing.level_of(banker), standing.level_of(NEXT_SEAT[banker]))
    return replace(judgement, levels_on_sheet=levels)


def with_levels_stated(judgement: Judgement) -> Hand:
    """Its hand, with the sheet's levels written in if a claim or a house rule needs them."""
    hand, levels = judgement.hand, judgement.levels_on_sheet
    if levels is None or not (judgement.rules.bends_levels or any(claim.next_level for claim in hand.claims)):
        return hand
    return hand.changed(level=hand.level or (levels.banker if hand.figures else None), defenders_level=levels.defenders)


def standing_after(levels: Levels, hands: Sequence[Hand]) -> Standing:
    """For the first hands of a match that began at these levels."""
    standing = Standing(levels)
    for hand in hands:
        standing = after_hand(standing, on_sheet(judge(hand), standing))
    return standing


def sheet_names(players: Sequence[str] | None) -> Sequence[str | int]:
    return players if players and all(players) and len(set(players)) == len(SEATS) else SEATS


def flags_for(judgement: Judgement, standing: Standing) -> tuple[Remark, ...]:
    hand, rules, banker = judgement.hand, judgement.rules, judgement.contract.banker
    if standing.champion:
        return (Remark("match_over", {}),)
    flags = []
    if banker and rules.auction != "bids" and standing.banker not in (None, banker):
        flags.append(Remark("wrong_banker", {"seat": banker, "due_seat": standing.banker}))
    # Totals alone do not depend on the level, so such a hand need not state it.
    if banker and rules.keeps_levels and rules.has_level and (hand.level or not hand.figures):
        due = standing.level_of(banker)
        if judgement.contract.level != due:
            flags.append(Remark("wrong_level", {"level": judgement.contract.level, "due": due}))
    if banker and rules.keeps_levels and hand.defenders_level not in (None, judgement.levels_before.defenders):
        flags.append(
            Remark("wrong_defenders_level", {"level": hand.defenders_level, "due": judgement.levels_before.defenders})
        )
    return tuple(flags)


def after_hand(standing: Standing, judgement: Judgement) -> Standing:
    """`judgement` must have been made `on_sheet`."""
    banker, result = judgement.contract.banker, judgement.final
    if judgement.contract.void:
        return standing
    if banker is None or result.winner is None:
        return standing._replace(banker=None)
    standing = standing._replace(banker=banker_after(judgement, result) or standing.banker)
    move = move_after(judgement, result)
    if move is None or standing.champion:
        return standing
    for seat, level in zip((banker, NEXT_SEAT[banker]), move.after, strict=True):
        standing = standing.with_level(seat, level or standing.level_of(seat))
    return standing._replace(champion=banker) if move.wins_match else standing
