"""A review in words, and as JSON."""

from collections.abc import Iterator, Mapping
from typing import Any

from replay.analysis.decisions import Finding, Review
from replay.analysis.estimates import Value
from replay.referee.judge import Judgement
from replay.rules.seats import SEATS, other_side
from replay.wording.blocks import Block, table_block
from replay.wording.words import Words

MOST_OPTIONS_SHOWN = 12


def amount(value: Value, words: Words, sign: int = 1) -> str:
    """An estimate always shows that it is one."""
    if value.exact:
        return f"{sign * value.mean:.0f}"
    return words("review.estimate", mean=f"{sign * value.mean:.0f}", margin=f"{max(1, value.margin):.0f}")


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
    return words.labelled(words("word.trick", trick=finding.at.partition(".")[0]), finding_text(finding, words))


def outcome_blocks(judgement: Judgement, review: Review, words: Words) -> Iterator[Block]:
    """Where the hand was lost, as far as exact values can tell."""
    winner = judgement.score.winner
    # After a violation or an early ending, the result need not follow from the plays that were valued.
    if not winner or judgement.violations or judgement.fines or judgement.hand.accepted_ending or review.skipped:
        return
    loser, exact = other_side(winner), [finding for finding in review.in_order() if finding.exact]
    if deciding := review.deciding_play():
        trick = deciding.at.partition(".")[0]
        facts = {"trick": trick, "seat": deciding.seat, "cards": deciding.played, "best_cards": deciding.best}
        yield Block("headline", words("review.lost_by", side=loser, **facts))
    elif exact:
        yield Block("headline", words("review.lost_before", side=loser, trick=exact[0].at.partition(".")[0]))


def _values_table(heading: str, values: Mapping[str, Value], real: str | None, review: Review, words: Words) -> Block:
    def chance(value: Value) -> str:
        return (
            words("review.makes" if value.banker_wins else "review.fails")
            if value.exact
            else f"≈{5 * round(20 * value.banker_wins)}%"
        )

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
    trick = finding.at.partition(".")[0]
    yield Block("heading", words("review.options", trick=trick, seat=finding.seat))
    values = {words.cards(cards): value for cards, value in finding.options.items()}
    yield _values_table(words("review.play"), values, words.cards(finding.played or ()), review, words)
    yield Block("quiet", words("review.is_exact" if finding.exact else "review.is_estimate", count=len(values)))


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


def points_lost(review: Review) -> dict[int, dict[str, float]]:
    """By seat: in mistakes, in all, and whether every loss is exact."""
    costly = review.costly()
    return {
        seat: {
            "mistakes": sum(
                finding.loss.mean for finding in costly if finding.seat == seat and finding.blame == "mistake"
            ),
            "total": sum(finding.loss.mean for finding in costly if finding.seat == seat),
            "exact": all(finding.exact for finding in costly if finding.seat == seat),
        }
        for seat in SEATS
    }


def loss_blocks(review: Review, words: Words) -> Iterator[Block]:
    if not review.findings:
        return
    rows = [
        (
            words.seat(seat),
            *(("" if lost["exact"] or not lost[kind] else "≈") + f"{lost[kind]:.0f}" for kind in ("total", "mistakes")),
        )
        for seat, lost in points_lost(review).items()
    ]
    yield Block("heading", words("review.points_lost"))
    yield table_block([words("search.player"), words("review.in_all"), words("review.in_mistakes")], rows)


def scope_blocks(judgement: Judgement, review: Review, words: Words) -> Iterator[Block]:
    """What the figures mean, and where there are none."""
    findings = review.in_order()
    estimated = [finding for finding in findings if not finding.exact]
    exact_from = next((finding for finding in findings if finding.exact), None)
    notes = [
        exact_from
        and words(
            "review.exact_from" if estimated else "review.all_exact",
            trick=exact_from.at.partition(".")[0],
            seat=exact_from.seat,
        ),
        findings and not exact_from and words("review.none_exact"),
        judgement.rules.finish != "none" and words("review.not_placings"),
        review.goal and review.goal.dig_value and words("review.dig_counts", count=review.goal.dig_value),
    ]
    if told := words.sentences(*(note for note in notes if isinstance(note, str))):
        yield Block("quiet", told)
    for why in dict.fromkeys(review.skipped.values()):
        tricks = dict.fromkeys(at.partition(".")[0] for at, code in review.skipped.items() if code == why)
        yield Block("warning", words(f"skipped.{why}", numbers=list(tricks)))
    if not review.steps:
        yield Block("warning", words("review.nothing"))


def review_blocks(judgement: Judgement, review: Review, words: Words) -> Iterator[Block]:
    findings = review.in_order()
    if any(finding.played for finding in findings):
        yield from outcome_blocks(judgement, review, words)
        yield Block("heading", words("review.turning_points"))
        yield from (Block("warning", turning_point_text(finding, words)) for finding in review.turning_points())
        yield from [] if review.costly() else [Block("success", words("review.no_loss"))]
        yield from loss_blocks(review, words)
    for finding in (finding for finding in findings if finding.played is None):
        yield from option_blocks(finding, review, words)
        if finding.line:
            yield Block(
                "plain",
                words.labelled(
                    words("review.best_line"),
                    words.listed(f"{words.seat(play.seat)} {words.cards(play.cards)}" for play in finding.line),
                ),
            )
    yield from opening_blocks(judgement, review, words)
    yield from scope_blocks(judgement, review, words)
    if review.state == "stopped":
        yield Block("warning", words("review.stopped"))


def review_summary(review: Review, words: Words) -> dict[str, Any]:
    def value(found: Value) -> dict[str, Any]:
        return {
            "value": round(shown_sign(review) * found.mean, 1),
            "margin": round(found.margin, 1),
            "exact": found.exact,
            "banker_wins": round(float(found.banker_wins), 2),
        }

    def decision(finding: Finding) -> dict[str, Any]:
        return {
            "at": finding.at,
            "played": finding.played,
            "exact": finding.exact,
            "plays": [{"cards": cards, **value(found)} for cards, found in finding.options.items()],
            "loss": round(finding.loss.mean, 1),
            "blame": finding.blame,
            "line": [play.as_data() for play in finding.line],
            "message": finding_text(finding, words) if finding.loss.mean else None,
        }

    return {
        "finished": review.state == "done",
        "deciding_play": deciding.at if (deciding := review.deciding_play()) else None,
        "turning_points": [finding.at for finding in review.turning_points()],
        "points_lost": [round(lost["total"], 1) for lost in points_lost(review).values()],
        "trumps": {trump: value(found) for trump, found in review.trumps.items()},
        "burials": [{"cards": cards, **value(found)} for cards, found in review.burials.items()],
        "decisions": [decision(finding) for finding in review.in_order()],
        "skipped": review.skipped,
    }
