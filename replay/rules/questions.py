"""A few short questions about cards, whose answers set the rules on which tables most often differ."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from replay.problems import RecordError
from replay.rules.declaration import Example, Value, first_possible
from replay.rules.levels import SideLevels, level_move
from replay.rules.options import OPTIONS, Rules
from replay.rules.presets import options_in_play, rules_for, values_to_try, with_value
from replay.rules.scoring import LastTrick, kitty_multiplier

MOST_QUESTIONS = 5
KITTY_POINTS = 10


class Question(NamedTuple):
    """Its words are `rule_question.OPTION`. `answer` works out what some rules say; by default, the option's value."""

    option: str
    examples: tuple[Example, ...] = (Example(),)
    values: tuple[Value, ...] = ()
    answer: Callable[[Rules], object] | None = None

    def answer_under(self, rules: Rules) -> object:
        return self.answer(rules) if self.answer else rules.values[self.option]

    def example_for(self, rules: Rules) -> Example | None:
        return first_possible(self.examples, rules)


def _dug_by_a_pair(rules: Rules) -> int:
    return KITTY_POINTS * kitty_multiplier(rules, LastTrick("defenders", pairs=1, size=2))


def _two_up_from_four(rules: Rules) -> str | None:
    return level_move(rules, SideLevels(banker="4"), "banker", 2, dug_with_jack=False).after.banker


_QUESTIONS = (
    Question(
        "kitty_multiplier",
        (
            Example("HA HA", when=lambda rules: rules.pairs != "none"),
            Example("HA SA", when=lambda rules: rules.pairs == "same_rank"),
        ),
        answer=_dug_by_a_pair,
    ),
    Question("dig", (Example("SA", when=lambda rules: rules.teams != "partners"),)),
    Question(
        "contract",
        (
            Example(
                when=lambda rules: rules.deck_points == 100 and rules.contract.endswith(("reach_bid", "reaches_bid"))
            ),
        ),
        ("defenders_reach_bid", "banker_reaches_bid"),
    ),
    Question("exactly_on_line"),
    Question(
        "must_play",
        (Example("S5 S10 SK", when=lambda rules: rules.levels != "one_step"),),
        ((), ("5", "10", "K")),
        _two_up_from_four,
    ),
    Question("hook", (Example("SJ"),)),
    Question("kitty_exchange", (Example("S6 S6"),)),
    Question("throw_fine", (Example("HA HQ"),), (0, 10, 20)),
    Question("all_pass"),
    Question("protect_tractors", (Example("CQ CQ CJ CJ C8 C6"),)),
)


def questions_for(game: str, rules: Rules) -> list[Question]:
    """They are chosen by the preset, so that answering one does not move the others."""
    preset = rules_for(game)
    usual = [each for each in _QUESTIONS if each.option in options_in_play(preset) and each.example_for(preset)]
    return [each for each in usual[:MOST_QUESTIONS] if OPTIONS[each.option].when(rules) and each.example_for(rules)]


def answers_to(question: Question, game: str, rules: Rules) -> dict[object, Rules]:
    """Each answer, with rules that give it: the preset's if they do, or else those in force, or else the first."""
    option = question.option
    usual = question.values or values_to_try(option, rules)
    found: dict[object, Rules] = {}
    for value in (*reversed(usual), rules.values[option], rules_for(game).values[option]):
        with suppress(RecordError):
            changed = with_value(game, rules, option, value)
            found[question.answer_under(changed)] = changed
    answers = list(reversed(found))
    if all(type(answer) is int for answer in answers):
        answers.sort(key=lambda answer: int(str(answer)))
    return {answer: found[answer] for answer in answers}
