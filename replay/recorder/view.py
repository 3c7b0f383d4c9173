"""What the recorder's script shows after each batch of taps."""

from collections import Counter

from typing_extensions import TypedDict

from replay.cards import JOKERS, RANKS, SUITS, Card, Cards
from replay.locales import section
from replay.record.parts import MissedTrick
from replay.recorder.recording import Recording
from replay.recorder.taps import SHAPES, Draft, unused_cards
from replay.referee.match import on_sheet
from replay.referee.next_hand import asks_about_a_jack
from replay.rules.seats import SEATS
from replay.viewer.view import points_target, trumps_of
from replay.wording import verdict
from replay.wording.problems import problem_text
from replay.wording.words import Words

# After this many more taps a refusal moves below the keys, out of the prompt's way.
_TAPS_WHILE_LATELY = 4


class KeypadQuestion(TypedDict):
    """`answers` has the label of each tap that answers it."""

    text: str
    answers: dict[str, str]


class KeypadActions(TypedDict):
    undo: bool
    redo: bool
    sent_back: bool
    end: bool
    finished: bool


class Keypad(TypedDict):
    """All that keypad.js draws."""

    labels: dict[str, str]
    players: list[str]
    facts: list[str]
    target: int | None
    points: int
    most_points: int
    trumps: list[Card]
    rows: list[list[Card]]  # a row of keys for each suit, and then the jokers
    unused: dict[Card, int]
    held: list[Card]  # by the seat in turn, if its hand is known
    seat: int | None
    plays: dict[int, str]
    pending: str  # tapped, and not yet a play
    prompt: str
    latest: str | None
    flags: list[str]
    refused: str | None
    refused_lately: bool
    remarks: list[str]
    result: str | None
    takes_cards: bool
    held_open: bool
    can: KeypadActions
    questions: list[KeypadQuestion]


def recorder_view(recording: Recording, words: Words) -> Keypad:
    draft = recording.draft
    if recording.standing:
        draft = draft._replace(judgement=on_sheet(draft.judgement, recording.standing))
    judgement, table, hand = draft.judgement, draft.table, draft.hand
    refused, refused_lately = None, False
    if recording.refused:
        tap_number, problem = recording.refused
        refused = words("recorder.refused", count=tap_number, cause=problem_text(problem, words))
        refused_lately = recording.taps - tap_number < _TAPS_WHILE_LATELY
    return {
        "labels": section("table", words.language)
        | section("keys", words.language)
        | section("ending", words.language),
        "players": [words.seat(seat) for seat in SEATS],
        "facts": verdict.contract_facts(judgement, words),
        "target": points_target(judgement),
        "points": _points(draft),
        "most_points": judgement.rules.deck_points,
        "trumps": trumps_of(judgement.order),
        "rows": pad_rows(judgement.rules.deck),
        "unused": dict(Counter(unused_cards(draft))),
        "held": list(table.hands[draft.seat]) if draft.seat and (hand.deal or hand.position) else [],
        "seat": draft.seat,
        "plays": _plays(draft),
        "pending": " ".join(draft.cards),
        "prompt": _prompt(draft, words),
        "latest": _latest_trick(draft, words),
        "flags": [verdict.located_violation(violation, words) for violation in judgement.violations],
        "refused": refused,
        "refused_lately": refused_lately,
        "remarks": _remarks(draft, words) if judgement.complete else [],
        "result": verdict.stages(judgement, words)[-1].sentence if judgement.complete else None,
        "takes_cards": not judgement.complete or draft.needs_kitty,
        "held_open": draft.held_open,
        "can": _actions(recording),
        "questions": _questions(draft, words),
    }


def _remarks(draft: Draft, words: Words) -> list[str]:
    return [*verdict.house_level_texts(draft.judgement, words), *verdict.remarks(draft.judgement, words)]


def _points(draft: Draft) -> int:
    total = draft.judgement.score.defender_total
    if total is not None:
        return total
    return draft.table.defender_points + sum(fine.points for fine in draft.judgement.fines)


def pad_rows(deck: Cards) -> list[list[Card]]:
    """The keys of each suit, and then the jokers."""
    suits = [[suit + rank for rank in RANKS] for suit in SUITS]
    return [[card for card in reversed(row) if card in deck] for row in (*suits, list(JOKERS))]


def _plays(draft: Draft) -> dict[int, str]:
    """A finished trick stays on show until the next is begun."""
    table = draft.table
    is_between_tricks = table.tricks and not (table.plays or draft.cards or draft.attempt)
    trick = table.tricks[-1] if is_between_tricks else table
    return {seat: " ".join(cards) for seat, cards in zip(trick.seats, trick.plays, strict=True)}


def _latest_trick(draft: Draft, words: Words) -> str | None:
    if not draft.table.tricks:
        return None
    trick = draft.table.tricks[-1]
    why = verdict.reason_text(draft.judgement.order, trick, words)
    return words("recorder.latest", trick=trick.number, seat=trick.winner, points=trick.points, why=why)


def _actions(recording: Recording) -> KeypadActions:
    draft, judgement = recording.draft, recording.draft.judgement
    has_missed = any(isinstance(trick, MissedTrick) for trick in draft.hand.tricks)
    return {
        "undo": recording.can_undo,
        "redo": recording.can_redo,
        "sent_back": judgement.rules.throws != "none",
        "end": not judgement.complete,
        "finished": has_missed and not judgement.complete and not draft.table.plays,
    }


def _prompt(draft: Draft, words: Words) -> str:
    table = draft.table
    if draft.seat is None:
        asking = "recorder.kitty" if draft.lacks("needs_kitty") else "recorder.kitty_if_known"
        return words(asking, count=draft.judgement.rules.kitty) if draft.needs_kitty else ""
    facts = {"trick": len(table.tricks) + 1, "seat": draft.seat}
    if draft.attempt:
        return words("recorder.stays", cards=draft.attempt, **facts)
    if table.lead and not draft.held_open:
        return words("recorder.follows", count=min(len(table.lead.cards), table.counts[draft.seat]), **facts)
    return words("recorder.any_count" if table.lead else "recorder.leads", **facts)


def _questions(draft: Draft, words: Words) -> list[KeypadQuestion]:
    """What the cards did not say, each with the taps that answer it."""
    questions: list[KeypadQuestion] = []
    rules = draft.judgement.rules
    ending = draft.hand.ending
    if ending and ending.kind == "concede" and ending.stake is None:
        answers = {f"stake:{stake}": str(stake) for stake in range(1, 7)}
        questions.append({"text": words("recorder.other_stake"), "answers": answers})
    if draft.lacks("assumed_single") or (ending and ending.kind == "claim" and not ending.won_with):
        shapes = {name: shape for name, shape in SHAPES.items() if rules.bombs != "none" or not shape.bomb}
        answers = {f"shape:{name}": verdict.shape_text(shape, words) for name, shape in shapes.items()}
        questions.append({"text": words("recorder.which_shape"), "answers": answers})
    if asks_about_a_jack(draft.judgement):
        answers = {"jack:yes": words("asks.with_jack"), "jack:no": words("asks.no_jack")}
        questions.append({"text": words("asks.won_with_jack"), "answers": answers})
    if draft.lacks("needs_placings"):
        placed = draft.hand.finish_order or ()
        answers = {f"placed:{seat}": words.seat(seat) for seat in SEATS if seat not in placed}
        questions.append({"text": words("recorder.who_was_out", count=len(placed) + 1), "answers": answers})
    return questions
