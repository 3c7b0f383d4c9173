"""What to say when hands have been saved, imported or restored."""

from replay.library.intake import Arrivals
from replay.wording.words import Words
from replay.workspace.visit import Visit


def arrivals_text(arrivals: Arrivals, words: Words) -> str:
    counts = {"new": arrivals.new, "updated": arrivals.updated, "old": arrivals.old, "collided": arrivals.collided}
    counts["lesson_sets"] = arrivals.lesson_sets
    if sum(counts.values()) == 1 and (arrivals.new or arrivals.old):
        return words("library.saved" if arrivals.new else "library.already_saved")
    sentences = [words(f"arrived.{outcome}", count=count) for outcome, count in counts.items() if count]
    return words.sentences(*sentences) or words("arrived.nothing")


def tell_of(visit: Visit, arrivals: Arrivals) -> None:
    is_routine = not arrivals.collided and (arrivals.new or arrivals.old or arrivals.updated or arrivals.lesson_sets)
    visit.notices.say(arrivals_text(arrivals, visit.words), "success" if is_routine else "warning")
    visit.notices.report(arrivals.problems)
