"""What the table shows and offers in a game, and what is said at its end."""

from typing import NamedTuple

from typing_extensions import TypedDict

from replay.analysis.choice_wording import chance, hint_text
from replay.analysis.reasons import reasons_for
from replay.cards import Cards
from replay.practice.course import Course
from replay.practice.game import Game, Move
from replay.practice.game_frames import story_of
from replay.practice.opponents import engine_move, suggestion_for, trials_for
from replay.record.parts import Play
from replay.record.step import Step
from replay.referee.judge import Judgement, judge
from replay.referee.variations import plays_from
from replay.viewer.messages import TableView, Tone
from replay.viewer.one_seat import single_line_view
from replay.viewer.study import result_text
from replay.wording.blocks import Block
from replay.wording.words import Words, signed

PASS = "pass"


class Option(TypedDict):
    key: str
    label: str


class Said(TypedDict):
    """A hint, or why a move was refused. `cards` are put ready to be played."""

    text: str
    tone: Tone
    cards: str


class GameView(TypedDict):
    """`prompt` is empty unless it is the player's turn, and `confirm` unless he answers it with cards."""

    game: str
    version: int
    presses: int  # how many have been dealt with, so that the table knows of an answer that changes nothing
    table: TableView
    seat: int
    since: int
    prompt: str
    confirm: str
    options: list[Option]
    said: Said | None
    can_take_back: bool


def options_in(course: Course) -> dict[str, Move]:
    """By the key of each one's button."""
    assert course.due is not None
    kind, seat = course.due
    options = {str(move.bid or move.trump or " ".join(move.cards)): move for move in course.options()}
    return options | ({PASS: Move(seat=seat)} if kind in ("bid", "call", "exchange") else {})


def _label(move: Move, words: Words) -> str:
    if move.trump:
        return words(f"suit.{move.trump}")
    return str(move.bid) if move.bid is not None else words.cards(move.cards) or words("word.pass")


def game_view(game: Game, course: Course, said: Said | None, presses: int, words: Words) -> GameView:
    judgement = judge(course.hand)
    story = story_of(game, course, judgement, words)
    kind = course.due.kind if course.due and course.due.seat == game.seat else None
    options = options_in(course) if kind else {}
    return GameView(
        game=game.id,
        version=game.version,
        presses=presses,
        table=single_line_view(judgement, words, story.frames),
        seat=game.seat,
        since=story.since,
        prompt=_prompt(course, words) if kind else "",
        confirm=words(f"play.confirm_{kind}") if kind in ("bury", "play") else "",
        options=[Option(key=key, label=_label(move, words)) for key, move in options.items()],
        said=said or _sent_back(game, course, words),
        can_take_back=game.last_own_move is not None,
    )


def _sent_back(game: Game, course: Course, words: Words) -> Said | None:
    """Of the player's last move, if it was a throw that failed. Who could beat it stays hidden."""
    departure = departure_of(game, course)
    plays = departure.plays if departure else plays_from(course.hand, Step.play(1, course.contract.banker))
    own = [play for play in plays if play.seat == game.seat]
    if not own or not own[-1].attempt:
        return None
    text = words("play.sent_back", thrown_cards=own[-1].attempt, cards=own[-1].cards)
    return Said(text=text, tone="doubtful", cards="")


def about_the_deal(game: Game, words: Words) -> str:
    """What was made up so that the hand could be played."""
    origin = game.origin
    if origin is None:
        return ""
    if origin.fitted:
        became_an_ending = origin.fitted.position and not origin.hand.position
        return words.sentences(words("play.fitted"), words("play.as_an_ending") if became_an_ending else None)
    return words("play.kitty_dealt") if origin.hand.position and judge(origin.hand).kitty_points is None else ""


def _prompt(course: Course, words: Words) -> str:
    assert course.due is not None
    kind: str = course.due.kind
    if course.table:
        kind = "follow" if course.table.lead else "lead"
    elif kind == "call" and course.rules.auction == "joker_call":
        kind = "joker_call"
    return words(f"play.to_{kind}", count=course.rules.kitty)


def hint_in(game: Game, course: Course, words: Words) -> Said:
    """From the player's own view, at full strength."""
    if course.table and (found := suggestion_for(course, game.seed)):
        return Said(text=hint_text(found, reasons_for(found), words), tone="good", cards=" ".join(found.cards))
    move = engine_move(course, "full", game.seed)
    told = [words("play.hint", text=_label(move, words))]
    if course.due and course.due.kind == "bid" and (options := course.options()):
        bid = (move if move.bid else options[0]).bid or 0
        chances = trials_for(course, game.seat).by_bid(course.order.sorted(course.hands[game.seat]))
        told.append(words("play.bid_chance", bid=bid, text=chance(chances[bid], words)))
    is_chosen_by_card = course.due is not None and course.due.kind in ("bury", "play")
    return Said(text=words.sentences(*told), tone="good", cards=" ".join(move.cards) if is_chosen_by_card else "")


class Departure(NamedTuple):
    """The plays of a game, from the step at which it began."""

    at: Step
    plays: list[Play]


def departure_of(game: Game, course: Course) -> Departure | None:
    """None for a game that began before the burial."""
    table = Course(game.start).table
    if table is None:
        return None
    at = Step.play(len(table.tricks) + 1, table.turn)
    return Departure(at, plays_from(course.hand, at))


def closing_blocks(game: Game, course: Course, words: Words) -> list[Block]:
    judgement = judge(course.hand)
    if judgement.contract.void:
        return []
    blocks = [Block("plain", _result(judgement, "play.your_result", game.seat, words))]
    real = judge(game.origin.hand) if game.origin else None
    if real and real.complete and not real.contract.void:
        blocks.append(Block("plain", _result(real, "play.real_result", game.seat, words)))
    elif real:
        blocks.append(Block("quiet", words("play.no_real_result")))
    if parting := _parting(game, course):
        trick, own, theirs = parting
        blocks.append(Block("plain", words("play.parted", count=trick, cards=own, real_cards=theirs)))
    blocks.append(Block("quiet", words("play.helped", count=game.hints, total=game.take_backs)))
    return blocks


def _result(judgement: Judgement, key: str, seat: int, words: Words) -> str:
    score, parts = judgement.score, [result_text(judgement, words)]
    # Where there are placings, the result has the payments already.
    if score.payments and any(score.payments) and not score.finish:
        parts.append(f"{words.seat(seat)} {signed(score.payments[seat - 1])}")
    return words(key, text=words("word.pause").join(parts))


def _parting(game: Game, course: Course) -> tuple[int, Cards, Cards] | None:
    """The trick, and the player's cards there and the table's, where his play is the first to differ."""
    origin = game.origin
    if origin is None or origin.path or origin.fitted or departure_of(game, course) is None:
        return None
    for number, (own_trick, real_trick) in enumerate(zip(course.hand.tricks, origin.hand.tricks, strict=False), 1):
        if not (isinstance(own_trick, tuple) and isinstance(real_trick, tuple)):
            return None
        for own, real in zip(own_trick, real_trick, strict=False):
            if (own.seat, sorted(own.cards)) != (real.seat, sorted(real.cards)):
                return (number, own.cards, real.cards) if own.seat == real.seat == game.seat else None
    return None
