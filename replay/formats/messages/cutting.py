"""Cuts a line into sentences, and a sentence into parts, with or without punctuation to go by."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from replay.formats.messages.clauses import CROWDS, FIGURES, IN_TURN, MARKERS, PLAY_VERBS
from replay.formats.messages.phrases import CARD_WORDS
from replay.formats.messages.tokens import Token

TOTALS = ("on_table", "in_all", "at_the_end")
_SUBJECTS = ("person", "they", "we", "defenders", "nobody")
# These belong to what comes after them.
_LEAD_IN = ("if", "then", "passive", "among", "but", "finally", "later", "including", "before", "in_all", "so_far")
_TURNS = ("ask", "if", "but", "correction", "then", "finally", "later", "forgot")
_LOOK_AHEAD = 5


class Part(NamedTuple):
    """`comma` holds the comma before it, if there was one."""

    tokens: list[Token]
    comma: list[Token]


class _Place(NamedTuple):
    """A word, the one before it, the kinds of word in the part so far, and the next few words."""

    word: Token
    previous: Token
    seen: set[str]
    ahead: Sequence[Token]

    def has_seen(self, *kinds: str) -> bool:
        return not self.seen.isdisjoint(kinds)

    def next_is(self, *kinds: str) -> bool:
        return bool(self.ahead) and self.ahead[0].means(*kinds)

    def goes_on_to(self, *kinds: str) -> bool:
        """Whether one of these comes before the next comma or subject."""
        for word in self.ahead:
            if word.means(*kinds):
                return True
            if word.means("pause", *_SUBJECTS):
                break
        return False

    @property
    def has_figures(self) -> bool:
        return self.has_seen(*FIGURES)

    @property
    def has_cards(self) -> bool:
        return self.has_seen(*FIGURES, "small", "count", "void")


def sentences(line: Sequence[Token]) -> Iterator[list[Token]]:
    sentence: list[Token] = []
    for word in line:
        if not word.means("stop"):
            sentence.append(word)
        if sentence and word.means("stop", "question_mark"):
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def parts(sentence: Sequence[Token]) -> Iterator[Part]:
    part = Part([], [])
    seen: set[str] = set()
    for index, word in enumerate(sentence):
        tokens = part.tokens
        if word.means("pause"):
            if tokens:
                yield part
            part, seen = Part([], [word]), set()
            continue
        if tokens and _starts_anew(_Place(word, tokens[-1], seen, sentence[index + 1 : index + 1 + _LOOK_AHEAD])):
            cut = len(tokens)
            while cut > 1 and tokens[cut - 1].means(*_LEAD_IN) and not word.means(*MARKERS):
                cut -= 1
            yield Part(tokens[:cut], part.comma)
            part = Part(tokens[cut:], [])
            seen = {kind for each in part.tokens for kind in each.kinds}
        part.tokens.append(word)
        seen |= word.kinds
    if part.tokens:
        yield part


def _starts_anew(place: _Place) -> bool:
    word = place.word
    if word.means(*_SUBJECTS, *IN_TURN):
        return _is_a_new_subject(place)
    if word.means("others"):
        return place.has_cards and place.goes_on_to(*PLAY_VERBS, *CARD_WORDS, "void")
    if word.means(*MARKERS):
        return _opens_a_trick(place)
    if word.means("kitty"):
        return _turns_to_the_kitty(place)
    if word.means(*TOTALS):
        return place.has_figures and place.goes_on_to("number", "amount")
    if word.means("ask", "would", "could") and place.has_seen("digs", "guards", "fact"):
        return not place.previous.means("person") or (word.means("ask") and place.has_cards)
    if word.means(*_TURNS):
        return _takes_a_turn(place)
    if word.means("and"):
        return _joins_two_clauses(place)
    if word.means("sent_back", "arrow"):
        return place.has_figures and not place.has_seen("passive")
    return _changes_verb(place)


def _is_a_new_subject(place: _Place) -> bool:
    """Not if it only adds to the subject, as in 南和北."""
    is_listed = place.previous.means("and", "listing", "person", "count", "sign")
    has_predicate = place.has_cards or place.has_seen("follows", "discards", "plays", "side", "fact")
    is_one_crowd = place.previous.means(*CROWDS) and not place.word.means("person")
    if (is_listed and not has_predicate) or is_one_crowd:
        return False
    return place.has_figures or place.has_seen("person", "void", *CROWDS)


def _opens_a_trick(place: _Place) -> bool:
    if place.has_seen("forgot") and not place.word.means("trick", "tricks"):
        return True
    dates_a_total = place.previous.means("before", "including") or place.next_is("before")
    is_after_something = place.has_figures or place.has_seen("shutout")
    return is_after_something and not dates_a_total and place.goes_on_to("person", *FIGURES, *CARD_WORDS)


def _turns_to_the_kitty(place: _Place) -> bool:
    """闲家55底15 does, where 15分在底下 and `my 25 buried points` are about the kitty from the start."""
    buries = place.word.means("buries")
    if place.has_seen("kitty") or (buries and place.previous.means("number")):
        return False
    is_after_something = place.has_figures or place.has_seen("no_points", "shutout", "digs", "guards")
    was_about_a_side = place.has_seen("defenders", "they", "we", "rivals", "on_table") and not buries
    says_more = place.goes_on_to(*FIGURES, "no_points", "digs", "guards", "keeps")
    return is_after_something and (says_more or was_about_a_side)


def _takes_a_turn(place: _Place) -> bool:
    if place.has_figures and place.has_seen("person") and adds_a_card(place.word, place.ahead, place.seen):
        return False
    ends_a_gap = place.word.means("forgot") and place.has_seen("later") and not place.goes_on_to(*FIGURES)
    return place.has_cards and not ends_a_gap


def adds_a_card(word: Token, ahead: Sequence[Token], earlier: set[str] | frozenset[str]) -> bool:
    """黑桃5、9再贴一张K is one play, unlike 先出黑桃A再出黑桃K."""
    adds = bool(ahead) and ahead[0].means("adds", "discards", "follows", "count")
    return word.means("again") and adds and "leads" not in earlier


def _joins_two_clauses(place: _Place) -> bool:
    """`They had 50 and won the last trick`."""
    if place.has_figures and place.next_is("wins", "gets", "kitty", "digs", "leads"):
        return True
    is_after_a_play = place.has_cards and place.has_seen(*PLAY_VERBS) and not place.has_seen("kitty")
    return is_after_a_play and place.goes_on_to("kitty")


def _changes_verb(place: _Place) -> bool:
    """From what someone held to what he played, or back."""
    has_played = place.has_seen(*PLAY_VERBS)
    if place.word.means(*PLAY_VERBS) and place.has_seen("holds") and not has_played:
        return (place.has_cards or place.has_seen("suit")) and place.goes_on_to(*CARD_WORDS)
    return place.word.means("holds") and not place.word.means("wins") and place.has_figures and has_played
