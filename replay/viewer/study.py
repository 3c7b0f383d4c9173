"""What a coach adds to a hand, as the table shows it: notes, quizzes, and the names and results of variations."""

from replay.record.numbering import trick_name
from replay.record.study import ENGINE, Note, Quiz, Variation
from replay.referee.judge import Judgement, judge
from replay.referee.variations import Path
from replay.rules.order import Order
from replay.viewer.highlights import highlighted
from replay.viewer.messages import Frame, ShownNote, ShownQuiz
from replay.wording.words import Words


def line_name(path: Path) -> str:
    return ".".join(map(str, path))


def line_path(name: str) -> Path:
    return tuple(int(index) for index in name.split(".") if index)


def variation_label(variation: Variation, words: Words) -> str:
    first = variation.plays[0]
    marks = "".join(note.mark for note in variation.notes if note.at == variation.at and note.mark)
    by = f" · {words('review.engine')}" if variation.author == ENGINE else ""
    return f"{words.seat(first.seat)} {words.cards(first.cards)}{marks}{by}"


def comparison(line: Judgement, real: Judgement, words: Words) -> str:
    """A variation's result beside the real one; until it is finished, its points beside those after as many tricks."""
    if line.errors:
        return words("headline.invalid")
    if not (real.complete or real.score.winner):
        # The real line has no result to compare with.
        so_far = words("study.so_far_alone", points=line.figure("defender_points"))
        return result_text(line, words) if line.complete else so_far
    if line.complete:
        return words("study.compared", line=result_text(line, words), real=result_text(real, words))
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
        real=result_text(real, words),
    )


def result_text(judgement: Judgement, words: Words) -> str:
    score = judgement.score
    total = judgement.figure("defender_total" if judgement.complete else "defender_points")
    parts = [words("figure.defender_total", count=total)]
    if score.winner:
        key = "effect.winner" if judgement.rules.finish == "none" else f"calculator.bank_{score.winner}"
        parts.append(words(key, side=score.winner))
    if score.finish:
        parts.append(words("effect.payments", payments=score.payments))
    return words("word.pause").join(parts)


def author_text(author: str | None, words: Words) -> str:
    return words("review.engine") if author == ENGINE else author or ""


def shown_note(note: Note, frame: Frame, words: Words) -> ShownNote:
    shown = ShownNote(text=words.prose(note.text), by=author_text(note.author, words))
    if note.cards:
        shown["cards"] = [(copy.seat, copy.card) for copy in highlighted(note, frame)]
    if note.mark:
        shown |= {"mark": note.mark, "meaning": words(f"mark.{note.mark}")}
    return shown


def shown_quiz(quiz: Quiz, order: Order, words: Words) -> ShownQuiz:
    seat = quiz.at.seat or 1
    return {
        "seat": seat,
        "prompt": words.prose(quiz.prompt) or words("study.usual_prompt", seat=seat),
        "answers": [" ".join(order.sorted(cards)) for cards in quiz.answers],
        "note": words.prose(quiz.note),
        "by": author_text(quiz.author, words),
    }
