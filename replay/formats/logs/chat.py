"""Text copied from the chat pane of rbtying/shengji."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

from replay.formats.drafts import Answers, Draft, Stretch
from replay.formats.entries import Entry, draft_entry, failed_entry
from replay.formats.logs.chat_checks import check_table, order_of_play, whole_tricks
from replay.formats.logs.chat_contract import Added, Asker, added_line
from replay.formats.logs.chat_events import Event, events_in
from replay.formats.logs.chat_hands import LoggedHand, logged_hands
from replay.formats.logs.chat_record import GAME, ChatRecord, cards_each
from replay.formats.spelling import read_rank
from replay.problems import Problem, RecordError
from replay.rules.presets import rules_for
from replay.rules.seats import SEATS


def chat_entries(text: str, file: str | None, answers: Answers) -> Iterator[Entry]:
    """Each hand stands alone, since its own banker is its seat 1."""
    hands = logged_hands(events_in(text))
    kept = [hand for hand in hands if _has_enough(hand)]
    if not kept:
        yield failed_entry([Problem("log_without_tricks")], file=file)
        return
    added = _added_lines(hands, kept)
    scraps = [hand for hand in hands if hand.tricks and not _has_enough(hand)]
    ranks: dict[str, str] = {}
    number = 0
    for hand in hands:
        if _has_enough(hand):
            number += 1
            place = {"file": file, "number": number if len(kept) > 1 else None}
            entry = _entry(hand, added[number - 1], answers, ranks, place)
            if number == 1:
                entry = entry.warned(Problem("log_scrap", line=scrap.first_line) for scrap in scraps[:1])
            yield entry
        _note_ranks(hand, ranks)


def _has_enough(hand: LoggedHand) -> bool:
    """In mid-hand, only a whole trick shows who sits where."""
    tricks = whole_tricks(hand)
    if hand.problems or hand.from_the_start:
        return bool(hand.problems or tricks)
    return bool(tricks) and (len(tricks[0].plays) >= len(SEATS) or tricks[0].won is not None)


def _added_lines(hands: Sequence[LoggedHand], kept: Sequence[LoggedHand]) -> list[list[Added]]:
    """For each hand kept. A line belongs to the hand above it, or to the first."""
    starts = [hand.first_line for hand in kept]
    added: list[list[Added]] = [[] for _ in kept]
    for hand in hands:
        players = {event.name for event in hand.events}
        for event in hand.events:
            if line := added_line(event, players):
                added[max(bisect_right(starts, line.line) - 1, 0)].append(line)
    return added


def _note_ranks(hand: LoggedHand, ranks: dict[str, str]) -> None:
    if hand.tricks and not hand.last("banker_won", "banker_lost"):
        ranks.clear()  # the lines that say who went up may be missing too
    for event in hand.events:
        if event.kind == "rank":
            ranks[event.name] = read_rank(event.value) or ""


def _entry(logged: LoggedHand, added: list[Added], answers: Answers, ranks: dict[str, str], place: Any) -> Entry:
    """Adds to `ranks` what this hand shows of them."""
    try:
        check_table(logged)
        tricks = whole_tricks(logged)
        rules = rules_for(GAME, logged.room.options)
        players = order_of_play(tricks)
        logged.from_the_start |= cards_each(tricks) >= rules.hand_size
        contract = Asker(logged, players, added, answers, place["number"]).contract(rules, ranks)
        record = ChatRecord(logged, tricks, contract, rules)
        hand = record.hand()
    except RecordError as error:
        return failed_entry((problem.at(line=logged.first_line) for problem in error.problems), **place)
    if contract.banker and contract.level:
        ranks.update(dict.fromkeys(record.players[::2], contract.level))
    answer_lines = {line.line for line in added}
    stretches = tuple(_stretch(event, answer_lines) for event in logged.events)
    entry = draft_entry(Draft(hand, contract.questions, stretches), typed_lines=record.lines(), **place)
    return entry.warned(record.warnings())


def _stretch(event: Event, answer_lines: set[int]) -> Stretch:
    skipped = event.kind in ("chat", "other") and event.line not in answer_lines
    return Stretch(event.start, event.end, "skipped" if skipped else "understood")
