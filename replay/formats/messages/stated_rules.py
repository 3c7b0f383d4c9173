"""Takes a table's own rules out of a message before the rest is read. One that is not plainly stated is asked about."""

import re
from dataclasses import dataclass, field

from replay.formats.card_words import card_words
from replay.formats.drafts import Choice
from replay.formats.messages.house_rules import USUAL_RULES
from replay.formats.messages.inquiry import Inquiry, Span
from replay.formats.messages.vocabulary import any_of, listed
from replay.formats.rule_phrases import Stated, rules_stated

_IN_FORCE, _NOT_IN_FORCE = Choice("yes", "rule_in_force"), Choice("no", "rule_not_in_force")
_CLAUSE_END, _SENTENCE_END = ",。;!?\n.", "。!?\n."
_GAMES = re.compile(any_of(card_words().games), re.IGNORECASE)
_QUESTION = "rule_in_force"
_NEXT_WORD = re.compile(r"\w")
_AFFIRMING, _DENYING, _HEARSAY, _LIKE_A_RULE = (
    re.compile(any_of(listed("rules", kind)), re.IGNORECASE)
    for kind in ("affirming", "denying", "hearsay", "like_a_rule")
)
_NEVER_JUDGED = {
    code: re.compile(any_of(listed("rules", code)), re.IGNORECASE) for code in ("finding_friends", "three_decks")
}


@dataclass
class TableRules:
    """`exchange` is the words that seem to tell of an exchange of the kitty in this very hand.

    `unquestioned` are the rules that were taken as they were stated.
    """

    overrides: dict[str, object] = field(default_factory=dict)
    exchange: Span | None = None
    unquestioned: list[Stated] = field(default_factory=list)


def table_rules(inquiry: Inquiry) -> TableRules:
    """Blanks their words out of the chat."""
    chat, table = inquiry.chat, TableRules()
    for code, pattern in _NEVER_JUDGED.items():
        if found := pattern.search(chat.text):
            inquiry.doubt(found.span(), code)
    stated = [each for each in rules_stated(chat.text) if _is_in_a_line(each.start, inquiry)]
    for each in stated:
        chat.blank(each.start, each.end)
    stances = [_stance(each, inquiry) for each in stated]
    for each, stance in zip(stated, stances, strict=True):
        clause = _around(each, _CLAUSE_END, inquiry)
        if stance is None and each.rules.get("kitty_exchange"):
            table.exchange = clause
            chat.blank(*clause)
            continue
        if stance is not None:
            _blank_all_but_games(clause, inquiry)
        was_asked = inquiry.answer_to(f"{_QUESTION}:{inquiry.words((each.start, each.end))}")
        if stance is None or was_asked or _is_contradicted(each, stance, stated, stances):
            stance = _ask_whether(each, inquiry)
        elif stance:
            table.unquestioned.append(each)
        if stance:
            table.overrides |= each.rules
    _ask_about_other_rules(inquiry)
    return table


def ask_about_rules_beside_chat(table: TableRules, inquiry: Inquiry) -> None:
    """Once the rest is read. Words that were passed over beside a rule may take it back: 双进单出，这个我们不玩."""
    chat = inquiry.chat
    for stated in table.unquestioned:
        start, end = _around(stated, _SENTENCE_END, inquiry)
        following = _NEXT_WORD.search(chat.text, end)
        if inquiry.has_skipped(start, following.end() if following else end):
            _ask_whether(stated, inquiry)


def _ask_whether(stated: Stated, inquiry: Inquiry) -> bool:
    return inquiry.doubt((stated.start, stated.end), _QUESTION, [_IN_FORCE, _NOT_IN_FORCE]) == _IN_FORCE.value


def _ask_about_other_rules(inquiry: Inquiry) -> None:
    """Such as 逢五必打, which sounds like a rule and is none that can be read."""
    chat = inquiry.chat
    for found in list(_LIKE_A_RULE.finditer(chat.text)):
        if _is_in_a_line(found.start(), inquiry) and chat.text[found.start()] != " ":
            clause = _around(Stated(*found.span(), {}), _CLAUSE_END, inquiry)
            inquiry.doubt(clause, "house_rule", [USUAL_RULES])
            _blank_all_but_games(clause, inquiry)


def _is_in_a_line(place: int, inquiry: Inquiry) -> bool:
    return any(line.start <= place < line.end for line in inquiry.chat.lines)


def _around(stated: Stated, ends: str, inquiry: Inquiry) -> Span:
    """The clause or the sentence, within its line."""
    text = inquiry.chat.text
    line = next(line for line in inquiry.chat.lines if line.start <= stated.start < line.end)
    start = max(line.start, *(text.rfind(end, line.start, stated.start) + 1 for end in ends))
    following = [text.find(end, stated.end, line.end) for end in ends]
    return start, min((place for place in following if place >= 0), default=max(line.end, stated.end))


def _stance(stated: Stated, inquiry: Inquiry) -> bool | None:
    """Whether the words round it say that the table plays by it, or does not. None if they say anything else."""
    text = inquiry.chat.text
    start, end = _around(stated, _CLAUSE_END, inquiry)
    if text[end : end + 1] == "?" or _HEARSAY.search(text, *_around(stated, _SENTENCE_END, inquiry)):
        return None
    rest, denials = _DENYING.subn("", _GAMES.sub("", text[start:end]))
    if re.search(r"\w", _AFFIRMING.sub("", rest)):
        return None
    if not denials:
        return True
    # In 带炒地皮不带勾到底 it is not plain which is denied.
    said_alone = len(rules_stated(inquiry.chat.as_written[start:end])) == 1
    return False if denials == 1 and said_alone and not re.search(r"(\w)[不没]\1", text[start:end]) else None


def _is_contradicted(one: Stated, stance: bool, stated: list[Stated], stances: list[bool | None]) -> bool:
    for other, other_stance in zip(stated, stances, strict=True):
        for option in one.rules.keys() & other.rules.keys():
            is_same = one.rules[option] == other.rules[option]
            if other_stance != stance if is_same else stance and other_stance is not False:
                return True
    return False


def _blank_all_but_games(clause: Span, inquiry: Inquiry) -> None:
    start, end = clause
    for game in list(_GAMES.finditer(inquiry.chat.text, start, end)):
        inquiry.chat.blank(start, game.start())
        start = game.end()
    inquiry.chat.blank(start, end)
