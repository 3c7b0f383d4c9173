"""A table's rules as they stand in a form, where they may not work together yet."""

from dataclasses import dataclass
from typing import Self, TypeAlias

from replay.formats.json.loose import option_value
from replay.problems import Problem, RecordError
from replay.record.hand import Hand, Overrides
from replay.rules.options import Rules
from replay.rules.presets import OPTIONS, options_in_play, rules_for
from replay.wording.words import Words

# A list is typed as text.
Shown: TypeAlias = str | int | bool


@dataclass
class RuleForm:
    game: str
    values: dict[str, Shown]

    @classmethod
    def of(cls, game: str, overrides: Overrides | None = None) -> Self:
        rules = rules_for(game, overrides or {})
        return cls(game, {option: _as_shown(getattr(rules, option)) for option in OPTIONS})

    def use(self, overrides: Overrides) -> None:
        self.values.update(self.of(self.game, overrides).values)

    @property
    def overrides(self) -> Overrides:
        """Where the form differs from the game's preset."""
        preset = rules_for(self.game)
        differing = {}
        for option, shown in self.values.items():
            value = option_value(option, shown)
            comparable = tuple(value) if isinstance(value, list) else value
            if comparable != getattr(preset, option):
                differing[option] = value
        return differing

    @property
    def problems(self) -> tuple[Problem, ...]:
        try:
            rules_for(self.game, self.overrides)
        except RecordError as error:
            return error.problems
        return ()

    @property
    def in_force(self) -> Rules | None:
        return None if self.problems else rules_for(self.game, self.overrides)

    @property
    def for_layout(self) -> Rules:
        """What decides which inputs a page shows, even while the rules cannot work."""
        return self.in_force or rules_for(self.game)

    def options_to_offer(self) -> list[str]:
        rules = self.in_force
        if rules is None:
            return list(OPTIONS)
        wanted = {*options_in_play(rules), *self.overrides}
        return [option for option in OPTIONS if option in wanted]

    def applied(self, hand: Hand, words: Words) -> Hand:
        users_own = {name: value for name, value in hand.rules.items() if name.startswith("x_")}
        if rules_for(self.game, self.overrides) == rules_for(hand.game, hand.rules):
            return hand
        return hand.changed(rules=users_own | self.overrides or None)


def _as_shown(value: Shown | tuple[object, ...]) -> Shown:
    return " ".join(map(str, value)) if isinstance(value, tuple) else value
