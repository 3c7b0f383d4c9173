"""The rules in force, in words."""

from typing import Any, NamedTuple

from replay.rules.options import Rules
from replay.rules.presets import Source, options_in_play, source_of
from replay.wording.words import Words


class RuleRow(NamedTuple):
    option: str
    value: Any
    name: str
    meaning: str
    source: Source


def value_text(option: str, value: Any, words: Words) -> str:
    if isinstance(value, bool):
        return words("word.yes" if value else "word.no")
    if isinstance(value, tuple | list):
        return words.listed(words("word.level") if item == "level" else str(item) for item in value) or words(
            "word.none"
        )
    return words(f"{option}.{value}") if isinstance(value, str) else str(value)


def rule_text(option: str, value: Any, words: Words) -> str:
    return words.labelled(words(f"option.{option}"), value_text(option, value, words))


def rule_rows(game: str, rules: Rules, words: Words) -> list[RuleRow]:
    values = {option: getattr(rules, option) for option in options_in_play(rules)}
    return [
        RuleRow(
            option, value, words(f"option.{option}"), value_text(option, value, words), source_of(game, rules, option)
        )
        for option, value in values.items()
    ]


def fixed_rulings(rules: Rules, words: Words) -> list[str]:
    """The rulings that bear on these rules and that no option changes."""
    applies = {
        "equal_cards": True,
        "shape_wins": rules.pairs != "none",
        "bidding": rules.auction == "bids",
        "joker_call": rules.auction == "joker_call",
        "suitless": rules.pairs == "same_rank",
        "throws": rules.throws != "none",
        "going_out": rules.bombs != "none",
    }
    return [words(f"ruling.{name}") for name, bears in applies.items() if bears]
