"""One choice in words: first from the seat's own view, and then as the cards lay."""

from collections.abc import Sequence

from replay.analysis.findings import AsItLay, Finding
from replay.analysis.goal import Goal, Value
from replay.analysis.reasons import reasons_against
from replay.analysis.suggestion import Candidate, Suggestion
from replay.analysis.themes import LAST_TRICKS_GAINED
from replay.cards import Cards
from replay.referee.facts import Remark
from replay.wording.verdict import winner_text
from replay.wording.words import Words

MOST_EQUALS_NAMED = 3
_RARELY = 0.05  # sampled deals cannot tell a chance below this from none


def shown_sign(goal: Goal | None) -> int:
    """The banker's total is shown as it is, not as the minus that the defenders maximise."""
    return -1 if goal and goal.counts_banker else 1


def amount(value: Value, words: Words, sign: int = 1) -> str:
    """An estimate always shows that it is one."""
    mean = round(sign * value.mean)
    return str(mean) if value.exact else words("review.estimate", mean=mean)


def chance(share: float, words: Words) -> str:
    """Never a certainty."""
    if not _RARELY <= share <= 1 - _RARELY:
        return words("chance.under" if share < _RARELY else "chance.over")
    return words("review.estimate", mean=f"{share:.0%}")


def _in_deals(share: float, words: Words) -> str:
    tenths = round(10 * share)
    return words({0: "chance.few_deals", 10: "chance.most_deals"}.get(tenths, "chance.deals"), count=tenths)


def edge_text(suggestion: Suggestion, worse: Candidate, words: Words) -> str:
    """How often the best play beats this one, and by how much."""
    best, edge = suggestion.candidates[0], worse.behind
    often = _in_deals(edge.better, words)
    if edge.worse >= _RARELY:
        often = words("chance.and_worse", text=often, count=max(1, round(10 * edge.worse)))
    points = round(worse.loss)
    # A play can gain on average and still be behind in most deals.
    key = "better" if round(10 * edge.better) > round(10 * edge.worse) or edge.worse < _RARELY else "better_overall"
    told = [
        words(f"own_view.{key}_by" if points > 0 else f"own_view.{key}", cards=best.cards, text=often, count=points)
    ]
    if suggestion.costs_the_result(worse) and best.stake - worse.stake >= 0.1:
        told.append(words("own_view.stakes", count=f"{best.stake - worse.stake:.1f}"))
    if suggestion.costs_the_result(worse) and best.wins - worse.wins >= _RARELY:
        key = "own_view.bank" if suggestion.goal.counts_placings else "own_view.wins"
        told.append(words(key, before=chance(worse.wins, words), after=chance(best.wins, words)))
    return words.sentences(*told)


def reason_texts(reasons: Sequence[Remark], words: Words) -> list[str]:
    return [words(f"why.{reason.code}", **reason.facts) for reason in reasons]


def own_view_text(finding: Finding, words: Words) -> str:
    """The verdict on a play that was made."""
    made = finding.made
    if made and finding.is_mistake:
        return words.sentences(edge_text(finding.suggestion, made, words), *reason_texts(finding.reasons, words))
    if made and made.cards == finding.best:
        return words("own_view.best", seat=finding.seat)
    return words("own_view.sound", seat=finding.seat, cards=finding.best)


def as_it_lay_text(finding: Finding, words: Words) -> str | None:
    """For a play that was made, where the real deal is known and has something to add."""
    lay, played = finding.as_it_lay, finding.played
    if lay is None or played is None or played not in lay.values or not finding.blame:
        return None
    if finding.blame == "hindsight":
        key = "as_it_lay.hindsight" if finding.loss else "as_it_lay.only_hindsight"
        return words.sentences(words(key, cards=lay.best, count=round(finding.loss)), _result_thrown(finding, words))
    if finding.best not in lay.values:
        return None
    advised, made = lay.values[finding.best], lay.values[played]
    sign = finding.suggestion.view.sign
    gain = round(sign * (advised.mean - made.mean))
    result_gain = sign * (_result(advised) - _result(made))
    if result_gain and lay.exact:
        key = "better_result" if result_gain > 0 else "worse_result"
    elif abs(advised.stake - made.stake) >= 1:
        key = "likely_better_stakes" if result_gain > 0 else "likely_worse_stakes"
    else:
        key = ("" if lay.exact else "likely_") + ("better" if gain > 0 else "worse" if gain else "same")
    told = words(f"as_it_lay.{key}", cards=finding.best, count=abs(gain))
    return told if key == "better_result" else words.sentences(told, _result_thrown(finding, words))


