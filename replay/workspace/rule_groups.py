"""The options of a form, grouped by how often tables differ on them."""

from typing import NamedTuple

from replay.rules.presets import is_presets_choice, rules_for, source_of
from replay.workspace.rule_form import RuleForm

# What a table settles before it plays any game, and what it settles where the game leaves that open.
_ALWAYS_AGREED = ("kitty_multiplier", "stakes", "penalty", "penalty_points")
_AGREED_IF_OPEN = ("contract", "exactly_on_line", "bombs", "follow")


class RuleGroups(NamedTuple):
    """Each option on offer is in one of these, so a new option needs no line here."""

    first: list[str]
    disputed: list[str]
    others: list[str]


def grouped(form: RuleForm) -> RuleGroups:
    """By the game alone, so that an option stays where it is when it is changed."""
    groups, preset = RuleGroups([], [], []), rules_for(form.game)
    for option in form.options_to_offer():
        is_open = source_of(form.game, preset, option) == "ruling" or is_presets_choice(form.game, option)
        if option in _ALWAYS_AGREED or (is_open and option in _AGREED_IF_OPEN):
            groups.first.append(option)
        elif is_open:
            groups.disputed.append(option)
        else:
            groups.others.append(option)
    return groups
