"""Whether a logged hand is one that can be judged, and who sat where."""

from collections import Counter

from replay.formats.logs.chat_hands import LoggedHand, LoggedTrick
from replay.problems import Problem, RecordError
from replay.rules.seats import SEATS
from replay.validation import MOST_PROBLEMS

_DECKS = 2


def whole_tricks(logged: LoggedHand) -> list[LoggedTrick]:
    """Without a first trick whose lead the paste may have cut off."""
    tricks = [trick for trick in logged.tricks if trick.plays or trick.won]
    if tricks and not logged.from_the_start and len(tricks[0].plays) < len(SEATS):
        return tricks[1:]
    return tricks


def check_table(logged: LoggedHand) -> None:
    """Raises `RecordError` for a game that is not judged, or for lines that are missing."""
    if problem := _other_game(logged):
        raise RecordError([problem.at(line=logged.first_line)])
    if logged.problems:
        raise RecordError(logged.problems[:MOST_PROBLEMS])
    for trick in whole_tricks(logged):
        if trick.won and len(trick.plays) < len(SEATS):
            raise RecordError([Problem("log_trick_short", {"count": len(trick.plays)}, line=trick.won.line)])
        if trick.won and trick.won.name not in trick.plays:
            raise RecordError([Problem("log_winner_absent", line=trick.won.line)])


def _other_game(logged: LoggedHand) -> Problem | None:
    friend = logged.last("friend")
    if friend or logged.room.finding_friends:
        return Problem("log_finding_friends", line=friend.line if friend else None)
    plays = [(name, play) for trick in logged.tricks for name, play in trick.plays.items()]
    names = {name for name, _ in plays}
    finished = sum(bool(trick.won and trick.plays) for trick in logged.tricks)
    if len(names) > len(SEATS) or (len(names) < len(SEATS) and finished > 2):
        return Problem("log_player_count", {"count": len(names)})
    if logged.room.options.get("decks", _DECKS) != _DECKS:
        return Problem("log_deck_count", {"count": logged.room.options["decks"]})
    if logged.problems:
        return None
    played = Counter(card for _, play in plays for card in play.cards)
    for copies in (played, *(Counter(call.cards) for call in logged.calls)):
        for card, count in copies.items():
            if count > _DECKS:
                return Problem("log_third_copy", {"card": card, "count": count})
    return None


def order_of_play(tricks: list[LoggedTrick]) -> list[str]:
    """The names from the first trick's leader on. Those who have not played yet are blank."""
    names = list(tricks[0].plays)
    return names + [""] * (len(SEATS) - len(names))
