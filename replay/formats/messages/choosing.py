"""Decides whether a text that the typed reader refused is a message, or a typed hand with a mistake in it."""

from collections.abc import Sequence

from replay.formats.drafts import Answers, Draft
from replay.formats.entries import Entry, draft_entry
from replay.formats.messages.chat import Chat
from replay.formats.messages.names import games_named
from replay.formats.messages.reader import LONGEST_MESSAGE, read_message
from replay.formats.messages.tokens import Lexer
from replay.formats.spelling import read_game
from replay.formats.typed.fields import keyed
from replay.problems import Problem

# A message has no way to say these, so reading it as one would lose them.
_TYPED_ONLY = ("title", "id", "date", "tags", "rules", "extra", "match", "format", "bids", "calls", "dealer", "held")
_WORDS_OF_A_TELLER = (
    *("me", "next", "opposite", "previous", "others", "they", "we", "defenders", "forgot", "last_trick", "finally"),
    *("follows", "discards", "ruffs", "draws", "digs", "guards", "small"),
)
_FEWEST_CARDS = 2


def message_entry(text: str, file: str | None, answers: Answers, refused: Sequence[Problem]) -> Entry | None:
    """None if the typed reader's own problems are what the user needs."""
    if len(text) > LONGEST_MESSAGE:
        return None
    lines = text.split("\n")
    keys = [key for line in lines if (key := keyed(line)) and key.value]
    is_typed = any(key.field == "game" and read_game(key.value) for key in keys)
    if is_typed and ("#" in text or "\t" in text or any(key.field in _TYPED_ONLY for key in keys)):
        return None
    if not is_typed and not games_named(Chat(text)):
        has_keys = len(keys) > 1 and not _sounds_told(text)
        if (
            has_keys
            or _count(text, "rank", "named_joker", "amount") < _FEWEST_CARDS
            or not _count(text, "suit", "amount")
        ):
            return None
    # As in any typed hand, a level that is left out is 2.
    draft = read_message(text, answers, usual_level="2" if is_typed and not _sounds_told(text) else None)
    if is_typed and not _is_a_better_reading(draft, lines, refused):
        return None
    if not is_typed and not draft.questions and draft.hand and _tells_nothing(draft):
        return None
    return draft_entry(draft, file=file)


def _is_a_better_reading(draft: Draft, lines: Sequence[str], refused: Sequence[Problem]) -> bool:
    if not draft.questions and all(stretch.kind == "understood" for stretch in draft.stretches):
        return True
    if all(problem.code == "trick_or_throw" for problem in refused):
        return all(question.choices for question in draft.questions)
    return any(
        _sounds_told(lines[problem.line - 1]) for problem in refused if problem.line and problem.line <= len(lines)
    )


def _tells_nothing(draft: Draft) -> bool:
    """A game's name alone, as in an article about it."""
    hand = draft.hand
    return hand is None or not (hand.trump or hand.bid or hand.tricks or hand.figures or hand.held)


def _sounds_told(text: str) -> bool:
    return _count(text, *_WORDS_OF_A_TELLER) > 0


def _count(text: str, *kinds: str) -> int:
    chat = Chat(text)
    lexer = Lexer(chat.text, {})
    return sum(word.means(*kinds) for line in chat.lines for word in lexer.tokens(line.start, line.end))
