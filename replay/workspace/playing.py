"""Games against the engine. Each is a file of the browser's own, so a reload or another tab goes on with it."""

import datetime
from dataclasses import dataclass
from random import Random
from typing import Annotated

from pydantic import Field

from replay.analysis.warming import engine_is_ready
from replay.cards import Cards
from replay.library import layout
from replay.library.content import new_id
from replay.practice.course import Course
from replay.practice.game import Game, Move, Origin, Strength
from replay.practice.game_view import GameView, Said, game_view, hint_in, options_in
from replay.practice.opponents import replies
from replay.practice.starting import before_the_burial, before_the_play, fresh_deal
from replay.problems import RecordError, refusal
from replay.record.hand import Hand, Overrides
from replay.record.step import Step
from replay.referee.variations import Path, line_at
from replay.rules.presets import GAMES
from replay.rules.seats import SEATS
from replay.wording.verdict import violation_text
from replay.wording.words import Words
from replay.workspace.evening import Evening
from replay.workspace.open_hand import OpenHand
from replay.workspace.visit import Visit

MOST_GAMES_KEPT = 50
# Seconds that a page waits for the engine to load, before it says so and asks again.
PATIENCE = 3.0


@dataclass(frozen=True)
class Press:
    """On the table of this game and version. `key` is `cards`, `hint`, `take_back`, or that of an option."""

    game: str
    version: int
    key: Annotated[str, Field(max_length=40)]
    cards: Cards | None = None


def _is_spare(game: Game) -> tuple[bool, bool]:
    """A game in which the player has done nothing goes first, and an unfinished one last."""
    return game.last_own_move is None, game.is_over


