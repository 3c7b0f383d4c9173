"""What a review comes to for one player. What it could not judge is always said first."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from replay.analysis import review_tables
from replay.analysis.choice_wording import as_it_lay_text, finding_text, next_play_texts, own_view_text
from replay.analysis.choices import is_ending
from replay.analysis.findings import Finding, Review
from replay.record.numbering import trick_name
from replay.referee.judge import Judgement
from replay.rules.seats import SEATS, other_side
from replay.wording.blocks import Block
from replay.wording.words import Words


def when(judgement: Judgement, finding: Finding, words: Words) -> str:
    return words.trick(trick_name(judgement.hand, finding.at.trick))


def turning_point_text(judgement: Judgement, finding: Finding, words: Words) -> str:
    return words("review.at_trick", when=when(judgement, finding, words), text=finding_text(finding, words))


def _tricks_text(judgement: Judgement, numbers: Sequence[int], words: Words) -> str:
    """Runs of tricks as ranges. After a gap of unknown length a trick has a name in place of a number."""
    names = [trick_name(judgement.hand, number) for number in numbers]
    counted = [name.place for name in names if name.counted == "from_start"]
    runs = [[place for _, place in run] for _, run in groupby(enumerate(counted), lambda each: each[1] - each[0])]
    ranges = words.listed(str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs)
    if len(counted) < 2:
        return words.listed(dict.fromkeys(map(words.trick, names)))
    others = dict.fromkeys(words.trick(name) for name in names if name.counted != "from_start")
    return words.listed([words("skipped.tricks", text=ranges), *others])


def not_judged_blocks(judgement: Judgement, review: Review, seat: int, words: Words) -> list[Block]:
    skipped, told = review.not_judged(seat), [stopped_text(review, words)] if review.state == "stopped" else []
    for why in dict.fromkeys(skipped.values()):
        numbers = list(dict.fromkeys(at.trick for at, obstacle in skipped.items() if obstacle == why))
        told.append(words(f"skipped.{why}", seat=seat, text=_tricks_text(judgement, numbers, words)))
    if review.state == "done" and not review.steps:
        told.append(words("review.nothing"))
    return [Block("warning", words.sentences(*told))] if told else []


def stopped_text(review: Review, words: Words) -> str:
    return words("review.out_of_time" if review.out_of_time else "review.stopped")


def answer_blocks(judgement: Judgement, review: Review, seat: int, words: Words) -> list[Block]:
    """How the hand should go on, or this player's gravest mistake; and then how it went with all hands open."""
    blocks, to_come = not_judged_blocks(judgement, review, seat, words), review.to_come()
    verdict = list(_verdict_blocks(judgement, review, seat, words))
    if to_come:
        first, *more = next_play_texts(to_come, is_ending(judgement), words)
        mistakes = [block._replace(kind="plain") for block in verdict] if review.mistakes(seat) else []
        return [*blocks, Block("headline", first), *(Block("plain", text) for text in more), *mistakes]
    outcome = _outcome_text(judgement, review, words)
    return [*blocks, *verdict, *([Block("quiet", outcome)] if outcome else [])]


def _verdict_blocks(judgement: Judgement, review: Review, seat: int, words: Words) -> Iterator[Block]:
    judged, mistakes = review.judged(seat), review.mistakes(seat)
    is_whole = review.state == "done" and not review.not_judged(seat)
    if mistakes:
        gravest = mistakes[0]
        facts = {"seat": seat, "when": when(judgement, gravest, words), "cards": gravest.played}
        key = "review.one_mistake" if len(mistakes) == 1 else "review.mistakes"
        yield Block("headline", words(key, count=len(mistakes), total=len(judged), **facts))
        yield Block("plain", own_view_text(gravest, words))
        if as_it_lay := as_it_lay_text(gravest, words):
            yield Block("plain", as_it_lay)
    elif judged and is_whole:
        yield Block("headline", words("review.no_mistake", seat=seat, count=len(judged)))
    elif judged:
        yield Block("plain", words("review.no_mistake_in_part", seat=seat, count=len(judged)))
    elif is_whole and review.steps:
        yield Block("plain", words("review.no_choice", seat=seat))


def _outcome_text(judgement: Judgement, review: Review, words: Words) -> str | None:
    """Where the hand was lost, as far as exact values can tell."""
    winner, exact = judgement.score.winner, [finding for finding in review.in_order() if finding.exact]
    # After a violation or an early ending, the result need not follow from the plays that were valued.
    if not winner or judgement.violations or judgement.fines or judgement.hand.accepted_ending or not exact:
        return None
    if any(at.trick >= exact[0].at.trick for at in review.skipped):
        return None
    deciding = review.deciding_play()
    if deciding is None and exact[0].at.trick == review.steps[-1].trick:
        return None  # that the last trick could not save it is no news
    if not (deciding and deciding.exact_values and deciding.as_it_lay):
        key = "review.settled_before" if review.goal and review.goal.counts_placings else "review.lost_before"
        return words(key, side=other_side(winner), when=when(judgement, exact[0], words))
    best, made = deciding.exact_values
    return words(
        "review.lost_by" if best.stake == made.stake else "review.stakes_by",
        side=other_side(winner),
        when=when(judgement, deciding, words),
        seat=deciding.seat,
        cards=deciding.played,
        best_cards=deciding.as_it_lay.best,
    )


def scope_blocks(judgement: Judgement, review: Review, words: Words) -> Iterator[Block]:
    """What the figures mean."""
    exact = next((finding for finding in review.in_order() if finding.exact), None)
    notes = [words("review.method")] if review.findings else []
    if exact:
        notes.append(words("review.exact_from", when=when(judgement, exact, words), seat=exact.seat))
    if notes and review.goal and review.goal.dig_value:
        notes.append(words("review.dig_counts", count=review.goal.dig_value))
    if notes:
        yield Block("quiet", words.sentences(*notes))


def review_blocks(judgement: Judgement, review: Review, seat: int, words: Words) -> Iterator[Block]:
    """The whole review, with this player's first."""
    yield from answer_blocks(judgement, review, seat, words)
    if to_come := review.to_come():
        yield from review_tables.option_blocks(to_come, when(judgement, to_come, words), words)
        if to_come.as_it_lay and to_come.as_it_lay.line:
            plays = words.listed(
                f"{words.seat(play.seat)} {words.cards(play.cards)}" for play in to_come.as_it_lay.line
            )
            yield Block("plain", words.labelled(words("review.best_line"), plays))
    for player in dict.fromkeys((seat, *SEATS)):
        unjudged = [] if player == seat else not_judged_blocks(judgement, review, player, words)
        turning_points = review.worth_a_look(player)
        if unjudged or turning_points:
            yield Block("heading", words.seat(player))
        yield from unjudged
        yield from (Block("plain", turning_point_text(judgement, finding, words)) for finding in turning_points)
    yield from review_tables.mistake_blocks(review, words)
    yield from review_tables.opening_blocks(judgement, review, words)
    yield from scope_blocks(judgement, review, words)
