"""What can be done with a game against the engine: review it, or keep it as a variation of its hand."""

from replay.analysis.annotating import play_digest
from replay.practice.course import Course
from replay.practice.game import Game, Origin
from replay.practice.game_view import departure_of
from replay.problems import RecordError
from replay.record.hand import Hand
from replay.record.invented import marked_as_invented
from replay.referee.variations import Path, line_at
from replay.rules.seats import COMPASS
from replay.wording.words import translated
from replay.workspace.places import Place, put_in_scratch, settled
from replay.workspace.workspace import Workspace

PRACTICE = "practice"


def as_hand(game: Game) -> Hand:
    """Its players are placeholders, so that saving it counts in nobody's standings."""
    title = translated(lambda words: words("play.title", seat=game.seat), COMPASS)
    hand = Course(game.start, game.moves).hand.changed(title=title, players=COMPASS, tags=(PRACTICE,))
    return marked_as_invented(hand) if game.origin and game.origin.fitted else hand


def review(workspace: Workspace, game: Game) -> None:
    with workspace.notices.action():
        workspace.open.show(put_in_scratch(workspace.visit, [as_hand(game)]), "review")
        workspace.open.reviewed_seat = game.seat


def keep_as_variation(workspace: Workspace, game: Game) -> None:
    """Cards that were dealt at random never go into the real record, so such a game is kept on the dealt copy."""
    visit, open = workspace.visit, workspace.open
    departure = departure_of(game, Course(game.start, game.moves))
    if game.origin is None or departure is None:
        return
    with visit.notices.action():
        place, path = _still_as_it_was(workspace, game.origin), game.origin.path
        is_on_own_hand = place is not None
        if place is None:
            place = put_in_scratch(visit, [game.origin.fitted or game.origin.hand])
            path = () if game.origin.fitted else path
        open.show(place, "coach")
        workspace.variations.make_plays(path, departure.at, departure.plays, workspace.coach.author)
        if not visit.notices.blocks:
            _say_where(workspace, game.origin, path, is_on_own_hand)


def _say_where(workspace: Workspace, origin: Origin, path: Path, is_on_own_hand: bool) -> None:
    notices, words = workspace.notices, workspace.words
    if workspace.open.path == path:
        notices.say(words("play.same_as_line"))
    elif not is_on_own_hand:
        notices.say(words("play.kept_on_dealt" if origin.fitted else "play.kept_on_copy"), "warning")
    else:
        notices.say(words("play.kept_unsaved" if workspace.editor.can_save else "play.kept"))


def _still_as_it_was(workspace: Workspace, origin: Origin) -> Place | None:
    """The hand that the game came from, unless it is gone or the line has been corrected."""
    visit = workspace.visit
    for library in () if origin.fitted else (visit.scratch, visit.library, visit.own):
        if library.hands.exists(origin.hand_id):
            place = settled(visit, Place(library, origin.hand_id))
            is_live = place.library.hands.is_live(place.hand)
            if is_live and _digest(place.library.hands.read(place.hand), origin.path) == _digest(
                origin.hand, origin.path
            ):
                return place
    return None


def _digest(hand: Hand, path: Path) -> str | None:
    try:
        return play_digest(line_at(hand, path))
    except RecordError:
        return None
