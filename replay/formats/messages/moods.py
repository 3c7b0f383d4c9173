"""Makes clauses of a sentence's parts: each is told, asked or only supposed, and a list of cards stays in one."""

from collections.abc import Sequence
from itertools import pairwise

from replay.formats.messages.clauses import CROWDS, FIGURES, MARKERS, PLAY_VERBS, Clause
from replay.formats.messages.cutting import TOTALS, adds_a_card, parts
from replay.formats.messages.phrases import CARD_WORDS
from replay.formats.messages.tokens import Person, Token

_NEW_MATTER = ("kitty", "amount", "finally", "later", "sent_back", "arrow", "fact", "not", "but", "correction")
_MORE_OF_A_PLAY = (*CARD_WORDS, *PLAY_VERBS, "number", "no_points", "loses", "wins", "tractor", "bomb", "void")


def clauses(tokens: Sequence[Token], sentence: int, speaker: Person) -> list[Clause]:
    found: list[Clause] = []
    supposing = quoting = digressing = False
    names_the_game = any(word.means("game") for word in tokens)
    for part, comma in parts(tokens):
        clause = Clause(part, sentence, speaker=speaker, follows_a_comma=bool(comma))
        # 要是 holds until a "but", 他说 until a comma, and 上一把 until 这把.
        supposing = clause.has("if") or (supposing and not clause.has("but"))
        quoting = clause.has("says") or (quoting and not comma)
        digressing = (digressing or clause.has("other_hand")) and not clause.has("this_hand") and not names_the_game
        is_unreal = clause.has("could") or (clause.has("would") and not clause.has("attempted"))
        if supposing or _is_only_wished(clause):
            clause.mood = "supposed"
        elif quoting or digressing or is_unreal or _is_a_question(clause, is_first=not found):
            clause.mood = "asked"
        if found and _goes_on(found[-1], clause):
            found[-1].tokens += [*comma, *part]
        else:
            found.append(clause)
    return found


def _is_only_wished(clause: Clause) -> bool:
    """想出K, but not 想了半天出K."""
    words = [word for word in clause.tokens if word.means("would") or not word.means("filler", "person")]
    wished = [after for word, after in pairwise(words) if word.means("would") and not after.means("attempted")]
    return any(word.means(*PLAY_VERBS, *CARD_WORDS, "wins", "holds", "digs", "guards") for word in wished)


def _is_a_question(clause: Clause, is_first: bool) -> bool:
    """…，他居然出了红桃7？ is told, in surprise."""
    if clause.has("ask") or any(not word.means("question_mark") for word in clause.all("asked")):
        return True
    tells_a_play = clause.has("person") and clause.has(*PLAY_VERBS) and clause.has("rank")
    return clause.has("question_mark") and (is_first or not tells_a_play)


def _goes_on(earlier: Clause, clause: Clause) -> bool:
    """Whether the clause only adds to the cards that the earlier one tells."""
    if earlier.mood != "told" or clause.mood != "told" or not _may_take_more_cards(earlier):
        return False
    if earlier.has("kitty") and clause.has("no_points") and not clause.has("person"):
        return True
    if _brings_in_something_new(earlier, clause):
        return False
    if not earlier.has(*FIGURES):
        holds_a_suit = earlier.has("holds") and earlier.has(*CARD_WORDS)
        return not (holds_a_suit and clause.has(*PLAY_VERBS))
    changes_verb = clause.has("holds") != earlier.has("holds") and clause.has("holds", *PLAY_VERBS)
    return not clause.has("unknown", "leads") and (not changes_verb or clause.has("among") or earlier.has("kitty"))


def _may_take_more_cards(clause: Clause) -> bool:
    is_a_total = clause.has("defenders", "they", "we", "on_table") and clause.has("number") and not clause.has("suit")
    if is_a_total or clause.has("amount", "forgot"):
        return False
    return clause.has_subject or clause.has("kitty", "holds", *PLAY_VERBS)


def _brings_in_something_new(earlier: Clause, clause: Clause) -> bool:
    # The 都 of 三家都没主，垫的都是小牌 is no new subject.
    is_of_the_same_people = earlier.has_subject and earlier.has("void") and not clause.has("person", *CROWDS[1:])
    has_a_new_subject = clause.has_subject and not is_of_the_same_people
    moves_on = clause.has("then") and not adds_a_card(clause.tokens[0], clause.tokens[1:], earlier.kinds)
    has_other_figures = any(not word.ranks for word in clause.all("number"))
    if has_a_new_subject or moves_on or has_other_figures:
        return True
    return clause.has(*_NEW_MATTER, *MARKERS, *TOTALS) or not clause.has(*_MORE_OF_A_PLAY)
