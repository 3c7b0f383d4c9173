"""Words that put a fact in doubt. They are asked about before the fact is taken."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from replay.formats.drafts import Choice
from replay.formats.messages.clauses import CROWDS, FIGURES, PLAY_VERBS, Clause, Sentence
from replay.formats.messages.events import Said
from replay.formats.messages.house_rules import USUAL_RULES, forbids_a_dig
from replay.formats.messages.inquiry import KEEP, SKIP, Inquiry
from replay.formats.messages.phrases import CARD_WORDS
from replay.formats.messages.tokens import Token

LATER_COUNTS = Choice("replace", "replace")
_FACTS = (*FIGURES, "suit", "fact")
_ABOUT_RULES = (
    "kitty",
    "digs",
    "throws",
    "with_kitty",
    "figure",
    "bomb",
    "pair",
    "pairs",
    "tractor",
    "amount",
    "trump",
)
_NEARBY = 4


class Doubts:
    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry = inquiry
        # A 说错了 with nothing after it corrects by way of the next sentence.
        self._correction: list[Clause] = []

    def settled(self, sentence: list[Clause]) -> list[Clause]:
        """The clauses that stand once doubts are answered. One that corrects a fact gains a `replaces` token."""
        inquiry, pending = self._inquiry, self._correction
        self._correction = []
        if not sentence:
            return []
        whole = Sentence(sentence)
        if pending and whole.has(*_FACTS):
            return _corrected([*pending, *sentence], inquiry)
        states_a_rule = any(clause.has("house_rule") and clause.mood == "told" for clause in sentence)
        if states_a_rule and whole.has(*_ABOUT_RULES):
            inquiry.doubt(whole.span, "house_rule", [USUAL_RULES])
            return [clause for clause in sentence if clause.has("fact")]
        for clause in filter(forbids_a_dig, sentence):
            inquiry.doubt(clause.span, "house_rule", [USUAL_RULES])
        for part in _between_commas(sentence):
            if _admits_a_doubt(part):
                inquiry.doubt(part.span, "admitted_doubt", [Choice(KEEP.value, "does_not_matter")])
        standing: list[Clause] = []
        for index, clause in enumerate(sentence):
            if _corrects(clause):
                if any(later.has(*_FACTS) for later in sentence[index:]):
                    return standing + _corrected(sentence[index:], inquiry)
                if len(clause.all("person")) > 1:  # 南和西说反了
                    inquiry.doubt(clause.span, "correction")
                self._correction = [clause] if clause is sentence[-1] else []
            if clause.mood == "supposed" or not _is_unsure(clause.tokens) or _is_sure_after_all(clause, inquiry):
                standing.append(clause)
        return standing


def _between_commas(sentence: Sequence[Clause]) -> Iterator[Clause]:
    parts: list[list[Token]] = []
    for clause in sentence:
        if clause.follows_a_comma or not parts:
            parts.append([])
        parts[-1] += clause.tokens
    return (Clause(part, 0) for part in parts)


def _admits_a_doubt(part: Clause) -> bool:
    """谁先出的没记下来. Forgetting whole tricks is ordinary, and so is not knowing who won."""
    is_open = part.has("does_not_know", "forgot") and part.has("which", "or")
    return is_open and not part.has("verdict") and not (part.has("forgot") and part.has("later"))


def _corrects(clause: Clause) -> bool:
    if clause.mood != "told":
        return clause.has("correction") and clause.has(*FIGURES) and not clause.has("asked", "ask")
    words = [word for word in clause.tokens if not word.means("filler", "is")]
    denies = any(one.means("not") and after.means(*_FACTS) for one, after in pairwise(words))
    is_only_a_no = len(clause.tokens) == 1 and clause.has("not")
    return denies or is_only_a_no or clause.has("correction")


def _corrected(clauses: list[Clause], inquiry: Inquiry) -> list[Clause]:
    with_facts = [clause for clause in clauses if clause.has(*_FACTS)]
    later = [clause for clause in with_facts if not clause.has("not")]
    last = (later or with_facts)[0]
    rest = clauses[clauses.index(last) + 1 :]
    span = clauses[0].span[0], last.span[1]
    if later and last.has("fact") and not last.has(*FIGURES, "suit"):
        return [last, *rest]  # two trumps, levels or bids are asked about in any case
    can_replace = bool(later) and last.has(*FIGURES)
    answer = inquiry.doubt(span, "correction", [LATER_COUNTS, SKIP] if can_replace else [SKIP])
    if answer == SKIP.value or not can_replace:
        return rest
    last.tokens.append(last.tokens[-1].as_kind("replaces"))
    last.mood = "told"
    return [last, *rest]


def _is_unsure(tokens: Sequence[Token]) -> bool:
    for index, word in enumerate(tokens):
        nearby = tokens[max(0, index - _NEARBY) : index + _NEARBY + 1]
        if word.means("unsure") and any(other.means(*_FACTS, "digs", "guards") for other in nearby):
            return True
    return False


def _is_sure_after_all(clause: Clause, inquiry: Inquiry) -> bool:
    is_a_question = clause.mood == "asked" and not clause.has("fact", "amount", *PLAY_VERBS)
    if is_a_question:
        return True
    gives_two = len(clause.all("number", "amount", "rank")) > 1 and clause.has("unsure")
    choices = [KEEP] if clause.has("fact") else [SKIP] if gives_two else [KEEP, SKIP]
    return inquiry.doubt(clause.span, "unsure", choices) == KEEP.value


def is_clear(play: Said, sentence: Clause, inquiry: Inquiry) -> bool:
    """Prose may have words that Koudi lacks. A list of plays may not, and nor may the name of a card."""
    tokens = play.clause.tokens
    is_prose = sentence.has(*PLAY_VERBS, "wins") or play.says("void", "digs", "holds", "then", "finally", *CROWDS)
    is_doubtful = _is_denied(tokens) or play.says("forgot") or (play.says("withheld") and play.names_cards)
    is_doubtful |= has_a_mistyped_card(play.clause, inquiry)
    for index, word in enumerate(tokens):
        if word.means("unknown"):
            inquiry.skip((word.start, word.end))
            is_doubtful |= not is_prose or _may_be_part_of_a_card(tokens, index, inquiry.words((word.start, word.end)))
    return not is_doubtful or inquiry.doubt(play.clause.span, "unclear_play", [KEEP, SKIP]) == KEEP.value


def has_a_mistyped_card(clause: Clause, inquiry: Inquiry) -> bool:
    """黑桃Z, or 黑桃1."""
    after_suits = [word for suit, word in pairwise(clause.tokens) if suit.means("suit") and suit.end == word.start]
    no_ranks = [word for word in after_suits if word.means("unknown", "number") and not word.ranks]
    return any(re.fullmatch("[A-Za-z]|1", inquiry.words((word.start, word.end))) for word in no_ranks)


def _may_be_part_of_a_card(tokens: Sequence[Token], index: int, word: str) -> bool:
    if word.isascii():
        return len(word) == 1 or not word.replace("'", "").isalpha()
    follows_a_suit = index > 0 and tokens[index - 1].means("suit") and tokens[index - 1].end == tokens[index].start
    precedes_a_rank = index + 1 < len(tokens) and bool(tokens[index + 1].ranks)
    return follows_a_suit or precedes_a_rank


def _is_denied(tokens: Sequence[Token]) -> bool:
    """Whether a "not" stands between the same two commas as a card."""
    parts = (Clause(list(part), 0) for _, part in groupby(tokens, key=lambda word: word.means("pause")))
    return any(part.has("not") and part.has(*CARD_WORDS) for part in parts)
