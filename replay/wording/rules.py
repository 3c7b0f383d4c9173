"""The rules in force, in words."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from replay.referee.judge import Judgement
from replay.referee.ledger import shape_of, sure_last_trick
from replay.rules.options import Rules
from replay.rules.presets import Source, options_in_play, source_of
from replay.rules.scoring import kitty_multiplier
from replay.wording.blocks import Block
from replay.wording.words import Words

# Players know a different game by the same name.
_NAMESAKES = ("shuangkou",)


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


def namesake_blocks(game: str, words: Words) -> list[Block]:
    """Which game is meant, where its name leaves a doubt."""
    return [Block("quiet", words(f"about.{game}"))] if game in _NAMESAKES else []


def rule_clause(judgement: Judgement, option: str, values: Sequence[Any], words: Words) -> str:
    """Another rule, supposed. A multiplier is told by what it does to this hand, not by its formula."""
    rules, last = judgement.rules, sure_last_trick(judgement)
    if option != "kitty_multiplier" or last is None:
        return supposing(option, values, words)
    multipliers = {kitty_multiplier(replace(rules, kitty_multiplier=value), last) for value in values}
    counts = words("word.or").join(f"×{multiplier}" for multiplier in sorted(multipliers))
    facts = {"shape": shape_of(rules, last), "pairs": last.pairs, "size": last.size, "counts": counts}
    return words(f"supposing.multiplier_{last.side}", **facts)


def supposing(option: str, values: Sequence[Any], words: Words) -> str:
    """Any one of these values of an option, as a clause such as "with no penalty"."""
    # Names, yes, no and nought each have a clause. Amounts and lists share one.
    named = [value for value in values if isinstance(value, str | bool) or value == 0]
    clauses = [words(f"supposing.{option}-{str(value).lower()}") for value in named]
    if others := [value_text(option, value, words) for value in values if value not in named]:
        gap = "word.or_else" if isinstance(values[0], tuple) else "word.or"
        clauses.append(words(f"supposing.{option}", text=words(gap).join(others)))
    return words("word.or_else").join(clauses)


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
