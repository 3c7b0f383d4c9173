"""Every step of a hand, worked out in advance, so that the browser needs to know no rule."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from replay.cards import NO_TRUMP, Card, without
from replay.referee.facts import TrickResult, Violation
from replay.referee.judge import Judgement
from replay.referee.ledger import ledger
from replay.referee.memory.facts import RecalledTrick, Span
from replay.referee.memory.steps import possible_part
from replay.referee.positions import Position, positions, table_at
from replay.referee.variations import is_open, next_step
from replay.rules.order import Order, order_for
from replay.rules.seats import SEATS
from replay.viewer.counter import counter
from replay.viewer.trick_end import trick_end
from replay.wording import verdict
from replay.wording.memory import question_line
from replay.wording.problems import problem_text
from replay.wording.words import Words

# Cards are names joined by spaces, with "?" for one that is unknown. `at` names the step for notes and links.
# `points` is a number, or the two ends of its range.
Frame: TypeAlias = dict[str, Any]
UNKNOWN = "?"
MAYBE_MORE = "…"  # stands for a seat's other cards, where a gap hides how many they are


def frames(judgement: Judgement, words: Words, since: str | None = None) -> list[Frame]:
    """All of them, or with `since` only those from that step on."""
    steps = positions(judgement.hand)
    found = list(_opening(judgement, steps[0] if steps else None, words))
    tricks = _tricks_by_last_number(judgement)
    if since:
        steps = steps[next((index for index, step in enumerate(steps) if next_step(step) == since), len(steps)) :]
    elif steps:
        found[-1] |= _outlook(judgement, steps[0], words)
    opening = len(found) if since else 0
    for before, after in itertools.pairwise(steps):
        found += _play(judgement, tricks, before, after, words)
        found[-1] |= _outlook(judgement, after, words)
    found += _closing(judgement, found[-1], words)
    for violation in judgement.violations:
        frame = next((frame for frame in found if frame["at"] == step_of(violation)), found[0])
        frame.setdefault("faults", []).append(_fault(violation, words))
    return found[opening:]


def _tricks_by_last_number(judgement: Judgement) -> dict[int, TrickResult | RecalledTrick]:
    if judgement.hand.format == 1:
        return {trick.number: trick for trick in judgement.tricks}
    recalled = possible_part(judgement.hand)
    return {trick.number + trick.span - 1: trick for trick in (recalled.tricks if recalled else ())}


def _outlook(judgement: Judgement, position: Position, words: Words) -> Frame:
    """The card counter, and the step that comes next; it is `open` if other cards can be tried there."""
    return {
        "counter": counter(judgement, table_at(position), words),
        "next": next_step(position),
        "open": is_open(position),
    }


def _held(order: Order, cards: Sequence[Card], count: int = 0) -> str:
    return " ".join([*order.sorted(cards), *[UNKNOWN] * (count - len(cards))])


def _hands(position: Position) -> list[str]:
    table = table_at(position)
    sizes = position.recalled_sizes or [table.counts[seat] for seat in SEATS]
    return [
        _held(table.order, cards, size) if size is not None else " ".join([*cards, MAYBE_MORE])
        for cards, size in zip(position.hands, sizes, strict=True)
    ]


def _opening(judgement: Judgement, start: Position | None, words: Words) -> Iterator[Frame]:
    hand, rules, contract = judgement.hand, judgement.rules, judgement.contract
    layout = hand.deal or hand.position
    order = judgement.order if hand.position else order_for(rules, NO_TRUMP, contract.level)
    dealt = [_held(order, cards) for cards in layout.hands] if layout else [_held(order, (), rules.hand_size)] * 4
    frame: Frame = {"at": "start", "hands": dealt, "points": hand.position.defender_points if hand.position else 0}
    buried = _held(judgement.order, judgement.kitty or (), 0 if judgement.kitty is not None else rules.kitty)
    has_auction = hand.deal or hand.bids or hand.calls
    if start and not has_auction:
        key = "step.position" if hand.position else "step.no_deal" if hand.format == 1 else "step.from_memory"
        text = words(key, seat=start.turn, points=start.defender_points)
        yield frame | {"hands": _hands(start), "named": True, "kitty": buried, "turn": start.turn, "text": text}
        return

    kitty = hand.deal.kitty_in(rules.deck) if hand.deal else ()
    frame |= {"kitty": _held(order, kitty, rules.kitty)}
    if start and not layout:
        frame["hands"] = [
            dealt[0] if seat == contract.banker else _held(order, start.hands[seat - 1], rules.hand_size)
            for seat in SEATS
        ]
    yield frame | {"text": words("step.deal", count=rules.hand_size, kitty=rules.kitty)}
    said: dict[int, str] = {}
    for turn, bid in enumerate(hand.bids or (), 1):
        said = said | {bid.seat: words("word.pass") if bid.bid == "pass" else str(bid.bid)}
        text = words("step.pass" if bid.bid == "pass" else "step.bid", seat=bid.seat, bid=bid.bid)
        yield frame | {"at": f"bid.{turn}", "said": said, "text": text}
    for turn, call in enumerate(hand.calls or (), 1):
        text = words("step.call", seat=call.seat, cards=call.cards)
        yield frame | {"at": f"bid.{turn}", "plays": [[call.seat, " ".join(call.cards)]], "text": text}
    if start is None or contract.banker is None:
        return

    banker, order = contract.banker, judgement.order
    frame |= {"named": True, "hands": _hands(start)}
    if not hand.position:
        taken = (
            (*hand.deal.hands[banker - 1], *kitty)
            if hand.deal
            else (*start.hands[banker - 1], *(judgement.kitty or ()))
        )
        with_kitty = list(frame["hands"])
        with_kitty[banker - 1] = _held(order, taken, rules.hand_size + rules.kitty)
        text = words("step.takes_kitty" if contract.trump else "step.banks", seat=banker, suit=contract.trump)
        shown = [[banker, hand.shown]] if hand.shown else []
        yield frame | {
            "at": "trump",
            "hands": with_kitty,
            "kitty": "",
            "fresh": [banker, " ".join(kitty)],
            "plays": shown,
            "text": text,
        }
    text = words("step.buries", seat=banker, count=len(buried.split()))
    yield frame | {"at": "burial", "kitty": buried, "turn": start.turn, "text": text}


def _play(
    judgement: Judgement,
    tricks: Mapping[int, TrickResult | RecalledTrick],
    before: Position,
    after: Position,
    words: Words,
) -> Iterator[Frame]:
    order = judgement.order
    frame: Frame = {
        "named": True,
        "trick": after.trick,
        "hands": _hands(after),
        "plays": [[play.seat, _held(order, play.cards)] for play in after.plays],
        "points": _points(judgement, tricks, after),
        "turn": after.turn,
        "best": after.winner,
    }
    if judgement.hand.format > 1:
        frame["when"] = verdict.when(judgement.hand, after.trick, words)
    play = after.plays[-1] if after.plays else None
    if play and play.attempt:
        hands = _hands(before)
        left = without(hands[play.seat - 1].split(), play.attempt)
        # Cards that the hand did not show by name were among its unknown ones.
        unshown = len(left) + len(play.attempt) - len(hands[play.seat - 1].split())
        hands[play.seat - 1] = " ".join(without(left, [UNKNOWN] * unshown))
        yield frame | {
            "at": f"{after.trick}.{play.seat}.attempt",
            "hands": hands,
            "plays": [[play.seat, _held(order, play.attempt)]],
            "turn": play.seat,
            "best": None,
            "text": words("step.throws", seat=play.seat, cards=play.attempt),
        }
    texts = []
    if play:
        key = "step.sent_back" if play.attempt else "step.leads" if len(after.plays) == 1 else "step.plays"
        texts.append(words(key, seat=play.seat, cards=order.sorted(play.cards)))
    if play and play.kept:
        texts.append(words("step.keeps", seat=play.seat, cards=play.kept))
    frame["at"] = f"{after.trick}.{play.seat if play else 0}"
    if after.trick_over:
        frame |= trick_end(judgement, tricks[after.trick], words)
    yield frame | {"text": words.sentences(*texts, frame.get("text"))}


def _points(judgement: Judgement, tricks: Mapping[int, TrickResult | RecalledTrick], position: Position) -> int | Span:
    """The defenders' points so far, with the fines."""
    fined = sum(fine.points for fine in judgement.fines if fine.trick <= position.trick)
    latest = tricks.get(position.trick - (not position.trick_over))
    if isinstance(latest, RecalledTrick) and latest.running_total.width:
        return Span(latest.running_total.least + fined, latest.running_total.most + fined)
    return (position.defender_points or 0) + fined


