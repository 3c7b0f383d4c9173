"""What is declared about an option, besides its type. Every page, command and check takes it from here."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias, get_args

from replay.cards import Cards, without

if TYPE_CHECKING:
    from replay.rules.options import Rules

Group: TypeAlias = Literal["kitty", "winning", "levels", "stakes", "play", "throws", "calling", "penalties", "deck"]
GROUPS: tuple[Group, ...] = get_args(Group)
Condition: TypeAlias = Callable[["Rules"], object]
Value: TypeAlias = str | int | bool | tuple["Value", ...]
Values: TypeAlias = Sequence[Value] | Callable[["Rules"], Sequence[Value]]


def _always(rules: "Rules") -> bool:
    return True


class Example(NamedTuple):
    """Cards, with spaces between. Its words are `example.OPTION`, or `example.OPTION-NAME` if it has a name."""

    text: str = ""
    name: str = ""
    when: Condition = _always

    @property
    def cards(self) -> Cards:
        return tuple(self.text.split())

    def is_possible(self, rules: "Rules") -> bool:
        return bool(self.when(rules)) and not without(self.cards, rules.deck)


def first_possible(examples: tuple[Example, ...], rules: "Rules") -> Example | None:
    return next((example for example in examples if example.is_possible(rules)), None)


@dataclass(frozen=True)
class Option:
    """Made by `option`, which explains the fields."""

    group: Group
    examples: tuple[Example, ...]
    when: Condition
    tried: Values | None
    disputed: Values | None
    needs: Mapping[str, Value]
    alters: tuple[str, ...]

    def has_what_it_needs(self, values: Mapping[str, object]) -> bool:
        return all(values[name] == value for name, value in self.needs.items())

    def is_disputed_between(self, one: object, other: object, rules: "Rules") -> bool:
        disputed = self.disputed(rules) if callable(self.disputed) else self.disputed
        return disputed is None or (one in disputed and other in disputed)

    def example_for(self, rules: "Rules") -> Example | None:
        return first_possible(self.examples, rules)


def option(
    group: Group,
    *examples: Example,
    default: object = MISSING,
    when: Condition = _always,
    tried: Values | None = None,
    disputed: Values | None = None,
    needs: Mapping[str, Value] | None = None,
    alters: str = "",
) -> Any:
    """Declares a field of `Rules`.

    Args:
        group: where the option is listed, and what part of a hand it bears on.
        examples: the first that is possible under the rules in force is shown.
        default: the value of every preset that does not name one. It must keep the old behaviour.
        when: whether the option can matter under some rules.
        tried: the values under which a hand is judged again; by default, every named value, or yes and no.
        disputed: the values between which tables really differ; by default, all. The rest make another game.
        needs: other options' values, without which only the default is accepted.
        alters: the codes of the violations that it can bring about, with spaces between.
    """
    declared = Option(group, examples, when, tried, disputed, needs or {}, tuple(alters.split()))
    return field(default=default, metadata={"option": declared})
