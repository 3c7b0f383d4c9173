"""What the recorder's script shows after each batch of taps."""

from collections import Counter
from typing import Any

from replay.cards import JOKERS, RANKS, SUITS
from replay.record.parts import MissedTrick
from replay.recorder.recording import SHAPES, Draft, Recording, unused_cards
from replay.rules.seats import SEATS
from replay.viewer.view import points_target, trumps_of
from replay.wording import verdict
from replay.wording.problems import problem_text
from replay.wording.words import Words


def recorder_view(recording: Recording, words: Words) -> dict[str, Any]:
    draft = recording.draft
    judgement, table, hand = draft.judgement, draft.table, draft.hand
    rules, refused = judgement.rules, recording.refused
    latest = table.tricks[-1] if table.tricks else None
    on_table = zip(table.seats, table.plays, strict=True)
    if latest and not (table.plays or draft.cards or draft.attempt):
        on_table = zip(latest.seats, latest.plays, strict=True)
    total = judgement.score.defender_total
    has_missed = any(isinstance(trick, MissedTrick) for trick in hand.tricks)
    return {
        "players": [words.seat(seat) for seat in SEATS],
        "facts": verdict.contract_facts(judgement, words),
        "target": points_target(judgement),
        "points": table.defender_points + sum(fine.points for fine in judgement.fines) if total is None else total,
        "trumps": trumps_of(judgement.order),
        "rows": [
            [card for card in row if card in rules.deck]
            for row in (*([suit + rank for rank in reversed(RANKS)] for suit in SUITS), reversed(JOKERS))
        ],
        "unused": Counter(unused_cards(draft)),
        "held": table.hands[draft.seat] if draft.seat and (hand.deal or hand.position) else [],
        "seat": draft.seat,
        "plays": {seat: " ".join(cards) for seat, cards in on_table},
        "pending": " ".join(draft.cards),
        "prompt": _prompt(draft, words),
        "latest": latest
        and words(
            "recorder.latest",
            trick=latest.number,
            seat=latest.winner,
            points=latest.points,
            why=verdict.reason_text(judgement.order, latest, words),
        ),
        "flags": [verdict.located_violation(violation, words) for violation in judgement.violations],
        "refused": refused and words("recorder.refused", count=refused[0], cause=problem_text(refused[1], words)),
        # After a few more taps it moves below the keys, out of the prompt's way.
        "refused_lately": refused and len(recording.taps) - refused[0] < 4,
        "remarks": verdict.remarks(judgement, words) if judgement.complete else [],
        "result": verdict.headline(judgement, words) if judgement.complete else None,
        "takes_cards": not judgement.complete or draft.needs_kitty,
        "held_open": draft.held_open,
        "can": {
            "undo": len(recording.done) > 1,
            "redo": bool(recording.undone),
            "sent_back": rules.throws != "none",
            "end": not judgement.complete,
            "finished": has_missed and not judgement.complete and not table.plays,
        },
        "most_points": rules.deck_points,
        "questions": _questions(draft, words),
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


def _questions(draft: Draft, words: Words) -> list[dict[str, Any]]:
    """What the cards did not say, each with the taps that answer it."""
    questions = []
    rules = draft.judgement.rules
    ending = draft.hand.ending
    if ending and ending.kind == "concede" and ending.stake is None:
        questions.append(
            {"text": words("recorder.other_stake"), "answers": {f"stake:{stake}": str(stake) for stake in range(1, 7)}}
        )
    if draft.lacks("assumed_single") or (ending and ending.kind == "claim" and not ending.won_with):
        shapes = {name: shape for name, shape in SHAPES.items() if rules.bombs != "none" or not shape.bomb}
        answers = {f"shape:{name}": verdict.shape_text(shape, words) for name, shape in shapes.items()}
        questions.append({"text": words("recorder.which_shape"), "answers": answers})
    if draft.lacks("needs_placings"):
        placed = draft.hand.finish_order or ()
        answers = {f"placed:{seat}": words.seat(seat) for seat in SEATS if seat not in placed}
        questions.append({"text": words("recorder.who_was_out", count=len(placed) + 1), "answers": answers})
    return questions
