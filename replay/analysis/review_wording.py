"""A review in words."""

from collections.abc import Iterator, Mapping

from replay.analysis.estimates import Value
from replay.analysis.findings import Finding, Review
from replay.referee.judge import Judgement
from replay.rules.seats import SEATS, bankers_side, other_side
from replay.wording.blocks import Block, table_block
from replay.wording.verdict import winner_text
from replay.wording.words import Words

MOST_OPTIONS_SHOWN = 12
MOST_EQUALS_NAMED = 3


def amount(value: Value, words: Words, sign: int = 1) -> str:
    """An estimate always shows that it is one."""
    if value.exact:
        return f"{sign * value.mean:.0f}"
    return words("review.estimate", mean=f"{sign * value.mean:.0f}")


def shown_sign(review: Review) -> int:
    """The banker's total is shown as it is, not as the minus that the defenders maximise."""
    return -1 if review.goal and review.goal.counts_banker else 1


def measure(review: Review, words: Words) -> str:
    return words("review.banker_total" if shown_sign(review) < 0 else "review.defender_total")


def finding_text(finding: Finding, words: Words) -> str:
    told = words("word.semicolon").join(words(f"why.{reason.code}", **reason.facts) for reason in finding.reasons)
    return words.sentences(
        words(
            "review.cost",
            seat=finding.seat,
            cards=finding.played,
            count=amount(finding.loss, words),
            best_cards=finding.best,
        ),
        words("review.throws_the_win") if finding.throws_the_win else None,
        told and words("review.because" if finding.exact else "review.typically", why=told),
        words(f"review.{finding.blame or 'unchecked'}", cards=finding.advice[0] if finding.advice else ()),
    )


def turning_point_text(finding: Finding, words: Words) -> str:
    return words.labelled(words("word.trick", trick=finding.at.trick), finding_text(finding, words))


def outcome_blocks(judgement: Judgement, review: Review, words: Words) -> Iterator[Block]:
    """Where the hand was lost, as far as exact values can tell."""
    winner = judgement.score.winner
    # After a violation or an early ending, the result need not follow from the plays that were valued.
    if not winner or judgement.violations or judgement.fines or judgement.hand.accepted_ending or review.skipped:
        return
    loser = other_side(winner)
    exact = [finding for finding in review.in_order() if finding.exact]
    if deciding := review.deciding_play():
        facts = {
            "trick": deciding.at.trick,
            "seat": deciding.seat,
            "cards": deciding.played,
            "best_cards": deciding.best,
        }
        yield Block("headline", words("review.lost_by", side=loser, **facts))
    elif exact:
        yield Block("headline", words("review.lost_before", side=loser, trick=exact[0].at.trick))


def next_play_text(finding: Finding, review: Review, words: Words) -> str:
    """Where the record stops: how best play ends, and what to play."""
    if not finding.exact:
        return words("advice.likely_next", seat=finding.seat, cards=finding.best)
    value = finding.options[finding.best]
    equals = [cards for cards, other in finding.options.items() if other.mean == value.mean]
    if len(finding.options) == 1:
        advice = words("advice.forced", seat=finding.seat, cards=finding.best)
    elif len(equals) == len(finding.options):
        advice = words("advice.all_equal", seat=finding.seat)
    else:
        plays = words("word.or").join(map(words.cards, equals[:MOST_EQUALS_NAMED]))
        advice = words("advice.next", seat=finding.seat, plays=plays)
    return words.sentences(_best_result_text(value, review, words), advice)


def _best_result_text(value: Value, review: Review, words: Words) -> str:
    assert review.goal
    result = winner_text(review.goal.rules, "banker" if value.banker_wins else "defenders", words)
    # Where a dig wins outright, a value is not a total.
    key = "winner" if review.goal.dig_value else "banker_total" if review.goal.counts_banker else "defender_total"
    return words(f"best_play.{key}", result=result, count=amount(value, words, shown_sign(review)))


def play_to_blame(judgement: Judgement, review: Review) -> Finding | None:
    """The losing side's deciding play, or else its dearest. While there is no winner, anyone's."""
    winner, banker = judgement.score.winner, judgement.contract.banker
    suspects = [finding for finding in (review.deciding_play(), *review.costly()) if finding]
    if winner and banker:
        bankers = bankers_side(judgement.rules, banker)
        suspects = [finding for finding in suspects if (finding.seat in bankers) != (winner == "banker")]
    return next(iter(suspects), None)


def answer_blocks(judgement: Judgement, review: Review, words: Words) -> list[Block]:
    """What a review comes to: how the hand should go on, or why the losing side lost."""
    to_come, blamed = review.to_come(), play_to_blame(judgement, review)
    outcome = [block.text for block in outcome_blocks(judgement, review, words)]
    texts = [next_play_text(to_come, review, words)] if to_come else outcome
    winner = judgement.score.winner
    if blamed and not (outcome and blamed.throws_the_win):
        facts = {"trick": blamed.at.trick, "seat": blamed.seat, "cards": blamed.played, "best_cards": blamed.best}
        if winner:
            texts.append(words("engine.losers_dearest", side=other_side(winner), **facts))
        else:
            texts.append(words("engine.dearest", **facts))
    if not texts:
        only_winners_slipped = winner and review.costly()
        texts = [words("engine.losers_sound") if only_winners_slipped else words("review.no_loss")]
    return [Block("headline", texts[0]), *(Block("plain", text) for text in texts[1:])]


