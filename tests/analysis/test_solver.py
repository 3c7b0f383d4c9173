import json
from random import Random

import pytest

import replay
from replay.analysis.dealing import dealt
from replay.analysis.ending import solve_position
from replay.analysis.goal import Goal
from replay.analysis.kernel.ceiling import ceiling
from replay.analysis.kernel.memory import undecided_key
from replay.analysis.kernel.tables import Kernel, covers
from replay.analysis.review import Reviewer
from replay.analysis.solver import OutOfReach, Solver, after
from replay.referee.table import Table
from replay.rules.order import order_for
from replay.rules.presets import GAMES, rules_for
from replay.rules.scoring import Outcome, score
from tests.support import cases, koudi, record

TABLES = [(game, {}) for game in GAMES] + [
    ("sandayi", {"jokers": True, "kitty": 6, "bombs": "any_time", "contract": "banker_reaches_bid"}),
    (
        "shuangkou",
        {
            "tractors": "ladder",
            "follow": "pairs_and_full_tractors",
            "kitty_throw": "all_cards",
            "kitty_multiplier": "two_per_card",
        },
    ),
    ("shengji", {"follow": "suit_only", "throw_compare": "highest_card"}),
    ("shengji", {"pairs": "none"}),
    ("shengji", {"throws": "side_suits", "kitty_multiplier_cap": 2}),
]
# The rules under which the search has a ceiling: one deck, one banker and no bombs.
WITH_A_CEILING = [
    ("sandayi", {}),
    ("sandayi-classic", {}),
    ("sandayi-classic", {"throws": "any_suit"}),
    ("sandayi", {"contract": "banker_reaches_bid"}),
    ("sandayi", {"jokers": True, "kitty": 6, "trump_ranks": ["7", "2"], "throw_compare": "highest_card"}),
    ("sandayi", {"follow": "suit_only", "dig": "points_if_trump", "kitty_throw": "all_cards"}),
]
NOT_COMPILED = [
    ("shuangkou", {"bombs": "when_void"}),
    ("shengji", {"throw_compare": "every_unit"}),
    ("shengji", {"protect_tractors": True}),
]


def dense_table(game, overrides, seed, size):
    """Few ranks or suits, so that pairs, tractors, throws and bombs are common."""
    rules, rng = rules_for(game, overrides), Random(seed)
    ranks = rng.choice(["2 5 6 7 8 9 10 J", "2 7 9 10 J Q K A", "2 3 4 5 6 7 8 9 10 J Q K A"]).split()
    cards = [card for card in rules.deck if card[1:] in ranks or card[1:] == "J"]
    for narrow in (lambda card: card[0] in "SHBL", lambda card: card[1:] in ranks[:5] or card[0] in "BL"):
        if rng.random() < 0.5 and sum(map(narrow, cards)) >= 4 * size:
            cards = list(filter(narrow, cards))
    cards = rng.sample(cards, 4 * size)
    if rng.random() < 0.5:
        cards.sort(key=lambda card: (card[0] if seed % 2 else "", card[1:] if rng.random() < 0.8 else ""))
    order = order_for(rules, rng.choice(["H", "S", *["NT"] * rules.no_trump]), rng.choice(["2", "7"]))
    return Table(
        order,
        rng.randint(1, 4),
        {seat + 1: cards[seat * size : (seat + 1) * size] for seat in range(4)},
        rng.randint(1, 4),
    ), rng


def brute_force(table, kitty_points, measure):
    """Minimax over the referee's plays and scores, with no pruning."""
    if table.over:
        taken = table.defender_points, table.banker_points
        outcome = Outcome(table.banker, 10, *taken, kitty_points, table.last_trick(), finish_order=tuple(table.out))
        return measure(score(table.order.rules, outcome))
    values = [brute_force(after(table, cards), kitty_points, measure) for cards in table.legal_plays()]
    return max(values) if table.turn in table.defenders else min(values)


