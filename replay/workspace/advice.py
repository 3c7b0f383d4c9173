"""A review as the card table shows it: a verdict on each play, and values on the cards before it."""

from collections.abc import Iterator

from replay.analysis.candidates import equal_cards
from replay.analysis.choice_wording import as_it_lay_text, next_play_texts, own_view_text
from replay.analysis.findings import AsItLay, Finding, Review
from replay.analysis.review_tables import points_behind
from replay.cards import Card
from replay.viewer.lines import Lines
from replay.viewer.messages import PlayValue, StepAdvice, StepValues, Tone
from replay.wording.words import Words

MOST_PLAYS_LISTED = 6
BEST_SIGN, WORSE_RESULT_SIGN = "★", "▼"


def advice_by_step(review: Review, lines: Lines, line: str, is_ending: bool, words: Words) -> Iterator[StepAdvice]:
    """A play is judged once it is on the table. Where the record stops, the advice is for the next play."""
    to_come = review.to_come()
    last_step = lines.step_before(to_come.at, line) if to_come else None
    for finding in review.judged():
        step = lines.step_of(finding.at, line)
        if finding.blame or step != last_step:
            text = words.sentences(own_view_text(finding, words), as_it_lay_text(finding, words))
            yield StepAdvice(step=step, text=text, tone=_tone(finding))
    if to_come and last_step is not None:
        yield StepAdvice(step=last_step, text=next_play_texts(to_come, is_ending, words)[0], tone="good")


def _tone(finding: Finding) -> Tone:
    return "mistake" if finding.is_mistake else "doubtful" if finding.blame else "good"


def values_by_step(review: Review, lines: Lines, line: str, is_ending: bool, words: Words) -> Iterator[StepValues]:
    """Each card shows the best play that it is part of. An ending shows its exact values, once it has them."""
    for finding in review.in_order():
        lay = finding.as_it_lay if is_ending and finding.exact else None
        plays = list(_exact_values(finding, lay) if lay else _own_values(finding))
        equals = {card: card for card in finding.suggestion.view.hand} if lay else equal_cards(finding.suggestion.view)
        by_card: dict[Card, PlayValue] = {}
        for play in plays:
            kinds = {equals[card] for card in play["cards"].split()}
            by_card = {card: play for card in equals if equals[card] in kinds} | by_card
        yield StepValues(
            step=lines.step_before(finding.at, line),
            seat=finding.seat,
            label=words("advice.open_values" if lay else "advice.values", seat=finding.seat),
            plays=plays[:MOST_PLAYS_LISTED],
            cards=[PlayValue(cards=card, text=play["text"], tone=play["tone"]) for card, play in by_card.items()],
        )


def _own_values(finding: Finding) -> Iterator[PlayValue]:
    suggestion = finding.suggestion
    yield PlayValue(cards=" ".join(suggestion.cards), text=BEST_SIGN, tone="good")
    for candidate in suggestion.candidates[1:]:
        costs_points = round(candidate.loss) > 0
        # A play that was dropped early had too few deals to be called a mistake, but must not look as good as the best.
        costs_result = candidate.behind.result.value >= suggestion.least_result
        text = points_behind(candidate) if costs_points else WORSE_RESULT_SIGN if costs_result else "0"
        tone: Tone = "doubtful" if costs_points or costs_result else "good"
        tone = "mistake" if suggestion.is_mistake(candidate) else tone
        yield PlayValue(cards=" ".join(candidate.cards), text=text, tone=tone)


def _exact_values(finding: Finding, lay: AsItLay) -> Iterator[PlayValue]:
    best, sign = lay.values[lay.best], finding.suggestion.view.sign
    for cards, value in lay.values.items():
        loss = round(sign * (best.mean - value.mean))
        text = BEST_SIGN if value == best else f"−{loss}" if loss > 0 else WORSE_RESULT_SIGN
        yield PlayValue(cards=" ".join(cards), text=text, tone="good" if value == best else "mistake")
