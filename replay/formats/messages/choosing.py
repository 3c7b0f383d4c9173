"""Decides whether a text that the typed reader refused is a message, or a typed hand with a mistake in it."""

from collections.abc import Sequence

from replay.formats.drafts import Answers, Draft
from replay.formats.entries import Entry, draft_entry, failed_entry
from replay.formats.messages.chat import Chat
from replay.formats.messages.clauses import Clause
from replay.formats.messages.names import games_named
from replay.formats.messages.reader import LONGEST_MESSAGE, read_message
from replay.formats.messages.tokens import Lexer
from replay.formats.spelling import read_game, read_number
from replay.formats.typed.fields import Keyed, keyed
from replay.problems import Problem

# A message has no way to say these, so reading it as one would lose them.
_TYPED_ONLY = (
    *("title", "id", "date", "tags", "rules", "extra", "match", "format", "bids", "calls", "dealer", "held"),
    *("exchanges", "defenders_level", "won_with_jack"),
)
# The typed reader understood these lines, and says how to make them plain.
_TYPED_DOUBTS = ("title_states", "title_disagrees", "trick_or_throw", "forgotten_form", "forgotten_points")
_WORDS_OF_A_TELLER = (
    *("me", "next", "opposite", "previous", "others", "they", "we", "defenders", "forgot", "last_trick", "finally"),
    *("follows", "discards", "ruffs", "draws", "digs", "guards", "small"),
)
_FEWEST_CARDS = 2


def message_entry(text: str, file: str | None, answers: Answers, refused: Sequence[Problem]) -> Entry | None:
    """None if the typed reader's own problems are what the user needs."""
    keys = [key for line in text[:LONGEST_MESSAGE].split("\n") if (key := keyed(line)) and key.value]
    is_typed = any(key.field == "game" and read_game(key.value) for key in keys)
    if len(text) > LONGEST_MESSAGE:
        is_a_message = len(keys) < 2 and not is_typed and games_named(Chat(text[:LONGEST_MESSAGE]))
        too_long = Problem("message_too_long", {"limit": LONGEST_MESSAGE})
        return failed_entry([too_long], file=file) if is_a_message else None
    if is_typed and _is_strictly_typed(text, keys, refused):
        return None
    if not is_typed and not _may_be_a_message(text, keys):
        return None
    # As in any typed hand, a level that is left out is 2.
    draft = read_message(text, answers, usual_level="2" if is_typed and not _sounds_told(text) else None)
    if is_typed and not (_keeps_the_heading(draft, keys) and _is_a_better_reading(draft, text, keys, refused)):
        return None
    if not is_typed and not draft.questions and not draft.answered and _tells_nothing(draft):
        return None
    return draft_entry(draft, file=file)


def _is_strictly_typed(text: str, keys: Sequence[Keyed], refused: Sequence[Problem]) -> bool:
    has_typed_parts = "#" in text or "\t" in text or any(key.field in _TYPED_ONLY for key in keys)
    return has_typed_parts or all(problem.code in _TYPED_DOUBTS for problem in refused)


def _may_be_a_message(text: str, keys: Sequence[Keyed]) -> bool:
    if games_named(Chat(text)):
        return True
    words = _words_of(text)
    if len(keys) > 1 and not words.has(*_WORDS_OF_A_TELLER):
        return False
    if len(keys) < 2 and words.has("defenders", "digs") and len(words.all("number", "amount")) > 1:
        return True  # 叫70，闲家60
    return len(words.all("rank", "named_joker", "amount")) >= _FEWEST_CARDS and words.has("suit", "amount")


def _keeps_the_heading(draft: Draft, keys: Sequence[Keyed]) -> bool:
    """A message's seats have no numbers, so it would lose `banker: 2`."""
    if any(key.field == "banker" and read_number(key.value) not in (None, 1) for key in keys):
        return False
    asked = {question.key for question in (*draft.questions, *draft.answered)}
    return asked.isdisjoint(key.field for key in keys)


def _is_a_better_reading(draft: Draft, text: str, keys: Sequence[Keyed], refused: Sequence[Problem]) -> bool:
    names_only_the_game = len(keys) == 1
    if not draft.questions and (names_only_the_game or not draft.skipped):
        return True
    lines = text.split("\n")
    return any(
        _sounds_told(lines[problem.line - 1]) for problem in refused if problem.line and problem.line <= len(lines)
    )


def _tells_nothing(draft: Draft) -> bool:
    """A game's name alone, as in an article about it."""
    hand = draft.hand
    return hand is None or not (hand.trump or hand.bid or hand.tricks or hand.figures or hand.held)


def _sounds_told(text: str) -> bool:
    return _words_of(text).has(*_WORDS_OF_A_TELLER)


def _words_of(text: str) -> Clause:
    chat = Chat(text)
    lexer = Lexer(chat.text, {})
    return Clause([word for line in chat.lines for word in lexer.tokens(line.start, line.end)], 0)
