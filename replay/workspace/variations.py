"""Playing other cards on the table, and editing the lines that this makes."""

from collections.abc import Sequence
from itertools import islice, pairwise
from random import Random
from typing import NamedTuple

from replay.analysis.policy import plain_play
from replay.cards import Card, Cards, all_named
from replay.problems import RecordError
from replay.record.hand import Hand
from replay.record.parts import Play
from replay.record.step import Step
from replay.referee.judge import judge
from replay.referee.positions import Position, positions, table_at
from replay.referee.variations import Path, edited, is_open, line_at, next_step, with_cards_stated, with_plays
from replay.viewer.messages import Hints, TriedPlay
from replay.viewer.study import line_name, line_path
from replay.workspace.editor import Editor
from replay.workspace.open_hand import OpenHand
from replay.workspace.visit import Visit

MOST_PLAYS_SCANNED = 3000


class Choice(NamedTuple):
    """The position in which a seat chose, and what it played."""

    before: Position
    played: Cards

    def legal(self, most: int) -> list[Cards]:
        return list(islice(self.before.legal_plays(), most))


def choice_at(line: Hand, at: Step) -> Choice | None:
    """None unless this step is a play by a seat whose cards are known."""
    for before, after in pairwise(positions(line)):
        if next_step(before) != at or not after.plays:
            continue
        play = after.plays[-1]
        if all_named(play.cards) and play.seat == before.turn and any(before.legal_plays()):
            return Choice(before, table_at(before).order.sorted(play.cards))
    return None


def _going_alone(before: Position, plays: Sequence[Cards]) -> list[Card]:
    """The legal cards that no other card can join. A leader may try any cards of a suit, even a throw that fails."""
    table = table_at(before)
    alone = {play[0] for play in plays if len(play) == 1} - {card for play in plays if len(play) > 1 for card in play}
    if table.lead:
        return sorted(alone)
    hand = table.hands[table.waiting[0]]
    return sorted(card for card in alone if len(table.order.of_suit(hand, table.order.suit[card])) == 1)


class Variations:
    def __init__(self, visit: Visit, open: OpenHand, editor: Editor) -> None:
        self._visit = visit
        self._open = open
        self._editor = editor

    def hints(self) -> Hints | None:
        """For the step on the table, if cards can be tried: in two panels, and in any while nothing has been played."""
        open, at = self._open, self._open.frame.get("next")
        is_unplayed_ending = open.hand.position is not None and not open.hand.tricks
        if open.panel not in ("coach", "review") and not is_unplayed_ending:
            return None
        steps = positions(line_at(open.hand, open.path)) if at else []
        before = next((position for position in steps if next_step(position) == at), None)
        plays = list(islice(before.legal_plays(), MOST_PLAYS_SCANNED)) if before else []
        is_coaching = open.panel == "coach"
        if not before or not 0 < len(plays) < MOST_PLAYS_SCANNED:
            return Hints(open.cursor.line, at, None, is_coaching=is_coaching)
        legal = sorted({card for play in plays for card in play})
        return Hints(open.cursor.line, at, legal, _going_alone(before, plays), is_coaching)

    def try_play(self, tried: TriedPlay, author: str | None) -> None:
        with self._visit.notices.reporting():
            self.make_plays(line_path(tried.line), tried.at, [Play(seat=tried.seat, cards=tried.cards)], author)

    def make_plays(self, path: Path, at: Step, plays: Sequence[Play], author: str | None = None) -> None:
        """Add plays to a line, and show the first of them."""
        open = self._open
        with self._visit.notices.action():
            hand, made = with_plays(open.hand, path, at, plays, author)
            if hand != open.hand:
                if errors := judge(line_at(hand, made)).errors:
                    raise RecordError(errors)
                self._editor.store(open.hand, hand, self._visit.cause("variation"))
                # Another tab may have added a line too, which gives this one another number.
                _, made = with_plays(open.hand, path, at, plays, author)
            open.seek_to(at, line_name(made))

    def play_out(self, path: Path) -> None:
        """Finish a variation with the plain policy, and say that this is not best play."""
        with self._visit.notices.action():
            line = line_at(self._open.hand, path)
            last = positions(with_cards_stated(line))[-1]
            table, rng, kitty = table_at(last), Random(0), judge(line).kitty or ()
            plays = []
            while table.turn and is_open(last):
                plays.append(Play(seat=table.turn, cards=plain_play(table, kitty, rng)))
                table.play(plays[-1].cards)
            if plays and (at := next_step(last)):
                self.make_plays(path, at, plays)
                self._visit.notices.say(self._open.words("coach.only_plain"), "warning")

    def finish_with(self, path: Path, plays: Sequence[Play]) -> None:
        """The engine's plays, from the end of a variation."""
        with self._visit.notices.action():
            if at := next_step(positions(line_at(self._open.hand, path))[-1]):
                self.make_plays(path, at, plays)

    def delete(self, path: Path) -> None:
        """The line that the table stands on."""
        open = self._open
        if path and path == open.path:
            start = open.lines.start(open.cursor.line)
            self._editor.edit(lambda hand: edited(hand, path, lambda _: None), "variation", open.words("edit.removed"))
            open.seek(start - 1, line_name(path[:-1]))