def _closing(judgement: Judgement, last: Frame, words: Words) -> Iterator[Frame]:
    frame = {name: last[name] for name in ("hands", "points", "named") if name in last} | {"at": "end"}
    if judgement.errors:
        faults = [{"text": problem_text(error, words), "invalid": True} for error in judgement.errors]
        yield frame | {"plays": last.get("plays", []), "text": verdict.headline(judgement, words), "faults": faults}
    elif judgement.complete:
        kitty_lines = [verdict.line_text(line, words) for line in ledger(judgement) if line.kind == "kitty"]
        total = judgement.figure("defender_total")
        yield frame | {
            "kitty": _held(judgement.order, judgement.kitty or (), judgement.rules.kitty * (judgement.kitty is None)),
            "revealed": not judgement.contract.void,
            "points": frame["points"] if total is None else total,
            "text": "".join(kitty_lines),
            "result": words.sentences(*verdict.results(judgement, words), question_line(judgement, words)),
        }


def step_of(violation: Violation) -> str:
    if violation.trick:
        return f"{violation.trick}.{violation.seat}"
    if "turn" in violation.facts:
        return f"bid.{violation.facts['turn']}"
    return "burial" if violation.code == "wrong_kitty_size" else "trump"


def _fault(violation: Violation, words: Words) -> dict[str, Any]:
    return {
        "text": verdict.violation_text(violation, words),
        "seat": violation.seat,
        "cards": " ".join(violation.cards),
        "proof": [violation.proof_seat, " ".join(violation.proof)],
    }
