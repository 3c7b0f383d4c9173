"""Playing other cards on the table, and editing the lines that this makes."""

from collections.abc import Callable, Sequence
from itertools import islice, pairwise
from random import Random
from typing import Any, NamedTuple

from replay.analysis.policy import plain_play
from replay.cards import Cards, all_named
from replay.dashboard import board, saving
from replay.dashboard.desk import Desk
from replay.problems import RecordError
from replay.record.hand import Hand
from replay.record.parts import Play
from replay.referee.judge import judge
from replay.referee.positions import Position, positions, table_at
from replay.referee.variations import Path, edited, is_open, line_at, next_step, with_cards_stated, with_plays
from replay.viewer.study import line_name

MOST_PLAYS_SCANNED = 3000


class Decision(NamedTuple):
    before: Position
    played: Cards

    def legal(self, most: int) -> list[Cards]:
        return list(islice(self.before.legal_plays(), most))


def author(desk: Desk) -> str | None:
    """The name that the coach signs with."""
    return desk.form.get("author")


def changing(path: Path, field: str, change: Callable[[Sequence[Any]], Sequence[Any]]) -> Callable[[Hand], Hand]:
    """An edit to a line's notes, quizzes or variations."""
    return lambda hand: edited(hand, path, lambda line: line.changed(**{field: change(getattr(line, field)) or None}))


def decision_at(line: Hand, at: str) -> Decision | None:
    """The choice that made this step, if the chooser's hand is known."""
    for before, after in pairwise(positions(line)):
        if (
            next_step(before) == at
            and after.plays
            and all_named(after.plays[-1].cards)
            and after.plays[-1].seat == before.turn
            and any(before.legal_plays())
        ):
            return Decision(before, table_at(before).order.sorted(after.plays[-1].cards))
    return None


def hints(desk: Desk) -> dict[str, Any]:
    """For the step on the table: the cards that are part of some legal play, or None if there are too many to tell."""
    at = board.frame(desk).get("next")
    before = next((step for step in positions(line_at(desk.hand, board.path(desk))) if next_step(step) == at), None)
    plays = list(islice(before.legal_plays(), MOST_PLAYS_SCANNED)) if at and before else []
    cards = sorted({card for play in plays for card in play}) if 0 < len(plays) < MOST_PLAYS_SCANNED else None
    return {"line": desk.line, "at": at, "cards": cards}


def make_plays(desk: Desk, path: Path, at: str, plays: Sequence[Play], author: str | None = None) -> None:
    """Add plays to a line, and show the first of them."""
    with saving.reporting(desk):
        hand, path = with_plays(desk.hand, path, at, plays, author)
        if errors := judge(line_at(hand, path)).errors if hand != desk.hand else ():
            raise RecordError(errors)
        saving.edit(desk, lambda _: hand)
        board.seek_to(desk, at, line_name(path))


def play_out(desk: Desk) -> None:
    """Finish the variation with the plain policy."""
    line = line_at(desk.hand, board.path(desk))
    last = positions(with_cards_stated(line))[-1]
    table, rng, plays = table_at(last), Random(0), []
    while table.turn and is_open(last):
        plays.append(Play(seat=table.turn, cards=plain_play(table, judge(line).kitty or (), rng)))
        table.play(plays[-1].cards)
    if plays and (at := next_step(last)):
        make_plays(desk, board.path(desk), at, plays)


def delete_line(desk: Desk) -> None:
    path, start = board.path(desk), board.view(desk)["lines"][desk.line]["start"]
    saving.edit(desk, lambda hand: edited(hand, path, lambda _: None))
    desk.seek(start - 1, line_name(path[:-1]))
