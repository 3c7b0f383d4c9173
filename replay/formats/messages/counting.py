"""Takes down the figures of a story: the defenders' totals, and the kitty."""

from dataclasses import replace

from replay.formats.messages.clauses import MARKERS
from replay.formats.messages.events import Said, Story, Total
from replay.formats.messages.topics import ENDS_THE_HAND, NAMES_CARDS, Context, points_in

_OF_TIME = frozenset(["before", "including", "at_the_end", "finally", "so_far", "midway", "first_tricks", *MARKERS])


def total_in(said: Said, context: Context) -> Total:
    """Its kinds say when it was counted: `before` the tricks that it names, `so_far`, or `at_the_end`."""
    figures = points_in(said.clause)
    amount = (figures[0].number or 0) if figures else 0
    total = Total(said.clause, said.people, said.crowd, kinds=said.kinds | (context.kinds & _OF_TIME), amount=amount)
    if total.says("shutout"):
        return replace(total, people=(), crowd="defenders", kinds=total.kinds | {"in_all"})
    if total.says("including"):
        return total
    if total.says("first_tricks", "trick", "tricks", "from_end", "midway"):  # 倒数第二轮打完有45分
        total.kinds = total.kinds - {"at_the_end"} | {"so_far"}
    if total.says("first_tricks", "trick") and context.trick_named:
        total.after_trick = context.trick_named - total.says("before")
    if total.says("time_left"):  # 剩两张时有45分
        total.kinds |= {"before"}
    return total


def counts_the_multiplied_kitty(said: Said) -> bool:
    """底翻倍后30."""
    words = said.clause.all("with_kitty", "figure", "amount", "number")
    return len(words) > 1 and words[0].means("with_kitty", "figure")


def note_the_kitty(said: Said, story: Story) -> bool:
    """Returns whether the clause gave its points or any of its cards."""
    clause = said.clause
    figures = clause.all("amount") or ([] if clause.has(*NAMES_CARDS) else points_in(clause))
    has_cards = clause.has(*NAMES_CARDS) or (said.names_cards and not figures)
    amounts = [figure.number or 0 for figure in figures]
    if clause.has("no_points") and not figures and not has_cards:
        amounts = [0]
    story.kitty_points += [Total(clause, kinds=said.kinds, amount=amount) for amount in amounts]
    # With neither cards nor points it may be a heading, with the cards on the next line.
    if has_cards or not (amounts or said.says(*ENDS_THE_HAND)):
        story.kitty.append(said)
    return has_cards or bool(amounts)


def correct_a_total(said: Said, story: Story) -> bool:
    """Returns whether there was a total for the clause's one figure to replace."""
    figures = points_in(said.clause)
    totals = [event for event in (*story.events, *story.kitty_points) if isinstance(event, Total)]
    totals = (story.kitty_points if said.says("kitty") else None) or totals
    if said.says(*NAMES_CARDS) or len(figures) != 1 or not totals:
        return False
    latest = max(totals, key=lambda total: total.clause.span)
    latest.amount = figures[0].number or 0
    return True
