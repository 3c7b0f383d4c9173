"""The kernel's playouts and solved deals, held to the referee."""

import pytest

from replay.analysis.candidates import plays_to_try
from replay.analysis.goal import Goal
from replay.analysis.imagining import Imagination
from replay.analysis.solver import Solver, after
from replay.cards import points
from replay.referee.table import Table
from replay.rules.following import breach_of
from replay.rules.presets import GAMES
from replay.rules.scoring import Outcome, score
from replay.rules.seats import SEATS
from replay.rules.throws import remainders, stoppers, throw_fine
from replay.rules.units import read_lead
from tests.analysis.views import choices_of
from tests.blurring import played_hand

TABLES = [(game, None) for game in GAMES] + [
    ("sandayi", {"jokers": True, "kitty": 6, "bombs": "any_time", "contract": "banker_reaches_bid"}),
    ("shuangkou", {"finish": "winner_first", "follow": "pairs_and_full_tractors", "throw_fine": 10}),
    ("shengji", {"throws": "none", "follow": "suit_only"}),
    ("shengji", {"pairs": "none", "failed_throw": "lowest_unit", "throws": "side_suits"}),
    ("shengji", {"protect_tractors": True}),
    ("shengji", {"pairs": "same_rank"}),
]


def table_after(view, layout, cards):
    """A throw that can be stopped is sent back and fined."""
    order = view.order
    table = Table(order, view.banker, dict(zip(SEATS, map(list, layout.hands), strict=True)), view.leader)
    table.out, table.defender_points = list(view.out), layout.defender_points
    untaken = sum(map(points, (*layout.hands, layout.kitty)))
    table.banker_points = order.rules.deck_points - untaken - layout.defender_points + view.fines
    for play in view.on_table:
        table.play(play.cards)
    lead = read_lead(order, cards)
    if not view.on_table and lead.kind == "throw" and (found := stoppers(order, lead, table.others(view.seat))):
        cards = remainders(order, lead, found)[0].cards
        table.defender_points -= view.sign * throw_fine(order.rules, lead.cards, cards)
    return after(table, cards)


def is_legal(table, cards):
    if table.lead:
        return not breach_of(table.order, table.lead, cards, table.hands[table.turn])
    lead = read_lead(table.order, cards)
    return lead.kind != "illegal" and not (
        lead.kind == "throw" and stoppers(table.order, lead, table.others(table.turn))
    )


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_a_playout_is_legal_and_scores_as_the_referee_does(game, rules):
    for seed in range(3):
        for view in (choice.view for choice in choices_of(played_hand(game, seed, rules))[seed::4]):
            imagination = Imagination(view, seed)
            deals, cards = imagination.deals(2), plays_to_try(view)[-1]
            found, layout = imagination.outcomes([cards], deals), imagination.layout(deals[-1])
            table = table_after(view, layout, cards)
            for play in imagination.last_playout()[len(view.on_table) + 1 :]:
                assert is_legal(table, play)
                table.play(play)
            taken = table.defender_points, table.banker_points
            outcome = Outcome(
                view.banker, view.bid, *taken, points(layout.kitty), table.last_trick(), 0, tuple(table.out)
            )
            result = score(view.order.rules, outcome)
            stake = result.payments[table.defenders[0] - 1] if view.order.rules.stakes == "finish" else 0
            goal = Goal(view.order.rules, points(layout.kitty), view.bid)
            assert table.over
            assert found.result[-1, 0] == stake + (result.winner == "defenders")
            assert found.points[-1, 0] == goal.ending(goal.so_far(table)).points


@pytest.mark.parametrize(("game", "rules"), TABLES[:7])
def test_a_solved_deal_has_the_value_that_the_referees_search_gives(game, rules):
    views = [choice.view for seed in range(5) for choice in choices_of(played_hand(game, seed, rules))]
    endings = [view for view in views if max(view.counts) <= 3][:8]
    assert endings
    for view in endings:
        imagination, plays = Imagination(view, 0), plays_to_try(view)
        deals = imagination.deals(4)
        found = imagination.outcomes(plays, deals, solved=True)
        for index, layout in enumerate(map(imagination.layout, deals)):
            goal = Goal(view.order.rules, points(layout.kitty), view.bid)
            tables = [table_after(view, layout, cards) for cards in plays]
            exact = [goal.ending(Solver(table, goal, compiled=False).value(table)) for table in tables]
            assert found.points[index].tolist() == [ending.points for ending in exact]
            assert found.result[index].tolist() == [ending.result for ending in exact]