@pytest.mark.parametrize(("game", "overrides"), TABLES)
def test_the_kernels_moves_are_the_referees(game, overrides):
    for seed in range(40):
        table, rng = dense_table(game, overrides, seed, 8 if rules_for(game).decks == 1 else 10)
        kernel = Kernel(table.order, table.bankers, 16)
        while not table.over:
            plays = list(table.legal_plays())
            assert kernel.legal_plays(table) == set(plays)
            table.play(max(rng.choices(plays, k=6), key=len))


@pytest.mark.parametrize(("game", "overrides"), TABLES + NOT_COMPILED)
def test_the_solver_matches_brute_force(game, overrides):
    for seed in range(12):
        table, rng = dense_table(game, overrides, seed, 4 if seed < 2 else 3)
        assert covers(table.order) == ((game, overrides) in TABLES)
        for _ in range(2 + seed % 2 if seed < 2 else seed % 3):
            table.play(min(rng.choices(list(table.legal_plays()), k=3), key=len))
        goal = Goal(table.order.rules, 15, points_only=True)
        expected = {
            cards: brute_force(after(table, cards), 15, lambda result: result.defender_total)
            for cards in table.legal_plays()
        }
        assert Solver(table, goal, slots=1024).values(table) == expected


@pytest.mark.parametrize(("game", "overrides"), TABLES)
def test_merging_and_the_table_change_no_value_in_longer_endings(game, overrides):
    for seed in range(8):
        table, _ = dense_table(game, overrides, seed, 4 if rules_for(game).decks == 1 else 5)
        goal = Goal(table.order.rules, 10)
        assert goal.so_far(Solver(table, goal, slots=256).best_line(table)) == Solver(
            table, goal, compiled=False
        ).value(table)


def without_a_ceiling(table, goal):
    solver = Solver(table, goal, slots=1 << 14)
    solver._kernel.state.has_ceiling = False
    return solver


@pytest.mark.parametrize(("game", "overrides"), WITH_A_CEILING)
def test_the_ceiling_saves_work_and_changes_no_value(game, overrides):
    saved = 0
    for seed in range(60):
        table, rng = dense_table(game, overrides, seed, 5 + seed % 2)
        for _ in range(seed % 4):
            table.play(rng.choice(list(table.legal_plays())))
        goal = Goal(table.order.rules, 5 * (seed % 3), bid=70)
        solver, slower = Solver(table, goal, slots=1 << 14), without_a_ceiling(table, goal)
        assert solver.values(table) == slower.values(table)
        saved += slower.nodes - solver.nodes
    assert saved > 0


@pytest.mark.parametrize(("game", "overrides"), WITH_A_CEILING)
def test_the_ceiling_is_never_below_the_value_and_mostly_meets_it(game, overrides):
    deals, met = 600, 0
    for seed in range(deals):
        table, _ = dense_table(game, overrides, seed, 2 + seed % 4)
        goal = Goal(table.order.rules, 5 * (seed % 3), bid=70)
        solver = without_a_ceiling(table, goal)
        value = solver.value(table)
        if seed < 24 and seed % 4 < 3:
            assert value == Solver(table, goal, compiled=False).value(table)
        state, leader = solver._kernel.state, table.turn - 1
        assert ceiling(state, 0, leader, leader, leader, 0, 0, 0, value, 0) >= value
        met += ceiling(state, 0, leader, leader, leader, 0, 0, 0, value + 1, 0) == value
    assert met > deals / 2


def test_the_table_tells_apart_undecided_hands_with_the_same_cards():
    table, _ = dense_table("sandayi", {}, 0, 4)
    kernel = Kernel(table.order, table.bankers, 16)
    kernel.lay_out(table)
    keys = {undecided_key(kernel.state, 0, 0, held) for held in (3, 4)}
    for field in (kernel.state.lengths, kernel.state.unspent):
        for seat in range(4):
            field[seat] += 5
            keys.add(undecided_key(kernel.state, 0, 0, 4))
    assert len(keys) == 10


def test_hands_of_unequal_size_get_no_ceiling():
    for seed in range(40):
        table, _ = dense_table("sandayi", {}, seed, 5)
        table.hands[1 + seed % 4].pop()
        table.counts[1 + seed % 4] -= 1
        goal = Goal(table.order.rules, 10)
        assert Solver(table, goal, slots=1024).values(table) == without_a_ceiling(table, goal).values(table)


