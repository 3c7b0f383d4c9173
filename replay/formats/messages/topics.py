"""What a clause is about: a play, a hand, the kitty, a total, or nothing."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from replay.formats.messages.clauses import CROWDS, FIGURES, IN_TURN, MARKERS, PLAY_VERBS, Clause
from replay.formats.messages.events import Said
from replay.formats.messages.people import who
from replay.formats.messages.piles import pile_in
from replay.formats.messages.tokens import Token

Topic: TypeAlias = Literal["play", "holding", "remark", "mention"]
NAMES_CARDS = ("rank", "named_joker", "both_jokers", "suit")
ENDS_THE_HAND = ("digs", "guards")
_SIDES = ("defenders", "they", "we")
_REMARKS = ("wins", "loses", "unbeaten", "sent_back", "arrow", "leads", "turn", "goes_out", "gives_up")
_PLAYS_BY_THEMSELVES = ("follows", "discards", "ruffs", "draws", "void", "void_after")
_ROUGH_CARDS = ("small", "side", "any_card")
_LONG_LIST = 7  # so many cards before any play are a hand


@dataclass
class Context:
    """What the sentence has said so far. `kinds` are of its clauses since the last card."""

    has_begun: bool  # whether something has been told that can only be a play
    has_plays: bool = False  # or that may also be a hand
    is_in_the_last_trick: bool = False
    is_after_the_kitty: bool = False
    kinds: frozenset[str] = frozenset()
    trick_named: int | None = None


def said_in(clause: Clause) -> Said:
    people = tuple(dict.fromkeys(who(word) for word in clause.all("person")))
    crowd = next((kind for kind in reversed(CROWDS) if clause.has(kind)), None)
    if people and crowd == "others":
        crowd = None  # 南北都跟小的
    elif people and crowd and clause.has("and"):
        crowd = "others"  # me and the other opponent
    pile, kinds = pile_in(_what_stayed(_card_words(clause))), clause.kinds
    if "throws" in kinds and len(pile.cards) == 1:
        kinds = kinds - {"throws"} | {"plays"}  # one card is only thrown onto the table
    return Said(clause, () if crowd else people, crowd, pile, kinds)


def _card_words(clause: Clause) -> list[Token]:
    """In 两个对手 the number counts people."""
    tokens = clause.tokens
    kept = []
    for index, word in enumerate(tokens):
        follows_a_crowd = index > 0 and tokens[index - 1].means(*_SIDES) and word.number in (2, 3)
        precedes_one = index + 1 < len(tokens) and tokens[index + 1].means(*_SIDES, "person")
        if not (word.means("count") and index < 3 and (follows_a_crowd or precedes_one)):
            kept.append(word)
    return kept


def _what_stayed(words: list[Token]) -> list[Token]:
    """把A收回来出黑桃Q plays only the queen."""
    turn = next((index for index, word in enumerate(words) if word.means("sent_back")), None)
    return words[turn:] if turn and any(word.ranks for word in words[turn:]) else words


def points_in(clause: Clause) -> list[Token]:
    return [word for word in clause.all("number", "amount") if (word.number or 0) % 5 == 0]


def is_a_total(clause: Clause, context: Context) -> bool:
    if clause.has(*NAMES_CARDS) or (clause.has("kitty") and not clause.has("before")):
        return False
    if clause.has("this") and not clause.has("on_table", "so_far", "defenders"):
        return False  # 这20分 are one trick's
    if clause.has("shutout"):
        return True
    if clause.has("no_points") and not clause.has("number", "amount"):
        return clause.has(*_SIDES) and clause.has("gets", "on_table", "in_all", "so_far")
    if len(points_in(clause)) != 1:
        return False
    if context.is_after_the_kitty and not clause.has_subject and not clause.has("on_table"):
        return False
    is_of_a_team = len(clause.all("person")) == 2 and clause.has("gets", "amount")
    is_timed = clause.has("before", "so_far") and not clause.has("person")
    goes_on_about_a_side = clause.has("gets") and not context.kinds.isdisjoint(CROWDS)
    goes_on_about_a_side |= clause.has("passive") and clause.has("picks_up") and not clause.has("person")
    says_so = clause.has("on_table", "in_all", "at_the_end", "rivals", *_SIDES)
    return says_so or is_of_a_team or is_timed or goes_on_about_a_side


def is_about_the_kitty(clause: Clause, context: Context) -> bool:
    if clause.has("kitty"):
        return True
    is_inside_it = clause.has("among") and not context.kinds.isdisjoint(ENDS_THE_HAND)
    is_about_more = clause.has_subject or clause.has("digs", "figure", "with_kitty", "this", "so_far", "unknown")
    return clause.has("amount") and (context.is_after_the_kitty or is_inside_it) and not is_about_more


def topic_of(said: Said, context: Context) -> Topic:
    """For a clause that is about neither a total nor the kitty."""
    has_subject = bool(said.people or said.crowd) or said.says(*IN_TURN)
    if said.says("this_card") and said.names_cards and not said.says("then", "sent_back", *PLAY_VERBS):
        return "mention"  # 北这张黑桃9
    if _is_a_listing(said, context):
        return "holding"
    only_holds = not said.says("among", "void", "first_trick", "wins", *PLAY_VERBS, *ENDS_THE_HAND)
    if said.says("holds", "dealt") and only_holds:
        return _topic_of_holding(said)
    if said.says(*ENDS_THE_HAND):
        names_the_player = bool(said.people) or (said.says("guards") and not said.crowd)
        return "play" if said.names_cards and names_the_player else "remark"
    if said.crowd and said.names_cards and said.says(*MARKERS, "finally") and context.is_in_the_last_trick:
        return "remark"  # 最后他们用五个J炸的
    if said.says("sent_back") and said.says("passive") and said.people and not said.says("pronoun", "me"):
        return "remark"  # 被对家的Q拦下了
    if said.says("bomb") and not said.names_cards:
        return "play" if said.people and context.has_plays else "mention"
    if _is_a_play(said, has_subject, context):
        return "play"
    return "remark" if said.says(*_REMARKS) or (said.people and said.says("plays")) else "mention"


def _is_a_listing(said: Said, context: Context) -> bool:
    suits = {card.suit for card in said.pile.cards}
    is_long = len(said.pile.cards) >= _LONG_LIST and len(suits) > 2
    return is_long and not context.has_begun and not said.says("throws", "leads", *MARKERS)


def _topic_of_holding(said: Said) -> Topic:
    is_of_several = bool(said.crowd) or len(said.people) > 1
    is_rough = said.says(*_ROUGH_CARDS) and not said.says(*FIGURES)
    if (said.says(*IN_TURN) and said.pile) or (is_of_several and is_rough):
        return "play"  # the other two had junk
    words = said.clause.all("not", "holds")
    is_denied = bool(words) and words[0].means("not")
    has_an_owner = bool(said.people or said.pile.cards) or said.says("dealt", "colon")
    return "holding" if has_an_owner and not is_of_several and not is_denied else "mention"


def _is_a_play(said: Said, has_subject: bool, context: Context) -> bool:
    has_a_verb = said.says(*PLAY_VERBS)
    if said.crowd == "nobody":
        return False
    if said.names_cards and not has_subject and not said.says(*NAMES_CARDS, "follows", "draws", "leads"):
        return False  # the figure is likelier points than a rank
    if said.names_cards:
        return has_subject or has_a_verb or said.says("then", "finally", "first_trick", *MARKERS)
    # With no card named, a stray 小 or 对 in chat could pass for a play.
    is_placed = context.has_plays or said.says("leads", "draws", "throws", "first_trick", "finally", *MARKERS)
    if not has_a_verb and said.says("fact", "unknown") and not said.says("others", "void", "count"):
        return False
    if not is_placed and not (has_a_verb and said.says("suit", "trump")):
        return False
    if said.says(*_PLAYS_BY_THEMSELVES) or (said.says("withheld") and said.people):
        return has_subject or said.says("draws")
    is_described = said.says("suit", "trump", "no_points", *_ROUGH_CARDS)
    if has_a_verb:
        return bool(said.pile) and (has_subject or is_described)
    return has_subject and is_described and (bool(said.pile.cards) or said.says(*_ROUGH_CARDS, "others", "person"))