class Playing:
    def __init__(self, visit: Visit, open: OpenHand, evening: Evening) -> None:
        self._visit = visit
        self._open = open
        self._evening = evening
        self.game_id: str | None = None
        # It is chosen before the press, so a press that arrives twice begins one game.
        self.next_id = new_id()
        self.chosen_game = GAMES[0]
        self.strength: Strength = "plain"
        self.chosen_seat: tuple[str, int] | None = None  # for the hand with this id
        self.rng = Random()
        self._said: tuple[str, int, Said] | None = None
        self._presses = 0
        self._wants_hint: tuple[str, int] | None = None

    def _file(self, id: str) -> str:
        return layout.file_of(layout.TABLES, f"{self._visit.visitor.id}.game.{id}")

    def _read(self, id: str | None) -> Game | None:
        if not id or not layout.is_id(id, longest=40):
            return None
        return layout.load_or_set_aside(self._visit.own.files, self._file(id), Game)

    @property
    def game(self) -> Game | None:
        return self._read(self.game_id)

    def games(self) -> list[Game]:
        """This browser's, the latest first."""
        prefix = self._file("x").removesuffix("x.json")
        names = [name for name in self._visit.own.files.listing(layout.TABLES) if name.startswith(prefix)]
        found = filter(None, (self._read(name.removeprefix(prefix).removesuffix(".json")) for name in names))
        return sorted(found, key=lambda game: game.begun, reverse=True)

    def words_for(self, game: Game) -> Words:
        return self._visit.words.about(game.start.players)

    def summary(self, game: Game) -> str:
        words, when = self.words_for(game), f"{game.begun.astimezone():%m-%d %H:%M}"
        return words(
            "play.summary", game=game.start.game, seat=game.seat, text=words(f"strength.{game.strength}"), time=when
        )

    def show(self, id: str | None) -> None:
        """Without a game, the page offers a fresh deal."""
        self.game_id = id
        self._visit.go_to("play")

    @property
    def house_rules(self) -> Overrides:
        """Those chosen for this game on the Rules page."""
        form = self._evening.form.rules_by_game.get(self.chosen_game)
        return form.working if form else {}

    def deal(self, id: str, like: Game | None = None) -> None:
        with self._visit.notices.action():
            game, rules = (like.start.game, like.start.rules) if like else (self.chosen_game, self.house_rules)
            self._begin(id, fresh_deal(game, rules, self.rng), SEATS[0], like.strength if like else self.strength)

    def again(self, id: str, game: Game) -> None:
        with self._visit.notices.action():
            self._begin(id, game.start, game.seat, game.strength, game.origin)

    @property
    def seat(self) -> int:
        """For a game from the open hand: the one chosen, or the one being watched, or the one in turn."""
        open = self._open
        if self.chosen_seat and self.chosen_seat[0] == open.place.hand:
            return self.chosen_seat[1]
        return open.cursor.seen_from or open.frame.get("turn") or open.judgement.contract.banker or SEATS[0]

    def choose_seat(self, seat: int) -> None:
        self.chosen_seat = (self._open.place.hand, seat)

    @property
    def is_in_play(self) -> bool:
        """Whether the open hand's table stands just before a play."""
        return self._next_play() is not None

    def _next_play(self) -> Step | None:
        return self._open.frame.get("attempt_at") or self._open.frame.get("next")

    def before_the_burial(self) -> Hand | None:
        """Where the table stands at a step from which the auction or the burial can be done again."""
        return None if self.is_in_play else before_the_burial(self._open.hand, self._open.frame["at"])

    def begin_here(self, id: str) -> None:
        with self._visit.notices.action():
            if at := self._next_play():
                self._begin_before(id, self._open.path, at)
            elif start := self.before_the_burial():
                self._begin(id, start, self.seat, self.strength, self._origin((), None))
            else:
                self.begin_at_the_lead(id)

    def begin_at_the_lead(self, id: str) -> None:
        open = self._open
        with self._visit.notices.action():
            at = next(filter(None, (frame.get("next") for frame in open.lines.frames(""))), None)
            if at is None:
                raise RecordError(open.judgement.errors) if open.judgement.errors else refusal("nothing_to_play_out")
            self._begin_before(id, (), at)

    def _begin_before(self, id: str, path: Path, at: Step) -> None:
        start, fitted = before_the_play(line_at(self._open.hand_to_send, path), at, self.rng)
        table = Course(start).table
        if table and not table.counts[self.seat]:
            raise refusal("seat_is_out", text=self._open.words.seat(self.seat))
        self._begin(id, start, self.seat, self.strength, self._origin(path, fitted))

    def _origin(self, path: Path, fitted: Hand | None) -> Origin:
        return Origin(hand_id=self._open.place.hand, hand=self._open.hand, path=path, fitted=fitted)

    def _begin(self, id: str, start: Hand, seat: int, strength: Strength, origin: Origin | None = None) -> None:
        files, now = self._visit.own.files, datetime.datetime.now(datetime.UTC)
        with files.transaction():
            if self._read(id) is None:
                for old in sorted(self.games(), key=_is_spare)[MOST_GAMES_KEPT - 1 :]:
                    files.write(self._file(old.id), None)
                seed = self.rng.getrandbits(32)
                self._write(Game(id=id, begun=now, seat=seat, strength=strength, seed=seed, start=start, origin=origin))
        self.next_id = new_id()
        self.show(id)

    def _write(self, game: Game) -> None:
        self._visit.own.files.write(self._file(game.id), game.model_dump_json(exclude_unset=True).encode())

    def _change(self, game: Game, **changes: object) -> None:
        """Unless another tab has changed the game meanwhile."""
        with self._visit.own.files.transaction():
            latest = self._read(game.id)
            if latest and latest.version == game.version:
                self._write(latest.changed(version=game.version + 1, **changes))

    def give_up(self, game: Game) -> None:
        with self._visit.notices.action():
            self._visit.own.files.write(self._file(game.id), None)
            self.show(None)
            self._visit.notices.say(self._visit.words("play.dropped"), undo=lambda: self._take_up(game))

    def _take_up(self, game: Game) -> None:
        self._write(game)
        self.show(game.id)

    def hear(self, press: Press) -> None:
        """A press on a table that has moved on since does nothing, so one that arrives twice acts once."""
        self._presses += 1
        with self._visit.notices.action():
            game = self._read(press.game)
            if game is None or game.version != press.version:
                return
            self._said = self._wants_hint = None
            if press.key == "take_back":
                if game.last_own_move is not None:
                    earlier = game.moves[: game.last_own_move]
                    self._change(game, moves=earlier, take_backs=game.take_backs + 1, is_over=False)
                return
            course = Course(game.start, game.moves)
            if course.due is None or course.due.seat != game.seat:
                return
            if press.key == "hint":
                self._wants_hint = (game.id, game.version)
            elif press.cards and course.due.kind in ("bury", "play"):
                self._try(game, course, press.cards)
            elif move := options_in(course).get(press.key):
                self._change(game, moves=(*game.moves, move))

    def _try(self, game: Game, course: Course, cards: Cards) -> None:
        move = Move(seat=game.seat, cards=cards)
        if violation := course.violation_in(move):
            words = self.words_for(game)
            text = words("play.refused", text=violation_text(violation, words))
            self._said = (game.id, game.version, Said(text=text, tone="mistake", cards=""))
        else:
            self._change(game, moves=(*game.moves, move))

    def follow(self) -> bool:
        """Has the engine make its moves and give its hint. Returns False while it is still being compiled."""
        game = self.game
        if game is None or game.is_over:
            return True
        course = Course(game.start, game.moves)
        wants_hint = self._wants_hint == (game.id, game.version)
        is_engines_turn = course.due is not None and course.due.seat != game.seat
        needs_kernel = wants_hint or (is_engines_turn and game.strength == "full")
        if not engine_is_ready(PATIENCE if needs_kernel else 0) and needs_kernel:
            return False
        if wants_hint:
            self._hint(game, course)
        elif is_engines_turn or course.due is None:
            moves = (*game.moves, *replies(course, game.seat, game.strength, game.seed))
            self._change(game, moves=moves, is_over=course.due is None)
        return True

    def _hint(self, game: Game, course: Course) -> None:
        self._said = (game.id, game.version, hint_in(game, course, self.words_for(game)))
        self._wants_hint = None
        self._presses += 1  # it may come long after it was asked for
        with self._visit.own.files.transaction():
            if latest := self._read(game.id):
                self._write(latest.changed(hints=latest.hints + 1))

    def view(self, game: Game, course: Course) -> GameView:
        said = self._said[2] if self._said and self._said[:2] == (game.id, game.version) else None
        return game_view(game, course, said, self._presses, self.words_for(game))
