"""Notices rules for the kitty that are told in words that stated_rules.py does not know, and asks about them."""

from replay.formats.drafts import Choice
from replay.formats.messages.clauses import Clause
from replay.formats.messages.inquiry import SKIP, Inquiry

USUAL_RULES = Choice(SKIP.value, "usual_rules")
_NOT_THE_TELLERS_WORD = ("says", "asked", "question_mark", "if", "other_hand")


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


def _is_stated(words: Clause) -> bool:
    asks = any(not word.means("verdict") for word in words.all("ask"))  # 算 alone is no question
    return not asks and not words.has(*_NOT_THE_TELLERS_WORD)
