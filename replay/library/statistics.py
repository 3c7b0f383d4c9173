"""Figures over many hands. Each function takes the frame from `seat_frame`."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import pandas as pd

from replay.library.rows import HandRow, in_playing_order
from replay.rules.seats import SEATS, partner

Measure: TypeAlias = Literal["payments", "wins", "levels"]
MEASURES: tuple[Measure, ...] = get_args(Measure)


class Rate(NamedTuple):
    hits: int
    total: int


def _rate(flags: "pd.Series[bool]") -> Rate:
    """Hands that leave the matter open are not counted."""
    known = flags.dropna()
    return Rate(int(known.sum()), len(known))


def _hand_columns(row: HandRow) -> dict[str, object]:
    columns = row._asdict() | row.score._asdict()
    columns["date"] = row.date and row.date.isoformat()
    columns["first_out"] = row.first_out
    for seat in SEATS:
        columns[f"player_{seat}"] = row.players[seat - 1] or None
        columns[f"payment_{seat}"] = row.score.payments[seat - 1] if row.score.payments else None
    return columns


def seat_frame(rows: Sequence[HandRow]) -> pd.DataFrame:
    """A row for each seat of each hand with a result, oldest first. `player` is missing for a placeholder."""
    scored = [row for row in rows if row.score.winner or any(row.score.payments or ())]
    scored.sort(key=in_playing_order)
    hands = pd.DataFrame([_hand_columns(row) for row in scored])
    if hands.empty:
        return hands
    numbers = ["banker", "first_out", "bid", "kitty_points", "level_gain", *(f"payment_{seat}" for seat in SEATS)]
    hands[numbers] = hands[numbers].astype(float)
    frames = []
    for seat in SEATS:
        with_banker = (hands.banker == seat) | (hands.partners & (hands.banker == partner(seat)))
        side_won = hands.winner.notna() & ((hands.winner == "banker") == with_banker)
        payments = hands[f"payment_{seat}"].fillna(0).astype(int)
        own: dict[str, Any] = {
            "hand": hands.index,
            "player": hands[f"player_{seat}"],
            "partner": hands[f"player_{partner(seat)}"].where(hands.partners),
            "is_banker": hands.banker == seat,
            "defending": ~with_banker,
            "side_won": side_won,
            # Where placings are the win, the payments show it.
            "wins": (payments > 0).where(hands.finish.notna(), side_won).astype(bool),
            "first": hands.first_out.isin([seat, partner(seat)]),
            "payments": payments,
            "levels": hands.level_gain.fillna(0).astype(int) * side_won,
            "violations": [sum(by == seat for _, by in found) for found in hands.violations],
        }
        frames.append(hands[["date", "game", "bid", "dug", "kitty_points", "finish"]].assign(**own))
    return pd.concat(frames).sort_values("hand", kind="stable").reset_index(drop=True)


def player_rates(seats: pd.DataFrame) -> dict[str, dict[str, Rate]]:
    found = {}
    for player, own in seats.groupby("player"):
        banking, defending, placed = own[own.is_banker], own[own.defending], own[own.finish.notna()]
        found[str(player)] = {
            "as_banker": _rate(banking.side_won),
            "as_defender": _rate(defending.side_won),
            "digs_made": _rate(defending.dug),
            "digs_suffered": _rate(banking.dug),
            **{
                finish: _rate((placed.finish == finish) & (placed["first"] | (finish == "tie")))
                for finish in ("double", "single", "tie")
            },
        }
    return found


def points_buried(seats: pd.DataFrame) -> dict[str, tuple[float, int]]:
    """By banker: the mean, and the number of hands whose kitty is known."""
    known = seats[seats.is_banker & seats.kitty_points.notna()].groupby("player").kitty_points
    return {str(player): (float(points.mean()), len(points)) for player, points in known}


def success_by_bid(seats: pd.DataFrame) -> list[tuple[str, int, Rate]]:
    banking = seats[seats.is_banker & seats.bid.notna()]
    return [
        (own.game.iloc[0], int(own.bid.iloc[0]), _rate(own.side_won)) for _, own in banking.groupby(["game", "bid"])
    ]


def finishes(seats: pd.DataFrame) -> dict[str, Rate]:
    placed = seats[seats.is_banker & seats.finish.notna()].finish
    return {finish: _rate(placed == finish) for finish in ("double", "single", "tie")} if len(placed) else {}


def partnerships(seats: pd.DataFrame) -> list[tuple[str, str, Rate, int]]:
    """Each pair's win rate and payments to each of them, most hands first."""
    known = seats.dropna(subset=["player", "partner"])
    # A pair has two rows in a hand, or one if the frame is of a single player.
    once = known if known.player.nunique() == 1 else known[known.player.astype(str) < known.partner.astype(str)]
    pairs = once.groupby(["player", "partner"])
    found = [(own.player.iloc[0], own.partner.iloc[0], _rate(own.wins), int(own.payments.sum())) for _, own in pairs]
    return sorted(found, key=lambda pair: -pair[2].total)


def running_payments(seats: pd.DataFrame) -> dict[str, "pd.Series[int]"]:
    """By day if every hand has a date and there are several days, and otherwise by hand. Most active player first."""
    by_day = seats.date.notna().all() and seats.date.nunique() > 1
    steps = seats.date if by_day else seats.hand + 1
    totals = {str(player): own.payments.groupby(steps).sum().cumsum() for player, own in seats.groupby("player")}
    return {str(player): totals[str(player)] for player in seats.player.value_counts().index}


class Placing(NamedTuple):
    """One person's line in the standings."""

    rank: int
    player: str
    payments: int
    wins: int
    levels: int
    hands: int
    violations: int


def standings(seats: pd.DataFrame, by: Measure = "payments") -> list[Placing]:
    """Ties go by the other two measures, then fewer violations, then fewer hands; after that, a rank is shared."""
    if seats.empty:
        return []
    sums = {name: (name, "sum") for name in (*MEASURES, "violations")}
    table = seats.groupby("player").agg(hands=("hand", "size"), **sums)
    order = [by, *(measure for measure in MEASURES if measure != by), "violations", "hands"]
    table = table.sort_values(order, ascending=[False, False, False, True, True], kind="stable").reset_index()
    ranks = pd.Series(table.index + 1).mask(table.duplicated(order)).ffill().astype(int)
    lines = table.assign(rank=ranks)[list(Placing._fields)]
    return [Placing(*line) for line in lines.to_numpy().tolist()]
