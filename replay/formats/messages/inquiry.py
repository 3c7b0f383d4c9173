"""The questions that a reading raises, the answers already given, and the words passed over."""

from collections.abc import Sequence
from typing import TypeAlias

from replay.formats.drafts import Answers, Choice, Question, Stretch, StretchKind
from replay.formats.messages.chat import Chat
from replay.formats.messages.vocabulary import listed
from replay.problems import Problem
from replay.validation import quoted

Span: TypeAlias = tuple[int, int]
SKIP, KEEP = Choice("skip", "skip"), Choice("keep", "keep")


def text_choices(values: Sequence[object]) -> list[Choice]:
    return [Choice(str(value), "text", {"text": value}) for value in values]


class Inquiry:
    def __init__(self, chat: Chat, answers: Answers) -> None:
        self.chat, self._answers = chat, answers
        self.open: dict[str, Question] = {}
        self.answered: dict[str, Question] = {}
        self._skipped: list[Span] = [(line.start, line.end) for line in chat.notices]
        self._doubtful: list[Span] = []

    def words(self, span: Span) -> str:
        start, end = self.chat.original_span(*span)
        return " ".join(self.chat.original[start:end].split())

    def answer_to(self, key: str) -> str | None:
        return self._answers.get(key)

    def ask(
        self, key: str, code: str, choices: Sequence[Choice], span: Span | None = None, **facts: object
    ) -> str | None:
        """The answer, if there is one yet."""
        if span:
            facts = {"text": quoted(self.words(span))} | facts
        line = self.chat.line_number(span[0]) if span else None
        question = Question(key, Problem(f"ask_{code}", facts, line=line), tuple(choices))
        answer = self.answer_to(key)
        if any(choice.value == answer for choice in choices):
            self.answered[key] = question
            return answer
        self.open.setdefault(key, question)
        if span:
            self.mark_doubtful(span)
        return None

    def doubt(self, span: Span, code: str, choices: Sequence[Choice] = (SKIP,), **facts: object) -> str | None:
        """Ask about some words. The answer holds for as long as they stand in the text."""
        answer = self.ask(f"{code}:{self.words(span)}", code, choices, span, **facts)
        if answer == SKIP.value:
            self.skip(span)
        return answer

    def refuse(self, problem: Problem) -> None:
        """Something that only a change to the text can mend."""
        self.open.setdefault(f"{problem.code}:{len(self.open)}", Question(problem.code, problem))

    def mark_doubtful(self, span: Span) -> None:
        self._doubtful.append(span)

    def skip(self, span: Span) -> None:
        self._skipped.append(span)

    def has_skipped(self, start: int, end: int) -> bool:
        return any(first < end and start < last for first, last in self._skipped)

    def stretches(self) -> tuple[Stretch, ...]:
        """Of the original text, in order. Whatever a person wrote and is not marked otherwise was understood."""
        layers: dict[StretchKind, list[Span]] = {
            "understood": [(line.start, line.end) for line in self.chat.lines],
            "skipped": self._skipped,
            "doubtful": self._doubtful,
        }
        kinds: list[StretchKind | None] = [None] * len(self.chat.original)
        for kind, spans in layers.items():
            for span in spans:
                start, end = self.chat.original_span(*span)
                kinds[start:end] = [kind] * (end - start)
        return _runs(kinds, self.chat.original)


def _runs(kinds: list[StretchKind | None], text: str) -> tuple[Stretch, ...]:
    """Punctuation between two skipped clauses joins them."""
    runs: list[Stretch] = []
    for place, kind in enumerate(kinds):
        if kind is None or text[place] == "\n":
            continue
        joins = bool(runs) and runs[-1].end == place
        is_punctuation = not text[place].isalnum() or text[place] in listed("fillers", "particle")
        if joins and (runs[-1].kind == kind or (is_punctuation and runs[-1].kind == "skipped")):
            runs[-1] = runs[-1]._replace(end=place + 1)
        else:
            runs.append(Stretch(place, place + 1, kind))
    return tuple(runs)