def _result(value: Value) -> float:
    return value.stake - value.banker_wins


def _result_thrown(finding: Finding, words: Words) -> str | None:
    if not (finding.throws_the_win and finding.exact_values and finding.as_it_lay):
        return None
    best, made = finding.exact_values
    key = "as_it_lay.threw_the_win" if best.stake == made.stake else "as_it_lay.threw_stakes"
    return words(key, cards=finding.as_it_lay.best, count=round(abs(best.stake - made.stake)))


def finding_text(finding: Finding, words: Words) -> str:
    played = words("own_view.played", seat=finding.seat, cards=finding.played)
    return words.sentences(played, own_view_text(finding, words), as_it_lay_text(finding, words))


def hint_text(suggestion: Suggestion, reasons: Sequence[Remark], words: Words) -> str:
    key = "own_view.only_play" if len(suggestion.candidates) == 1 else "own_view.next"
    return words.sentences(words(key, seat=suggestion.seat, cards=suggestion.cards), *reason_texts(reasons, words))


def puzzle_reason(suggestion: Suggestion, answers: Sequence[Cards], words: Words) -> str:
    """Why the best play beats the plain one, or if that is right too, the nearest mistake."""
    mistakes = [each for each in suggestion.candidates if suggestion.is_mistake(each)]
    wrong = [each for each in mistakes if each.cards not in answers] or mistakes
    worse = next((each for each in wrong if each.cards == suggestion.plain), wrong[0])
    told = reason_texts(reasons_against(suggestion, worse), words)
    if worse.behind.last_trick >= LAST_TRICKS_GAINED:
        tenths = max(1, round(10 * worse.behind.last_trick))
        told.append(words("puzzle.last_trick", cards=suggestion.cards, count=tenths))
    compared = words("puzzle.compared", cards=worse.cards, text=edge_text(suggestion, worse, words))
    return words.sentences(*told, compared)


def next_play_texts(finding: Finding, is_ending: bool, words: Words) -> list[str]:
    """Where the record stops. An ending is set up to be seen whole, so its exact answer comes first."""
    own = hint_text(finding.suggestion, finding.reasons, words)
    if not (finding.as_it_lay and finding.exact):
        return [own]
    exact = _open_play_text(finding, finding.as_it_lay, words)
    if not is_ending:
        return [own, exact]
    return [exact] if len(finding.as_it_lay.values) == 1 else [exact, own]


def _open_play_text(finding: Finding, lay: AsItLay, words: Words) -> str:
    """How best play ends with all hands open, and what to play."""
    value, goal = lay.values[lay.best], finding.suggestion.goal
    equals = [cards for cards, other in lay.values.items() if other == value]
    if len(lay.values) == 1:
        advice = words("advice.forced", seat=finding.seat, cards=lay.best)
    elif len(equals) == len(lay.values):
        advice = words("advice.all_equal", seat=finding.seat)
    else:
        plays = words("word.or").join(map(words.cards, equals[:MOST_EQUALS_NAMED]))
        advice = words("advice.next", seat=finding.seat, plays=plays)
    winner = winner_text(goal.rules, "banker" if value.banker_wins else "defenders", words)
    # Where a dig wins outright, a value is not a total.
    key = "winner" if goal.dig_value else "banker_total" if goal.counts_banker else "defender_total"
    result = words(f"best_play.{key}", result=winner, count=amount(value, words, shown_sign(goal)))
    stakes = words("best_play.stakes", side="defenders" if value.stake > 0 else "banker", count=round(abs(value.stake)))
    return words.sentences(result, stakes if value.stake else None, advice)
