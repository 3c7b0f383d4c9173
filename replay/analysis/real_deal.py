"""What plays were worth as the cards really lay."""

from collections.abc import Sequence

from replay.analysis.choices import Choice
from replay.analysis.findings import AsItLay
from replay.analysis.goal import Value
from replay.analysis.imagining import Imagination
from replay.analysis.solver import Solver, after
from replay.cards import Card, Cards
from replay.record.parts import Play
from replay.referee.table import Table

PLAYOUTS = 64


def solved(choice: Choice, table: Table, solver: Solver) -> AsItLay:
    """Every legal play. Among equals, the play that was made comes first. Raises `OutOfReach`."""
    values, sign = solver.values(table), choice.view.sign
    ranked = sorted(values, key=lambda cards: (-sign * values[cards], cards != choice.played))
    end = solver.best_line(after(table, ranked[0]))
    plays = [
        Play(seat=seat, cards=cards)
        for trick in end.tricks
        for seat, cards in zip(trick.seats, trick.plays, strict=True)
    ]
    exact = {cards: Value.of(solver.goal.ending(values[cards])) for cards in ranked}
    return AsItLay(exact, tuple(plays[len(table.plays) :]))


def played_out(choice: Choice, table: Table, kitty: Sequence[Card], plays: Sequence[Cards]) -> AsItLay:
    """Estimates, by the playouts' player with its whims."""
    imagination = Imagination(choice.view, seed=0)
    found = imagination.outcomes(plays, imagination.copies_of(table, kitty, PLAYOUTS))
    values = {cards: found.of_play(column).value() for column, cards in enumerate(plays)}
    return AsItLay(dict(sorted(values.items(), key=lambda item: -choice.view.sign * item[1].mean)))