@pytest.mark.parametrize(
    ("game", "overrides"), [("sandayi-classic", {"bids": [10]}), ("sandayi", {"contract": "banker_reaches_bid"})]
)
def test_it_plays_for_what_decides_the_hand(game, overrides):
    results = set()
    for seed in range(25):
        table, _ = dense_table(game, overrides, seed, 3)
        table.defender_points = 75 * (game == "sandayi-classic")
        goal = Goal(table.order.rules, 0, bid=10)
        banker_wins = goal.ending(Solver(table, goal, slots=1024).value(table)).banker_wins
        assert banker_wins == (not brute_force(table, 0, lambda result: result.winner == "defenders"))
        results.add(banker_wins)
    assert results == {True, False}


@pytest.mark.parametrize("overrides", [{}, {"finish": "winner_first"}, {"bombs": "when_void"}])
def test_in_shuangkou_the_stakes_come_first_then_the_bank_and_then_the_points(overrides):
    stakes = set()
    for seed in range(30):
        table, _ = dense_table("shuangkou", overrides, seed, 3)
        table.defender_points = 65
        # Hands of unequal size, as after a bomb.
        for seat in (1 + seed % 4, 1 + seed % 3)[: seed % 5]:
            table.hands[seat].pop()
            table.counts[seat] -= 1
        defender = table.defenders[0] - 1

        def ranking(result, defender=defender):
            return result.payments[defender], result.winner == "defenders", result.defender_total

        goal = Goal(table.order.rules, 5)
        ending = goal.ending(Solver(table, goal, slots=1024).value(table))
        assert (ending.stake, not ending.banker_wins, ending.points) == brute_force(table, 5, ranking)
        stakes.add(ending.stake)
    assert stakes == {-4, -2, 0, 2, 4}


def test_a_stopped_search_gives_no_value():
    _, table = dealt("shengji", Random(1))
    solver = Solver(table, Goal(table.order.rules, 0))
    with pytest.raises(OutOfReach), solver.within(0.05):
        solver.values(table)


@pytest.mark.parametrize("compiled", [True, False])
def test_the_limit_on_work_is_exact_and_covers_every_search(compiled):
    table, _ = dense_table("sandayi", {}, 1, 3)
    goal = Goal(table.order.rules, 10)
    unlimited = Solver(table, goal, compiled=compiled)
    values = unlimited.values(table)
    enough = Solver(table, goal, compiled=compiled, most_nodes=unlimited.nodes)
    assert enough.values(table) == values
    with pytest.raises(OutOfReach):
        enough.values(table)
    with pytest.raises(OutOfReach):
        Solver(table, goal, compiled=compiled, most_nodes=unlimited.nodes - 1).values(table)


def test_endings_agree_in_a_second_process_on_the_warm_cache(tmp_path):
    endings = cases("endings.jsonl")
    (tmp_path / "endings.jsonl").write_text("".join(json.dumps(case["record"]) + "\n" for case in endings))
    answers = map(json.loads, koudi("analyze", "--json", tmp_path / "endings.jsonl").stdout.splitlines())
    assert [(found["best_total"], found["exact"]) for found in answers] == [
        (case["expect"]["best_total"], True) for case in endings
    ]


def test_best_total_means_points_even_where_a_dig_decides():
    # On the ♠K the banker either ruffs 15 points and is then dug, or lets them go and ruffs the last trick.
    position = record(
        "sandayi-classic",
        "2 SK | 3 S5 | 4 S6",
        hands="HA C3 | SK D9 | S5 C4 | S6 C6",
        leader=2,
        buried="D3 D4 D6 D7 D8 C9",
    )
    judgement = replay.judge(replay.loads(json.dumps(position))[0])
    assert solve_position(judgement, 60) == {
        "best_total": 0,
        "exact": True,
        "objective": "defenders_win",
        "best_value": 0,
    }
    assert Reviewer(judgement).run().findings["1.1"].best == ("C3",)
