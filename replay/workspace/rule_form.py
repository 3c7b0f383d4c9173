"""A table's rules as they stand in a form, where they may not work together yet."""

from dataclasses import dataclass, field
from typing import Self, TypeAlias

from replay.formats.json.loose import option_value
from replay.problems import Problem, RecordError
from replay.record.hand import Hand, Overrides
from replay.rules.declaration import GROUPS, Group
from replay.rules.options import OPTIONS, Rules
from replay.rules.presets import options_in_play, rules_for, values_to_try
from replay.wording.words import Words

# A list is typed as text.
Shown: TypeAlias = str | int | bool


@dataclass
class RuleForm:
    game: str
    values: dict[str, Shown]
    _last_working: Overrides = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, game: str, overrides: Overrides | None = None) -> Self:
        return cls(game, {option: as_shown(value) for option, value in rules_for(game, overrides).values.items()})

    def use(self, overrides: Overrides) -> None:
        self.values.update(self.of(self.game, overrides).values)

    def choose(self, option: str, value: Shown) -> None:
        """A list that this brings into play starts from a usual one, so that the rules work at once."""
        rules, self._last_working = self.for_layout, self.working
        self.values[option] = value
        for name, other in OPTIONS.items():
            if option in other.needs and other.has_what_it_needs(self.values) and not self.values[name]:
                self.values[name] = as_shown(values_to_try(name, rules)[0])

    def take(self, option: str, rules: Rules) -> None:
        self.choose(option, as_shown(rules.values[option]))

    def reset(self, option: str) -> None:
        preset = self.of(self.game).values
        self.values.update({name: preset[name] for name in (option, *OPTIONS[option].needs)})

    @property
    def overrides(self) -> Overrides:
        """Where the form differs from the game's preset. What is typed for an option that is switched off stays out."""
        preset = self.of(self.game).values
        read = {option: option_value(option, shown) for option, shown in self.values.items() if shown != preset[option]}
        return {
            option: value
            for option, value in read.items()
            if as_shown(value) != preset[option] and OPTIONS[option].has_what_it_needs(self.values)
        }

    @property
    def working(self) -> Overrides:
        """The overrides, or while a choice keeps them from working, those from before it."""
        return self._last_working if self.problems else self.overrides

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
        """Those that matter. While the rules cannot work, any may be the way out."""
        rules = self.in_force
        if rules is None:
            return [name for name, option in OPTIONS.items() if option.has_what_it_needs(self.values)]
        wanted = {*options_in_play(rules), *self.overrides}
        return [option for option in OPTIONS if option in wanted]

    def groups(self) -> dict[Group, list[str]]:
        offered = self.options_to_offer()
        members = {group: [name for name in offered if OPTIONS[name].group == group] for group in GROUPS}
        return {group: names for group, names in members.items() if names}

    def applied(self, hand: Hand, words: Words) -> Hand:
        users_own = {name: value for name, value in hand.rules.items() if name.startswith("x_")}
        if rules_for(self.game, self.overrides) == rules_for(hand.game, hand.rules):
            return hand
        return hand.changed(rules=users_own | self.overrides or None)


def as_shown(value: object) -> Shown:
    """A list has spaces between its items, and a table's row a colon."""
    if isinstance(value, str | int):
        return value
    items = value if isinstance(value, tuple | list) else ()
    return " ".join(":".join(map(str, item)) if isinstance(item, tuple | list) else str(item) for item in items)
