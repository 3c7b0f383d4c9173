"""A review's figures as tables."""

from collections.abc import Iterator, Mapping, Sequence

from replay.analysis.choice_wording import amount, chance, shown_sign
from replay.analysis.findings import AsItLay, Finding, Review
from replay.analysis.goal import Goal, Value
from replay.analysis.suggestion import Candidate, Suggestion
from replay.cards import Cards
from replay.referee.judge import Judgement
from replay.rules.seats import SEATS
from replay.wording.blocks import Block, table_block
from replay.wording.words import Words, signed

MOST_OPTIONS_SHOWN = 12


def measure(goal: Goal | None, words: Words) -> str:
    return words("review.banker_total" if shown_sign(goal) < 0 else "review.defender_total")


def _table(headings: Sequence[str], rows: Mapping[str, Sequence[str]], real: str | None, words: Words) -> Block:
    names = [name for index, name in enumerate(rows) if index < MOST_OPTIONS_SHOWN or name == real]
    listed = [(name + (words("review.as_played") if name == real else ""), *rows[name]) for name in names]
    return table_block(headings, listed, names.index(real) if real in names else None)


def points_behind(candidate: Candidate) -> str:
    return signed(-round(candidate.loss)).replace("-", "−")


def candidate_blocks(suggestion: Suggestion, played: Cards | None, words: Words) -> Iterator[Block]:
    """From the seat's own view."""
    made, has_stakes = suggestion.candidate_for(played) if played else None, suggestion.goal.counts_placings
    rows = {}
    for candidate in suggestion.candidates:
        name = words.cards(played if played and candidate == made else candidate.cards)
        stakes = [f"{candidate.stake:+.1f}".replace("-", "−")] if has_stakes else []
        rows[name] = [points_behind(candidate), chance(candidate.wins, words), *stakes]
    headings = ["play", "points_behind", *(("takes_bank", "stakes") if has_stakes else ("side_wins",))]
    yield _table([words(f"review.{name}") for name in headings], rows, words.cards(played or ()), words)
    deals = [candidate.deals for candidate in suggestion.candidates]
    key = "review.own_method" if min(deals) == max(deals) else "review.own_method_uneven"
    yield Block("quiet", words(key, seat=suggestion.seat, count=max(deals), least=min(deals)))


def _real_deal_blocks(lay: AsItLay, played: Cards | None, goal: Goal, words: Words) -> Iterator[Block]:
    """One layout's playouts say nothing of chances, so only exact values name a winner."""
    headings = [words("review.play"), measure(goal, words)]
    rows = {words.cards(cards): [amount(value, words, shown_sign(goal))] for cards, value in lay.values.items()}
    if lay.exact:
        headings += [words("review.banker_wins"), *([words("review.defenders_stakes")] * goal.counts_placings)]
        for row, value in zip(rows.values(), lay.values.values(), strict=True):
            row.append(words("review.makes" if value.banker_wins else "review.fails"))
            row += [signed(round(value.stake))] * goal.counts_placings
    yield Block("heading", words("review.as_it_lay"))
    yield _table(headings, rows, words.cards(played or ()), words)
    yield Block("quiet", words("review.is_exact" if lay.exact else "review.is_estimate", count=len(rows)))


def option_blocks(finding: Finding, when: str, words: Words) -> Iterator[Block]:
    yield Block("heading", words("review.options", when=when, seat=finding.seat))
    yield from candidate_blocks(finding.suggestion, finding.played, words)
    if finding.as_it_lay:
        yield from _real_deal_blocks(finding.as_it_lay, finding.played, finding.suggestion.goal, words)


def opening_blocks(judgement: Judgement, review: Review, words: Words) -> Iterator[Block]:
    opening, contract, makes = review.opening, judgement.contract, words("review.banker_wins")
    if not any(opening):
        return

    def values_table(heading: str, values: Mapping[str, Value], real: str) -> Block:
        sign = shown_sign(review.goal)
        rows = {name: [amount(value, words, sign), chance(value.banker_wins, words)] for name, value in values.items()}
        return _table([heading, measure(review.goal, words), makes], rows, real, words)

    yield Block("heading", words("review.opening"))
    if opening.bids:
        rows = {str(bid): [chance(share, words)] for bid, share in opening.bids.items()}
        yield _table([words("form.bid"), makes], rows, str(contract.bid), words)
    if opening.trumps:
        trumps = {words(f"suit.{trump}"): value for trump, value in opening.trumps.items()}
        yield values_table(words("form.trump"), trumps, words(f"suit.{contract.trump}"))
    if opening.burials:
        burials = {words.cards(cards): value for cards, value in opening.burials.items()}
        yield values_table(words("form.buried"), burials, words.cards(judgement.order.sorted(judgement.kitty or ())))
    lacks_the_deal = judgement.rules.auction == "bids" and not opening.bids
    yield Block(
        "quiet", words.sentences(words("review.opening_method"), words("review.no_deal") if lacks_the_deal else None)
    )


def mistake_blocks(review: Review, words: Words) -> Iterator[Block]:
    """A seat with no choice that could be judged has no row, which would read as a clean one."""
    rows, has_stakes = [], bool(review.goal and review.goal.counts_placings)
    for seat in (seat for seat in SEATS if review.judged(seat)):
        plays = [(finding.suggestion.candidates[0], finding.made) for finding in review.mistakes(seat) if finding.made]
        points = round(sum(max(0, made.loss) for _, made in plays))
        stakes = round(sum(max(0, best.stake - made.stake) for best, made in plays), 1)
        costs = [words("review.estimate", mean=cost) if cost else "0" for cost in (points, stakes)]
        rows.append((words.seat(seat), len(review.judged(seat)), len(plays), *costs[: 1 + has_stakes]))
    if rows:
        headings = ["choices_judged", "mistake_count", "in_mistakes", *["stakes_lost"] * has_stakes]
        yield Block("heading", words("review.points_lost"))
        yield table_block([words("search.player"), *(words(f"review.{key}") for key in headings)], rows)
