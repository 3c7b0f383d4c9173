"""Tables whose rules are drawn from the options' own declarations, so that a new option is drawn too."""

from contextlib import suppress
from itertools import cycle
from random import Random

from replay.problems import RecordError
from replay.rules.options import OPTIONS
from replay.rules.presets import GAMES, named_values, overrides_in, rules_for, values_to_try, with_value

# What makes an option matter where no preset does.
_BASES = ({}, {"throw_fine": 10, "penalty": "points"})


def values_of(option, rules):
    return list(dict.fromkeys([*named_values(option), *values_to_try(option, rules), rules.values[option]]))


def rules_with(option, game):
    """Each value of the option that works in this game, as whole rules. None if the option cannot matter there."""
    bases = [rules_for(game, base) for base in _BASES]
    base = next((rules for rules in bases if OPTIONS[option].when(rules)), None)
    found = {}
    for value in values_of(option, base) if base else ():
        with suppress(RecordError):
            found[value] = with_value(game, base, option, value)
    # A value such as `levels: table` comes only with the option that needs it.
    for other, declared in OPTIONS.items():
        if base and option in declared.needs and declared.when(base):
            found[declared.needs[option]] = with_value(game, base, other, values_to_try(other, base)[0])
    return found


def drawn_tables(groups):
    """Games with overrides. Together they have every value of every option in these groups that is ever tried."""
    rng, tables = Random(0), []
    wanted = {
        (option, value)
        for option, declared in OPTIONS.items()
        for game in GAMES
        for value in rules_with(option, game)
        if declared.group in groups and declared.tried != () and values_to_try(option, rules_for(game))
        if all(rules_for(other).values[option] != value for other in GAMES) and value != "table"
    }
    games = cycle(("shengji", *GAMES))
    while wanted:
        game = next(games)
        rules = rules_for(game)
        for option in OPTIONS:
            choices = sorted((value for name, value in wanted if name == option), key=repr)
            if choices and OPTIONS[option].when(rules):
                with suppress(RecordError):
                    rules = with_value(game, rules, option, rng.choice(choices))
        if option_values := wanted & set(rules.values.items()):
            wanted -= option_values
            tables.append((game, overrides_in(game, rules)))
        # An option that depends on another one's value would otherwise never come up again.
        for option, value in sorted(wanted, key=repr):
            if not OPTIONS[option].when(rules_for(game)) and value in rules_with(option, game):
                wanted.remove((option, value))
                tables.append((game, overrides_in(game, rules_with(option, game)[value])))
    return tables