def stopped_text(review: Review, words: Words) -> str:
    return words("review.out_of_time" if review.out_of_time else "review.stopped")


def _values_table(heading: str, values: Mapping[str, Value], real: str | None, review: Review, words: Words) -> Block:
    def chance(value: Value) -> str:
        if value.exact:
            return words("review.makes" if value.banker_wins else "review.fails")
        return words("review.estimate", mean=f"{5 * round(20 * value.banker_wins)}%")

    names = [name for index, name in enumerate(values) if index < MOST_OPTIONS_SHOWN or name == real]
    rows = [
        (
            name + (words("review.as_played") if name == real else ""),
            amount(values[name], words, shown_sign(review)),
            chance(values[name]),
        )
        for name in names
    ]
    return table_block(
        [heading, measure(review, words), words("review.banker_wins")],
        rows,
        names.index(real) if real in names else None,
    )


def option_blocks(finding: Finding, review: Review, words: Words) -> Iterator[Block]:
    yield Block("heading", words("review.options", trick=finding.at.trick, seat=finding.seat))
    values = {words.cards(cards): value for cards, value in finding.options.items()}
    yield _values_table(words("review.play"), values, words.cards(finding.played or ()), review, words)
    margin = max(1, round(max(value.margin for value in values.values())))
    key = "review.is_exact" if finding.exact else "review.is_estimate"
    yield Block("quiet", words(key, count=len(values), margin=margin))


def opening_blocks(judgement: Judgement, review: Review, words: Words) -> Iterator[Block]:
    if review.burials:
        yield Block("heading", words("review.opening"))
    if review.trumps:
        values = {words(f"suit.{trump}"): value for trump, value in review.trumps.items()}
        yield _values_table(words("form.trump"), values, words(f"suit.{judgement.contract.trump}"), review, words)
    if review.burials:
        values = {words.cards(cards): value for cards, value in review.burials.items()}
        yield _values_table(
            words("form.buried"), values, words.cards(judgement.order.sorted(judgement.kitty or ())), review, words
        )
        yield Block("quiet", words("review.opening_method"))


def loss_blocks(review: Review, words: Words) -> Iterator[Block]:
    if not review.findings:
        return
    rows = []
    for seat in SEATS:
        lost = review.points_lost(seat)
        amounts = (_rounded(points, lost.exact, words) for points in (lost.total, lost.in_mistakes))
        rows.append((words.seat(seat), *amounts))
    yield Block("heading", words("review.points_lost"))
    yield table_block([words("search.player"), words("review.in_all"), words("review.in_mistakes")], rows)


def _rounded(points: float, exact: bool, words: Words) -> str:
    return f"{points:.0f}" if exact or not points else words("review.estimate", mean=f"{points:.0f}")


def scope_blocks(judgement: Judgement, review: Review, words: Words) -> Iterator[Block]:
    """What the figures mean, and where there are none."""
    if told := words.sentences(*_scope_notes(judgement, review, words)):
        yield Block("quiet", told)
    for why in dict.fromkeys(review.skipped.values()):
        tricks = dict.fromkeys(at.trick for at, code in review.skipped.items() if code == why)
        yield Block("warning", words(f"skipped.{why}", numbers=list(tricks)))
    if not review.steps:
        yield Block("warning", words("review.nothing"))


def _scope_notes(judgement: Judgement, review: Review, words: Words) -> Iterator[str]:
    findings = review.in_order()
    exact = [finding for finding in findings if finding.exact]
    if exact:
        key = "review.all_exact" if len(exact) == len(findings) else "review.exact_from"
        yield words(key, trick=exact[0].at.trick, seat=exact[0].seat)
    elif findings:
        yield words("review.none_exact")
    if judgement.rules.finish != "none":
        yield words("review.not_placings")
    if review.goal and review.goal.dig_value:
        yield words("review.dig_counts", count=review.goal.dig_value)


def review_blocks(judgement: Judgement, review: Review, words: Words) -> Iterator[Block]:
    findings = review.in_order()
    if any(finding.played for finding in findings):
        yield from outcome_blocks(judgement, review, words)
        yield Block("heading", words("review.turning_points"))
        yield from (Block("warning", turning_point_text(finding, words)) for finding in review.turning_points())
        if not review.costly():
            yield Block("success", words("review.no_loss"))
        yield from loss_blocks(review, words)
    for finding in (finding for finding in findings if finding.played is None):
        yield Block("plain", next_play_text(finding, review, words))
        yield from option_blocks(finding, review, words)
        if finding.line:
            plays = words.listed(f"{words.seat(play.seat)} {words.cards(play.cards)}" for play in finding.line)
            yield Block("plain", words.labelled(words("review.best_line"), plays))
    yield from opening_blocks(judgement, review, words)
    yield from scope_blocks(judgement, review, words)
    if review.state == "stopped":
        yield Block("warning", stopped_text(review, words))
