"""A match's score sheet: payments added up, and the bank and levels carried from hand to hand."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from replay.cards import RANKS
from replay.record.match import Match
from replay.referee.facts import Remark
from replay.referee.judge import Judgement, judge
from replay.rules.seats import SEATS, SEATS_AFTER, partner

Levels: TypeAlias = tuple[str, ...]
TOP_LEVEL = RANKS[-1]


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
        judgement = judge(hand)
        flags = _flags(judgement, standing)
        totals = dict(totals)
        for player, amount in zip(sheet_names(hand.players), judgement.final.payments or (0, 0, 0, 0), strict=True):
            totals[player] = totals.get(player, 0) + amount
        standing = after_hand(standing, judgement)
        rows.append(SheetRow(judgement, flags, totals, standing))
    return rows


def sheet_names(players: Sequence[str] | None) -> Sequence[str | int]:
    return players if players and all(players) and len(set(players)) == len(SEATS) else SEATS


def _flags(judgement: Judgement, standing: Standing) -> tuple[Remark, ...]:
    hand, rules, banker = judgement.hand, judgement.rules, judgement.contract.banker
    if standing.champion:
        return (Remark("match_over", {}),)
    flags = []
    if banker and rules.auction != "bids" and standing.banker not in (None, banker):
        flags.append(Remark("wrong_banker", {"seat": banker, "due_seat": standing.banker}))
    # Totals alone do not depend on the level, so such a hand need not state it.
    if banker and keeps_levels(judgement) and rules.has_level and (hand.level or not hand.figures):
        due = standing.level_of(banker)
        if judgement.contract.level != due:
            flags.append(Remark("wrong_level", {"level": judgement.contract.level, "due": due}))
    return tuple(flags)


def keeps_levels(judgement: Judgement) -> bool:
    return judgement.rules.levels != "none" and judgement.rules.teams == "partners"


def after_hand(standing: Standing, judgement: Judgement) -> Standing:
    rules, banker, result = judgement.rules, judgement.contract.banker, judgement.final
    if judgement.contract.void:
        return standing
    if banker is None or result.winner is None:
        return standing._replace(banker=None)
    held = result.winner == "banker"
    if rules.auction != "bids":
        holder = banker if rules.next_banker == "same" else partner(banker)
        standing = standing._replace(banker=holder if held else SEATS_AFTER[banker][0])
    if not keeps_levels(judgement) or standing.champion:
        return standing
    winner = banker if held else SEATS_AFTER[banker][0]
    level = standing.level_of(winner)
    if held and level == TOP_LEVEL:
        return standing._replace(champion=banker)
    ahead = [rank for rank in RANKS[RANKS.index(level) :] if rank not in rules.removed_ranks or rank == level]
    return standing.with_level(winner, ahead[min(result.level_gain or 0, len(ahead) - 1)])
