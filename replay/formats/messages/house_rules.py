"""Asks what a table's rules for the kitty leave open, and about any that stated_rules.py has no words for."""

import re

from replay.formats.drafts import Choice
from replay.formats.messages.clauses import Clause
from replay.formats.messages.inquiry import SKIP, Inquiry
from replay.record.hand import Hand
from replay.referee.judge import judge
from replay.referee.next_hand import asks_about_a_jack

USUAL_RULES = Choice(SKIP.value, "usual_rules")
_NOT_THE_TELLERS_WORD = ("says", "asked", "question_mark", "if", "other_hand")
_DUG_WITH_A_JACK = re.compile(
    r"(?<![没不])用[一两]?[对张个]?[主副]?[j勾钩]{1,2}子?[抠扣]"
    r"|(?:digs?|dug) (?:\w+ ){0,2}with (?:a|a pair of) (?:j|jack)s?\b"
)


def states_a_multiplier(sentence: Clause) -> bool:
    """抠底算四倍."""
    return sentence.has("multiplier") and sentence.has("digs", "kitty") and _is_stated(sentence)


def forbids_a_dig(clause: Clause) -> bool:
    """单张不能抠底, or 抠底不算."""
    if not clause.has("digs") or clause.has_subject or not _is_stated(clause):
        return False
    is_forbidden = clause.has("not") and clause.has("could") and clause.has("single", "pair", "pairs", "side")
    return is_forbidden or clause.tokens[-1].means("does_not_count")


def ask_about_multipliers(sentences: list[Clause], in_force: int | None, inquiry: Inquiry) -> None:
    """Someone who only works out the usual bonus needs no question."""
    for sentence in sentences:
        if in_force and in_force not in [word.number for word in sentence.all("multiplier")]:
            inquiry.doubt(sentence.span, "house_rule", [USUAL_RULES])


def with_the_jack_settled(hand: Hand, inquiry: Inquiry) -> Hand:
    """Under 勾到底 the levels may hang on it."""
    if "hook" not in hand.rules or not asks_about_a_jack(judge(hand)):
        return hand
    if _DUG_WITH_A_JACK.search(inquiry.chat.text.lower()):
        return hand.changed(won_with_jack=True)
    answer = inquiry.ask("jack", "jack", [Choice("yes", "with_jack"), Choice("no", "no_jack")])
    return hand.changed(won_with_jack=None if answer is None else answer == "yes")


def _is_stated(words: Clause) -> bool:
    asks = any(not word.means("verdict") for word in words.all("ask"))  # 算 alone is no question
    return not asks and not words.has(*_NOT_THE_TELLERS_WORD)
