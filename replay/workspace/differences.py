"""How one version of a hand, or of a text, differs from another."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

from replay.formats.files import dumps
from replay.formats.typed.phrases import whole_shape_text
from replay.record.dispute import Ending
from replay.record.hand import Hand
from replay.record.parts import Prose, Shape, Translated
from replay.record.step import Step
from replay.record.study import Note, Quiz, Variation
from replay.referee.judge import judge
from replay.rules.options import OPTIONS
from replay.wording import verdict
from replay.wording.dispute import claim_text, incident_blocks
from replay.wording.rules import rule_text
from replay.wording.words import Words

MOST_LINES_COMPARED = 6
_LONGEST_LINE = 400
_TOLD_IN_WORDS = ("title", "ending", "figures", "claims", "incidents", "decision", "notes", "quizzes", "variations")


class Difference(NamedTuple):
    """The lines that each version alone has."""

    first: str
    second: str


def difference(first: Hand, second: Hand, words: Words) -> Difference:
    return different_lines(_as_text(first, words), _as_text(second, words), words)


def _as_text(hand: Hand, words: Words) -> str:
    """The typed text, but with words for what that would write as JSON or by an option's name."""
    users_own = {name: value for name, value in hand.rules.items() if name not in OPTIONS}
    played = hand.changed(rules=users_own or None, **dict.fromkeys(_TOLD_IN_WORDS))
    lines = [*_in_each_language(hand.title), dumps(played, format="text", language=words.language).rstrip()]
    lines += [rule_text(name, value, words) for name, value in hand.rules.items() if name in OPTIONS]
    if hand.ending:
        lines.append(_ending_text(hand.ending, words))
    return "\n".join([*lines, *_dispute_lines(hand, words), *_study_lines(hand, hand, words)])


def _ending_text(ending: Ending, words: Words) -> str:
    parts = [words.seat(ending.seat)] if ending.seat else []
    parts.append(words(f"ending.{ending.kind}"))
    if ending.stake is not None:
        parts.append(words("stake.agreed", count=ending.stake))
    if ending.won_with:
        parts.append(whole_shape_text(ending.won_with, words))
    if not ending.accepted:
        parts.append(words("remark.ending_refused"))
    return " · ".join(parts)


def _dispute_lines(hand: Hand, words: Words) -> Iterator[str]:
    if figures := hand.figures:
        facts = {
            "defender_points": str(figures.defender_points),
            "kitty_points": str(figures.kitty_points),
            "last_trick": words(f"side.{figures.last_trick}"),
            "won_with": verdict.shape_text(figures.won_with or Shape(), words),
        }
        yield from (words.labelled(words(f"fact.{name}"), told) for name, told in facts.items())
        if figures.won_with and not figures.won_with.trump:
            yield words("calculator.not_trump")
    yield from (claim_text(hand, claim, words) for claim in hand.claims)
    if hand.incidents or hand.decision:
        judgement = judge(hand)
        yield from (block.text for block in incident_blocks(judgement, words))
        yield from verdict.amendments(judgement, words)


def _study_lines(hand: Hand, line: Hand | Variation, words: Words) -> Iterator[str]:
    def described(kind: str, item: Note | Quiz | Variation, *parts: str | None) -> str:
        place = words("coach.whole_hand") if item.at == Step.START else verdict.step_text(hand, item.at, words)
        heading = words(f"edit.{kind}_at", text=place)
        return " · ".join(filter(None, (heading, *parts, item.author)))

    for note in line.notes:
        yield described("note", note, note.mark, *_in_each_language(note.text), words.cards(note.cards))
    for quiz in line.quizzes:
        answers = map(words.cards, quiz.answers)
        yield described("quiz", quiz, *_in_each_language(quiz.prompt), *answers, *_in_each_language(quiz.note))
    for variation in line.variations:
        yield described("variation", variation, *(words.cards(play.cards) for play in variation.plays))
        yield from _study_lines(hand, variation, words)


def _in_each_language(text: Prose | None) -> list[str]:
    return [text.zh, text.en] if isinstance(text, Translated) else [text] if text else []


def different_lines(first: str, second: str, words: Words) -> Difference:
    ours, theirs = first.splitlines(), second.splitlines()
    changes = [change for change in SequenceMatcher(None, ours, theirs).get_opcodes() if change[0] != "equal"]
    only_ours = [line for _, start, stop, _, _ in changes for line in ours[start:stop]]
    only_theirs = [line for _, _, _, start, stop in changes for line in theirs[start:stop]]
    if only_ours and only_theirs:
        only_ours[0], only_theirs[0] = _from_where_they_differ(only_ours[0], only_theirs[0])
    return Difference("\n".join(_shortened(only_ours, words)), "\n".join(_shortened(only_theirs, words)))


def _from_where_they_differ(first: str, second: str) -> tuple[str, str]:
    """Otherwise two long lines could be cut short before the difference."""
    skipped = shared_start(first, second) - _LONGEST_LINE // 2
    return ("…" + first[skipped:], "…" + second[skipped:]) if skipped > 0 else (first, second)


def _shortened(lines: list[str], words: Words) -> Iterator[str]:
    if not lines:
        yield words("edit.lacks_it")
    for line in lines[:MOST_LINES_COMPARED]:
        yield line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "…"
    if len(lines) > MOST_LINES_COMPARED:
        yield words("edit.more_lines", count=len(lines) - MOST_LINES_COMPARED)


def shared_start(first: str, second: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, first, second)))
