"""A message in, a draft out."""

from pydantic import ValidationError

from replay.formats.drafts import Answers, Choice, Draft, trump_choices
from replay.formats.messages.assembly import MOST_EVENTS, assembled
from replay.formats.messages.chat import Chat
from replay.formats.messages.hearing import heard
from replay.formats.messages.inquiry import Inquiry
from replay.formats.messages.names import games_named
from replay.formats.messages.refereeing import refereed
from replay.formats.messages.stated_rules import TableRules, ask_about_rules_beside_chat, table_rules
from replay.formats.messages.tokens import Token
from replay.locales import Language
from replay.problems import Problem, RecordError
from replay.record.hand import Hand
from replay.rules.presets import GAMES, rules_for
from replay.validation import problems_from

LONGEST_MESSAGE = 20_000


def read_message(text: str, answers: Answers, usual_level: str | None = None) -> Draft:
    """The draft's hand is the verdict's only if it has no questions."""
    inquiry = Inquiry(Chat(text), answers)
    try:
        hand = _hand(inquiry, usual_level)
    except ValidationError as error:
        hand = None
        for problem in problems_from(error):
            inquiry.refuse(problem)
    except RecordError as error:
        hand = None
        for problem in error.problems:
            inquiry.refuse(problem)
    stretches = inquiry.stretches()
    skipped = (text[stretch.start : stretch.end].strip() for stretch in stretches if stretch.kind == "skipped")
    return Draft(hand, tuple(inquiry.open.values()), stretches, tuple(inquiry.answered.values()), tuple(skipped))


def _hand(inquiry: Inquiry, usual_level: str | None) -> Hand | None:
    table = table_rules(inquiry)
    games = games_named(inquiry.chat)
    game = _game(games, inquiry)
    if game is None:
        return None
    trump = _trump_after_exchange(table, game, inquiry)
    rules = rules_for(game, table.overrides)
    told = heard(rules, games, inquiry)
    if len(told.story.events) > MOST_EVENTS:
        inquiry.refuse(Problem("ask_one_hand"))
        return None
    reading = assembled(
        Hand(game=game).changed(
            level=usual_level if rules.has_level else None, rules=table.overrides or None, trump=trump
        ),
        rules,
        told,
        _language(inquiry.chat),
        inquiry,
    )
    hand = refereed(reading, inquiry) if reading else None
    ask_about_rules_beside_chat(table, inquiry)
    return hand


def _trump_after_exchange(table: TableRules, game: str, inquiry: Inquiry) -> str | None:
    """A message seldom says who buried what, and the verdict needs only the last trump and the last kitty."""
    if table.exchange is None:
        return None
    nobody = Choice("nobody", "no_exchange")
    answer = inquiry.doubt(table.exchange, "exchange", [*trump_choices(rules_for(game)), nobody])
    if answer in (None, nobody.value):
        return None
    table.overrides["kitty_exchange"] = True
    return answer


def _game(named: list[Token], inquiry: Inquiry) -> str | None:
    games = list(dict.fromkeys(game.value for game in named))
    if len(games) == 1:
        return games[0]
    return inquiry.ask("game", "game", [Choice(game, "game", {"game": game}) for game in games or GAMES])


def _language(chat: Chat) -> Language:
    """That of the words given to players who have no name, such as 下家."""
    letters = sum(character.isascii() and character.isalpha() for character in chat.text)
    others = sum(character.isalpha() for character in chat.text) - letters
    return "en" if letters > 4 * others else "zh"
