"""Cuts a sentence into clauses that each say one thing, with or without punctuation to go by."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from replay.formats.messages.inquiry import Span
from replay.formats.messages.phrases import CARD_WORDS
from replay.formats.messages.tokens import TELLER, Person, Token

IN_TURN = ("next_in_turn", "last_in_turn")
CROWDS = ("others", "they", "we", "defenders", "nobody")
PLAY_VERBS = ("leads", "plays", "follows", "discards", "ruffs", "draws", "throws")
MARKERS = ("trick", "tricks", "first_tricks", "from_end", "last_tricks", "last_cards", "last_trick", "next_trick")
FIGURES = ("rank", "named_joker", "both_jokers", "number", "amount")
_LEAD_IN = ("if", "then", "passive", "among", "but", "finally", "later", "including", "before", "in_all", "so_far")
_MOODS = ("if", "would", "could", "says", "ask", "asked", "correction")
_TOTALS = ("on_table", "in_all", "at_the_end")


@dataclass
class Clause:
    tokens: list[Token]
    sentence: int
    mood: Literal["told", "supposed", "asked"] = "told"
    speaker: Person = TELLER
    follows_a_comma: bool = False

    def has(self, *kinds: str) -> bool:
        return any(word.means(*kinds) for word in self.tokens)

    def all(self, *kinds: str) -> list[Token]:
        return [word for word in self.tokens if word.means(*kinds)]

    @property
    def kinds(self) -> frozenset[str]:
        return frozenset().union(*(word.kinds for word in self.tokens))

    @property
    def span(self) -> Span:
        return min(word.start for word in self.tokens), max(word.end for word in self.tokens)

    @property
    def has_subject(self) -> bool:
        return self.has("person", *CROWDS, *IN_TURN)


def sentences(line: Sequence[Token]) -> Iterator[list[Token]]:
    sentence: list[Token] = []
    for word in line:
        if not word.means("stop"):
            sentence.append(word)
        if sentence and (word.means("stop") or word.means("question_mark")):
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def clauses(tokens: Sequence[Token], sentence: int, speaker: Person) -> list[Clause]:
    found: list[Clause] = []
    supposing = quoting = False
    digressing = False
    names_the_game = any(word.means("game") for word in tokens)
    for part, pause in _parts(tokens):
        clause = Clause(part, sentence, speaker=speaker, follows_a_comma=bool(pause))
        supposing = clause.has("if") or (supposing and not clause.has("but"))
        quoting = clause.has("says") or (quoting and not pause)
        # 他居然毙了？ is told, in surprise.
        is_surprised = clause.has("person") and clause.has(*PLAY_VERBS) and clause.has("rank") and bool(found)
        is_a_question = any(not word.means("question_mark") for word in clause.all("asked"))
        is_a_question = clause.has("ask") or is_a_question or (clause.has("asked") and not is_surprised)
        digressing = (digressing or clause.has("other_hand")) and not clause.has("this_hand") and not names_the_game
        if supposing or _is_only_wished(clause):
            clause.mood = "supposed"
        elif (
            digressing
            or quoting
            or is_a_question
            or clause.has("could")
            or (clause.has("would") and not clause.has("attempted"))
        ):
            clause.mood = "asked"
        if found and _goes_on(found[-1], clause):
            found[-1].tokens += [*pause, *part]
        else:
            found.append(clause)
    return found


def _is_only_wished(clause: Clause) -> bool:
    """想出K, but not 想了半天出K."""
    words = [word for word in clause.tokens if not word.means("filler", "person") or word.means("would")]
    return any(
        word.means("would")
        and after.means(*PLAY_VERBS, *CARD_WORDS, "wins", "holds", "digs", "guards")
        and not after.means("attempted")
        for word, after in pairwise(words)
    )


def _parts(tokens: Sequence[Token]) -> Iterator[tuple[list[Token], list[Token]]]:
    """Each part, with the comma before it if there was one."""
    part: list[Token] = []
    pause: list[Token] = []
    seen: set[str] = set()
    for index, word in enumerate(tokens):
        if word.means("pause"):
            if part:
                yield part, pause
            part, pause, seen = [], [word], set()
            continue
        if part and _starts_anew(word, part, seen, tokens[index + 1 : index + 6]):
            kept = len(part)
            while kept > 1 and part[kept - 1].means(*_LEAD_IN) and not word.means(*MARKERS):
                kept -= 1
            yield part[:kept], pause
            part, pause = part[kept:], []
            seen = {kind for each in part for kind in each.kinds}
        part.append(word)
        seen |= word.kinds
    if part:
        yield part, pause


def _starts_anew(word: Token, part: Sequence[Token], seen: set[str], ahead: Sequence[Token]) -> bool:
    has_figures = not seen.isdisjoint(FIGURES)
    has_cards = has_figures or not seen.isdisjoint(("small", "count", "void"))
    has_subject = not seen.isdisjoint(("person", *CROWDS))
    previous = part[-1]
    if word.means("person", *CROWDS[1:], *IN_TURN):
        joins = previous.means("and", "listing", "person", "count", "sign") and not has_cards
        joins = joins and seen.isdisjoint(("follows", "discards", "plays", "side", "fact"))
        joins = joins or (previous.means(*CROWDS) and not word.means("person"))
        return (has_subject or has_figures or "void" in seen) and not joins
    if word.means("others"):
        return has_cards and not _ends_here(ahead, (*PLAY_VERBS, *CARD_WORDS, "void"))
    if word.means(*MARKERS):
        is_an_aside = previous.means("before", "including") or (bool(ahead) and ahead[0].means("before"))
        if "forgot" in seen and not word.means("trick", "tricks"):
            return True
        return (
            (has_figures or "shutout" in seen)
            and not is_an_aside
            and not _ends_here(ahead, ("person", *FIGURES, *CARD_WORDS))
        )
    if word.means("kitty"):
        is_of_a_side = not seen.isdisjoint(("defenders", "they", "we", "rivals", "on_table")) and not word.means(
            "buries"
        )
        goes_on = not _ends_here(ahead, (*FIGURES, "no_points", "digs", "guards", "keeps"))
        has_points = has_figures or not seen.isdisjoint(("no_points", "shutout", "digs", "guards"))
        is_counted = previous.means("number") and word.means("buries")  # my 25 buried points
        return has_points and "kitty" not in seen and not is_counted and (goes_on or is_of_a_side)
    if word.means(*_TOTALS):
        return has_figures and not _ends_here(ahead, ("number", "amount"))
    if (
        word.means("ask", "would", "could")
        and not seen.isdisjoint(("digs", "guards", "fact"))
        and "person" not in previous.kinds
    ):
        return True
    if word.means("again") and has_figures and "person" in seen and _adds_a_card(seen, ahead):
        return False
    if word.means("ask", "if", "but", "correction", "then", "finally", "later", "forgot"):
        return has_cards and not (word.means("forgot") and _ends_here(ahead, FIGURES) and "later" in seen)
    if word.means("and") and has_figures and ahead and ahead[0].means("wins", "gets", "kitty", "digs", "leads"):
        return True
    if word.means("and") and has_cards and "kitty" not in seen and not seen.isdisjoint(PLAY_VERBS):
        return not _ends_here(ahead, ("kitty",))
    if word.means("sent_back", "arrow"):
        return has_figures and "passive" not in seen
    if word.means(*PLAY_VERBS) and "holds" in seen and seen.isdisjoint(PLAY_VERBS):
        return (has_cards or "suit" in seen) and not _ends_here(ahead, CARD_WORDS)
    return word.means("holds") and has_figures and not word.means("wins") and not seen.isdisjoint(PLAY_VERBS)


def _adds_a_card(seen: set[str], ahead: Sequence[Token]) -> bool:
    """黑桃5、9再贴一张K is one play, unlike 出黑桃A再出黑桃K."""
    return bool(ahead) and (ahead[0].means("adds", "discards", "follows", "count") and "leads" not in seen)


def _ends_here(ahead: Sequence[Token], kinds: Sequence[str]) -> bool:
    """Whether none of these comes before the next comma or person."""
    for word in ahead:
        if word.means(*kinds):
            return False
        if word.means("pause", "person", *CROWDS[1:]):
            break
    return True


def _goes_on(earlier: Clause, clause: Clause) -> bool:
    """Whether the clause only adds to the cards that the earlier one tells."""
    if earlier.mood != "told" or clause.mood != "told":
        return False
    if not (earlier.has_subject or earlier.has("kitty", "holds", *PLAY_VERBS)) or earlier.has("amount", "forgot"):
        return False
    if earlier.has("defenders", "they", "we", "on_table") and earlier.has("number") and not earlier.has("suit"):
        return False
    if earlier.has("kitty") and clause.has("no_points") and not clause.has("person"):
        return True
    starts_anew: tuple[str, ...] = (
        "kitty",
        "amount",
        "then",
        "finally",
        "later",
        "sent_back",
        "arrow",
        "fact",
        "not",
        "but",
    )
    if clause.tokens[0].means("again") and _adds_a_card(set(earlier.kinds), clause.tokens[1:]):
        starts_anew = tuple(kind for kind in starts_anew if kind != "then")
    is_of_the_same_people = earlier.has_subject and earlier.has("void") and not clause.has("person", *CROWDS[1:])
    has_a_subject = clause.has_subject and not is_of_the_same_people  # 三家都没主，垫的都是小牌
    if has_a_subject or clause.has(*starts_anew, *MARKERS, *_TOTALS, *_MOODS):
        return False
    if not clause.has(*CARD_WORDS, *PLAY_VERBS, "number", "no_points", "loses", "wins", "tractor", "bomb", "void"):
        return False
    if any(not word.ranks for word in clause.all("number")):
        return False
    if not earlier.has(*FIGURES):
        return not (earlier.has("holds") and earlier.has(*CARD_WORDS) and clause.has(*PLAY_VERBS))
    changes_verb = clause.has("holds") != earlier.has("holds") and clause.has("holds", *PLAY_VERBS)
    return not clause.has("unknown", "leads") and (not changes_verb or clause.has("among") or earlier.has("kitty"))
