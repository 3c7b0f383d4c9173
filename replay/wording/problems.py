"""Bad input, in words: the place, then the cause."""

from replay.problems import Problem
from replay.wording.words import Words


def problem_text(problem: Problem, words: Words) -> str:
    place = [problem.file] if problem.file else []
    place += [
        words(f"place.{part}", **{part: value})
        for part in ("line", "hand", "trick")
        if (value := getattr(problem, part))
    ]
    if problem.seat:
        name = f" ({words.players[problem.seat - 1]})" if words.players else ""
        place.append(words("place.seat", number=problem.seat) + name)
    if problem.path:
        place.append(problem.path)
    hint = words("place.suggestion", **problem.facts) if "suggestion" in problem.facts else None
    cause = words.sentences(words(f"problem.{problem.code}", **problem.facts), hint)
    return words.labelled(words("word.pause").join(place), cause)
