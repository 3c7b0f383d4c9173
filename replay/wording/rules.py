"""The rules in force, in words."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from replay.cards import SUIT_SYMBOLS
from replay.locales import catalogue
from replay.referee.judge import Judgement
from replay.referee.ledger import shape_of, sure_last_trick
from replay.rules.options import OPTIONS, Rules
from replay.rules.presets import Source, default_of, options_in_play, overrides_in, source_of
from replay.rules.questions import KITTY_POINTS, Question, questions_for
from replay.rules.scoring import kitty_multiplier
from replay.wording.blocks import Block
from replay.wording.words import Words, one_line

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
        return words.listed(_item_text(item, words) for item in value) or words("word.none")
    # An amount may have a word of its own, as a cap of 0 has.
    key = f"{option}.{value}"
    return words(key) if isinstance(value, str) or key in catalogue() else str(value)


def _item_text(item: object, words: Words) -> str:
    if isinstance(item, tuple | list) and len(item) == 2:
        return words("word.level_row", total=item[0], count=item[1])
    return words("word.level") if item == "level" else SUIT_SYMBOLS.get(str(item), str(item))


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
    # A value with no clause of its own, such as most amounts and lists, shares the option's.
    keys = [f"supposing.{option}-{'none' if value == () else str(value).lower()}" for value in values]
    clauses = [words(key) for key in keys if key in catalogue()]
    others = [value for value, key in zip(values, keys, strict=True) if key not in catalogue()]
    if others:
        gap = words("word.or_else" if isinstance(others[0], tuple) else "word.or")
        clauses.append(
            words(f"supposing.{option}", text=gap.join(value_text(option, value, words) for value in others))
        )
    return words("word.or_else").join(clauses)


def rule_rows(game: str, rules: Rules, words: Words) -> list[RuleRow]:
    """The table's own first, and then the others that matter."""
    rows = []
    for option in dict.fromkeys([*overrides_in(game, rules), *options_in_play(rules)]):
        value, source = rules.values[option], source_of(game, rules, option)
        rows.append(RuleRow(option, value, words(f"option.{option}"), value_text(option, value, words), source))
    return rows


def rows_in_force(game: str, rules: Rules, words: Words) -> list[RuleRow]:
    """Less the house rules that are off, for which a printed page has no room."""
    rows = rule_rows(game, rules, words)
    return [row for row in rows if row.value != default_of(row.option) or OPTIONS[row.option].group == "penalties"]


def example_blocks(option: str, rules: Rules, words: Words) -> list[Block]:
    """None if the table has taken out the cards that it needs."""
    example = OPTIONS[option].example_for(rules)
    if example is None:
        return []
    text = words(f"example.{option}-{example.name}" if example.name else f"example.{option}")
    cards = [Block("cards", words("house.example"), example.cards)] if example.cards else []
    return [*cards, Block("plain", text)]


def question_blocks(question: Question, rules: Rules, words: Words) -> list[Block]:
    example = question.example_for(rules)
    text = words(f"rule_question.{question.option}", count=KITTY_POINTS, line=rules.line)
    return [Block("plain", text), *([Block("cards", "", example.cards)] if example and example.cards else [])]


def answer_label(question: Question, answer: object, words: Words) -> str:
    key = f"rule_answer.{question.option}-{str(answer).lower()}"
    return words(key if key in catalogue() else f"rule_answer.{question.option}", text=answer)


def agreement_blocks(game: str, rules: Rules, name: str | None, words: Words) -> list[Block]:
    """A table's rules, to be sent round before play: its own, and the usual answers to common disputes."""
    own = overrides_in(game, rules)
    blocks = [Block("title", " · ".join(filter(None, (words(f"game.{game}"), name and one_line(name)))))]
    blocks.append(Block("quiet", words(f"about.{game}")))
    if own:
        blocks.append(Block("heading", words("house.own")))
        blocks += [Block("plain", rule_text(option, value, words)) for option, value in own.items()]
    if usual := [question.option for question in questions_for(game, rules) if question.option not in own]:
        blocks.append(Block("heading", words("house.as_usual")))
        blocks += [Block("plain", rule_text(option, rules.values[option], words)) for option in usual]
    return blocks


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
