"""Who is playing what: the part of the form that the calculator, the recorder and the rules page share."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from replay.cards import RANKS
from replay.formats.json.records import hand_from
from replay.problems import refusal
from replay.record.hand import Hand
from replay.referee.match import Levels, Standing
from replay.rules.presets import GAMES
from replay.rules.seats import COMPASS
from replay.workspace.rule_form import RuleForm


class Expected(NamedTuple):
    """What the evening so far says of the next hand. `like` is an earlier hand at this table."""

    like: Hand | None = None
    standing: Standing = Standing()


def refuse_shared_name(players: Sequence[str]) -> None:
    for place, name in enumerate(players):
        if name and name in players[:place]:
            raise refusal("same_name", text=name)


@dataclass
class TableForm:
    """A seat whose name is blank goes by its wind."""

    game: str = GAMES[0]
    names: list[str] = field(default_factory=lambda: [""] * len(COMPASS))
    rules_by_game: dict[str, RuleForm] = field(default_factory=dict)
    banker: int | None = None
    level: str = RANKS[0]
    levels: Levels = Standing().levels
    # Where the other side starts. It is None once a sheet says where both stand.
    defenders_level: str | None = RANKS[0]

    @property
    def rules(self) -> RuleForm:
        if self.game not in self.rules_by_game:
            self.rules_by_game[self.game] = RuleForm.of(self.game)
        return self.rules_by_game[self.game]

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(name.strip() or placeholder for name, placeholder in zip(self.names, COMPASS, strict=True))

    @property
    def ranks(self) -> list[str]:
        """The levels that can be chosen; none if these rules have no level."""
        rules = self.rules.for_layout
        return [rank for rank in RANKS if rank not in rules.removed_ranks] if rules.has_level else []

    @property
    def chosen_level(self) -> str | None:
        return self.level if self.level in self.ranks else next(iter(self.ranks), None)

    @property
    def asks_defenders_level(self) -> bool:
        rules = self.rules.for_layout
        return rules.keeps_levels and rules.bends_levels and bool(self.ranks)

    def give_bank_to(self, seat: int | None) -> None:
        """The level moves to that side's own."""
        self.banker = seat
        if seat and self.levels != Standing().levels:
            self.level = Standing(self.levels).level_of(seat)

    def follow(self, before: Expected, now: Expected) -> None:
        """Take what has changed in the evening, and keep whatever else the visitor has chosen."""
        old, new = before.like, now.like
        if new and (old is None or (old.game, old.rules) != (new.game, new.rules)):
            self.game = new.game
            self.rules.use(new.rules)
        if new and new.players and (old is None or old.players != new.players):
            self.names[:] = ["" if name == wind else name for name, wind in zip(new.players, COMPASS, strict=True)]
        if before.standing != now.standing:
            self.stand_at(now.standing)

    def stand_at(self, standing: Standing) -> None:
        self.levels, self.banker = standing.levels, standing.banker
        self.level = standing.level_of(standing.banker or 1)
        self.defenders_level = RANKS[0] if standing == Standing() else None

    def fill_from(self, hand: Hand) -> None:
        self.follow(Expected(), Expected(hand))
        self.banker = hand.banker
        self.level = hand.level or self.level
        self.defenders_level = hand.defenders_level or self.defenders_level

    def hand(self, **fields: object) -> Hand:
        """Raises `RecordError` if the form cannot make one."""
        refuse_shared_name(self.players)
        record = {
            "game": self.game,
            "rules": self.rules.overrides or None,
            "players": self.players,
            "banker": self.banker,
            "level": self.chosen_level,
            "defenders_level": self.defenders_level if self.asks_defenders_level else None,
        }
        return hand_from({name: value for name, value in (record | fields).items() if value is not None})
