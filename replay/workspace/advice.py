"""A review as one short sentence for each step of the card table."""

from collections.abc import Iterator

from replay.analysis.findings import Finding, Review
from replay.analysis.review_wording import next_play_text
from replay.viewer.lines import Lines
from replay.viewer.messages import StepAdvice
from replay.wording.words import Words


def advice_by_step(review: Review, lines: Lines, line: str, words: Words) -> Iterator[StepAdvice]:
    """A play is judged once it is on the table. Where the record stops, the advice is for the next play."""
    to_come = review.to_come()
    last_step = lines.step_before(to_come.at, line) if to_come else None
    for finding in review.in_order():
        if finding.played is None:
            text = next_play_text(finding, review, words)
            yield StepAdvice(step=lines.step_before(finding.at, line), text=text, tone="good")
        elif finding.loss.mean > 0:
            yield StepAdvice(
                step=lines.step_of(finding.at, line),
                text=_better(finding, words),
                tone="mistake" if finding.blame == "mistake" else "doubtful",
            )
        elif lines.step_of(finding.at, line) != last_step:
            text = words("advice.best" if finding.exact else "advice.sound")
            yield StepAdvice(step=lines.step_of(finding.at, line), text=text, tone="good")


def _better(finding: Finding, words: Words) -> str:
    key = "advice.better" if finding.exact else "advice.likely_better"
    return words.sentences(
        words(key, cards=finding.best, points=max(1, round(finding.loss.mean))),
        words("advice.decides") if finding.throws_the_win else None,
        words("advice.hindsight") if finding.blame == "hindsight" else None,
    )
