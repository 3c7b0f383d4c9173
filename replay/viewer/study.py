"""The frames of a hand and all its variations, with their notes and quizzes."""

from collections.abc import Iterator
from typing import Any

from replay.record.numbering import trick_name
from replay.record.study import ENGINE, Note, Quiz, Variation
from replay.referee.judge import Judgement, judge
from replay.referee.variations import Path, played_out
from replay.viewer.frames import Frame, frames
from replay.wording.words import Words


def line_name(path: Path) -> str:
    return ".".join(map(str, path))


def line_path(name: str) -> Path:
    return tuple(int(index) for index in name.split(".") if index)


def study_lines(judgement: Judgement, words: Words) -> dict[str, dict[str, Any]]:
    """By name. A variation has only its own frames: they follow the first `start` frames of its `parent`."""
    whole = frames(judgement, words)
    _annotate(whole, judgement, words)
    return {"": {"frames": whole, "start": 0}} | dict(_variations(judgement, judgement, whole, (), words))


def _variations(
    real: Judgement, parent: Judgement, parents_frames: list[Frame], path: Path, words: Words
) -> Iterator[tuple[str, dict[str, Any]]]:
    for index, variation in enumerate(parent.hand.variations):
        hand, start = played_out(parent.hand, variation), _branch_point(parents_frames, variation.at)
        judgement = judge(hand) if hand and start else None
        own = frames(judgement, words, since=variation.at) if judgement else []
        if judgement is None or start is None or not own:
            _note_at(parents_frames, "start").append(
                {"text": words("study.lost_variation", text=variation.at), "by": ""}
            )
            continue
        whole = [*parents_frames[:start], *own]
        _annotate(whole, judgement, words)
        name = line_name((*path, index))
        label = variation_label(variation, words)
        parents_frames[start - 1].setdefault("branches", []).append([name, label])
        yield (
            name,
            {
                "frames": own,
                "parent": line_name(path),
                "start": start,
                "label": label,
                "result": comparison(judgement, real, words),
            },
        )
        yield from _variations(real, judgement, whole, (*path, index), words)


def _branch_point(line: list[Frame], at: str) -> int | None:
    """How many frames come before the step `at`."""
    recorded = next((index for index, frame in enumerate(line) if frame["at"] in (at, f"{at}.attempt")), None)
    return recorded or next((index + 1 for index, frame in enumerate(line) if frame.get("next") == at), None)


def variation_label(variation: Variation, words: Words) -> str:
    first = variation.plays[0]
    marks = "".join(note.mark for note in variation.notes if note.at == variation.at and note.mark)
    by = f" · {words('review.engine')}" if variation.author == ENGINE else ""
    return f"{words.seat(first.seat)} {words.cards(first.cards)}{marks}{by}"


def comparison(line: Judgement, real: Judgement, words: Words) -> str:
    """A variation's result beside the real one; until it is finished, its points beside those after as many tricks."""

    def told(judgement: Judgement) -> str:
        score = judgement.score
        key = "effect.winner" if judgement.rules.finish == "none" else f"calculator.bank_{score.winner}"
        total = judgement.figure("defender_total" if judgement.complete else "defender_points")
        parts = [words("figure.defender_total", count=total)]
        parts += [words(key, side=score.winner)] if score.winner else []
        return words("word.pause").join(
            parts + ([words("effect.payments", payments=score.payments)] if score.finish else [])
        )

    if line.errors:
        return words("headline.invalid")
    if line.complete:
        return words("study.compared", line=told(line), real=told(real))
    cut_short = {
        "tricks": real.hand.tricks[: len(line.tricks)],
        "finished": False,
        "ending": None,
        "table_points": None,
    }
    by_then = judge(real.hand.model_copy(update=cut_short))
    return words(
        "study.so_far",
        when=trick_name(line.hand, len(line.winners)),
        points=line.figure("defender_points"),
        then=by_then.figure("defender_points"),
        real=told(real),
    )


def _note_at(line: list[Frame], at: str) -> list[dict[str, Any]]:
    """A note whose step has been corrected away is shown at the nearest one."""
    trick = at.partition(".")[0]
    nearest = next(
        (frame for frame in line if str(frame.get("trick")) == trick),
        line[-1] if trick.isdigit() or at == "end" else line[0],
    )
    notes: list[dict[str, Any]] = next((frame for frame in line if frame["at"] == at), nearest).setdefault("notes", [])
    return notes


def _annotate(line: list[Frame], judgement: Judgement, words: Words) -> None:
    hand = judgement.hand
    for note in hand.notes:
        _note_at(line, note.at).append(_note(note, words))
    for quiz in hand.quizzes:
        if start := _branch_point(line, quiz.at):
            line[start - 1].setdefault("quizzes", []).append(_quiz(quiz, judgement, words))
        else:
            _note_at(line, quiz.at).append(
                {"text": words("study.lost_quiz", text=words.prose(quiz.prompt) or quiz.at), "by": ""}
            )


def author_text(author: str | None, words: Words) -> str:
    return words("review.engine") if author == ENGINE else author or ""


def _note(note: Note, words: Words) -> dict[str, Any]:
    mark = {"mark": note.mark, "meaning": words(f"mark.{note.mark}")} if note.mark else {}
    return {
        "text": words.prose(note.text),
        "by": author_text(note.author, words),
        "cards": " ".join(note.cards),
        **mark,
    }


def _quiz(quiz: Quiz, judgement: Judgement, words: Words) -> dict[str, Any]:
    seat = int(quiz.at[-1]) or 1
    return {
        "seat": seat,
        "prompt": words.prose(quiz.prompt) or words("study.usual_prompt", seat=seat),
        "answers": [" ".join(judgement.order.sorted(cards)) for cards in quiz.answers],
        "note": words.prose(quiz.note),
        "by": author_text(quiz.author, words),
    }
