"""Pupils' answers against a lesson set's questions."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from replay.cards import ALL_CARDS, Cards
from replay.formats.typed.names import folded
from replay.record.lessons import Question, Results, Submission
from replay.wording.blocks import Block, table_block
from replay.wording.words import Words, one_line

MOST_ANSWERS_NAMED = 3
RIGHT, WRONG, GAVE_UP, NOT_TRIED = "✓", "✗", "?", "–"


@dataclass
class Pupil:
    """`given` is by question id. `codes` are the ones that it comes from."""

    name: str
    given: dict[str, Cards] = field(default_factory=dict)
    codes: list[Submission] = field(default_factory=list)


def _in_order(cards: Cards) -> Cards:
    return tuple(sorted(cards, key=ALL_CARDS.index))


def pupils_in(results: Results, *, removed: bool = False) -> list[Pupil]:
    """Codes under one name are joined. One that answers a question otherwise gets a row of its own."""
    editions = {edition.id: edition for edition in results.editions}
    by_name: dict[str, list[Pupil]] = {}
    for code in (each for each in results.submissions if each.removed == removed and each.edition in editions):
        asked = zip(editions[code.edition].questions, code.given, strict=False)
        given = {question.id: _in_order(cards) for question, cards in asked if cards is not None}
        namesakes = by_name.setdefault(folded(code.pupil), [])
        agreeing = (
            each for each in namesakes if all(each.given.get(id, cards) == cards for id, cards in given.items())
        )
        pupil = next(agreeing, None)
        if pupil is None:
            pupil = Pupil(one_line(code.pupil) + (f" ({len(namesakes) + 1})" if namesakes else ""))
            namesakes.append(pupil)
        pupil.given |= given
        pupil.codes.append(code)
    return [pupil for namesakes in by_name.values() for pupil in namesakes]


def _labelled_questions(results: Results, pupils: list[Pupil], words: Words) -> list[tuple[str, Question]]:
    """Those of the latest file, by chapter, and then any earlier one that somebody answered."""
    latest = results.editions[-1].questions
    in_chapter, met = Counter(question.chapter for question in latest), Counter[int]()
    labelled = []
    for question in latest:
        met[question.chapter] += 1
        part = f".{met[question.chapter]}" if in_chapter[question.chapter] > 1 else ""
        labelled.append((f"{question.chapter}{part}", question))
    earlier = {question.id: question for edition in results.editions for question in edition.questions}
    answered = {id for pupil in pupils for id in pupil.given} - {question.id for question in latest}
    dropped = [question for id, question in earlier.items() if id in answered]
    return labelled + [(words("marks.dropped", count=number), each) for number, each in enumerate(dropped, 1)]


def _sign(question: Question, cards: Cards | None) -> str:
    if not cards:
        return NOT_TRIED if cards is None else GAVE_UP
    return RIGHT if cards in map(_in_order, question.answers) else WRONG


def _answers_text(question: Question, words: Words) -> str:
    named = [words.cards(cards) for cards in question.answers[:MOST_ANSWERS_NAMED]]
    return words("word.or").join(named) + "…" * (len(question.answers) > MOST_ANSWERS_NAMED)


def result_blocks(results: Results, words: Words) -> Iterator[Block]:
    """The table of pupils by question, then each question's answer and its common wrong ones."""
    pupils = pupils_in(results)
    if not pupils:
        return
    questions = _labelled_questions(results, pupils, words)
    rows = []
    for pupil in pupils:
        signs = [_sign(question, pupil.given.get(question.id)) for _, question in questions]
        rows.append([pupil.name, signs.count(RIGHT), *signs])
    yield table_block([words("marks.pupil"), words("marks.right"), *(label for label, _ in questions)], rows)
    has_twins = len({folded(pupil.codes[0].pupil) for pupil in pupils}) < len(pupils)
    has_dropped = len(questions) > len(results.editions[-1].questions)
    keys = ["marks.key", *["marks.twins_key"] * has_twins, *["marks.dropped_key"] * has_dropped]
    yield Block("quiet", words.sentences(*map(words, keys)))
    for label, question in questions:
        tried = [pupil.given[question.id] for pupil in pupils if question.id in pupil.given]
        wrong = Counter(cards for cards in tried if _sign(question, cards) == WRONG)
        right = sum(_sign(question, cards) == RIGHT for cards in tried)
        key = "marks.question" if tried else "marks.untried"
        told = words(key, text=label, answers=_answers_text(question, words), count=right, total=len(tried))
        common = [
            words("marks.wrong_answer", cards=cards, count=count)
            for cards, count in wrong.most_common(MOST_ANSWERS_NAMED)
        ]
        mistakes = words("marks.wrong", text=words("word.semicolon").join(common)) if common else None
        yield Block("warning" if 2 * right < len(tried) else "plain", words.sentences(told, mistakes))
