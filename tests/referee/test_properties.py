import re
from itertools import combinations
from random import Random

import pytest

import replay
from replay.analysis.dealing import generated_hand, with_a_slip
from replay.cards import points
from replay.formats.json.records import one_line
from replay.referee.judge import judge_watched
from replay.rules.declaration import GROUPS
from replay.rules.presets import GAMES, rules_for
from tests.support import faults, record
from tests.tables import drawn_tables

TABLES = [(game, {}) for game in GAMES] + [
    ("sandayi", {"jokers": True, "kitty": 6, "tractors": "ladder"}),
    ("sandayi", {"decks": 2, "kitty": 8, "bombs": "when_void"}),
    ("shuangkou", {"bombs": "when_void", "finish": "winner_first"}),
    ("shengji", {"follow": "suit_only", "throw_compare": "every_unit"}),
]
TABLES += [("shengji", {"kitty_exchange": True}), *drawn_tables(GROUPS)]
every_table = pytest.mark.parametrize(("game", "rules"), TABLES)


@every_table
def test_generated_hands_are_legal_and_conserve_points(game, rules):
    for seed in range(40):
        hand = generated_hand(game, seed, rules)
        judgement = replay.judge(hand)
        assert (judgement.status, judgement.complete) == ("clean", True)
        left_over = sum(map(points, replay.positions(hand)[-1].hands))
        taken = sum(trick.points for trick in judgement.tricks)
        assert taken + left_over + points(hand.last_buried) == 100 * judgement.rules.decks
        assert sum(judgement.score.payments) == 0


@every_table
def test_the_listed_plays_are_exactly_those_the_referee_accepts(game, rules):
    in_force = rules_for(game, rules)
    for seed in range(25):
        rng = Random(seed)
        # Few ranks and suits make pairs, tractors, bombs and voids common.
        ranks = rng.choice(
            [("2", "6", "7", "8", "9", "A"), ("5", "6", "7", "8", "9", "10"), ("2", "J", "Q", "K", "A", "7")]
        )
        dense = [card for card in in_force.deck if card[1:] in ranks or card in ("BJ", "LJ")]
        if in_force.decks == 2 and seed % 2:
            dense = [card for card in dense if card[0] in "SHBL"]
        cards = rng.sample(dense, 24)
        hands = "|".join(" ".join(cards[start::4]) for start in range(4))
        hand = replay.Hand.model_validate(record(game, hands=hands, rules=rules))
        trick = []
        for seat in (1, 2, 3):
            position = replay.positions(hand.changed(tricks=[trick] if trick else []))[-1]
            held = sorted(position.hands[seat - 1])
            accepted = {
                play
                for size in range(1, len(held) + 1)
                for play in set(combinations(held, size))
                if replay.judge(hand.changed(tricks=[[*trick, {"seat": seat, "cards": play}]])).status == "clean"
            }
            listed = sorted(tuple(sorted(play)) for play in position.legal_plays())
            assert listed == sorted(accepted)
            trick.append({"seat": seat, "cards": max(rng.choices(listed, k=4), key=len)})


@every_table
def test_rotating_seats_and_renaming_suits_changes_nothing(game, rules):
    def next_seat(seat):
        return seat % 4 + 1

    # A joker's colour would have to change with the suit's.
    rules = rules | ({"call_joker": "any"} if "call_joker" in rules else {})

    for seed in range(15):
        data = with_a_slip(generated_hand(game, seed, rules), Random(seed)).as_data()
        before = replay.judge(replay.Hand.model_validate(data))
        data["deal"]["hands"].insert(0, data["deal"]["hands"].pop())
        text = re.sub(r'("(?:seat|banker|dealer)":)(\d)', lambda m: m[1] + str(next_seat(int(m[2]))), one_line(data))
        text = re.sub(r'"([SHCD])(10|[2-9JQKA])?"', lambda m: f'"{"HCDS"["SHCD".index(m[1])]}{m[2] or ""}"', text)
        after = replay.judge(replay.loads(text)[0])
        assert after.winners == tuple(map(next_seat, before.winners))
        assert faults(after) == [(code, trick, next_seat(seat)) for code, trick, seat in faults(before)]
        assert after.score[:6] == before.score[:6]
        assert after.score.payments == before.score.payments[3:] + before.score.payments[:3]


@every_table
def test_less_knowledge_never_accuses_a_legal_hand(game, rules):
    for seed in range(10):
        hand = generated_hand(game, seed, rules)
        for stop in range(1, len(hand.tricks) + 1, 3):
            unseen = {"exchanges": [exchange.changed(buried=None) for exchange in hand.exchanges] or None}
            for forgotten in ({"deal": None}, {"buried": None}, unseen, {"deal": None, "buried": None} | unseen):
                assert replay.judge(hand.changed(tricks=hand.tricks[:stop], **forgotten)).status == "clean"


@every_table
def test_the_play_offered_with_a_violation_is_legal(game, rules):
    offered = 0
    for seed in range(15):
        hand = with_a_slip(generated_hand(game, seed, rules), Random(seed))
        for violation in replay.judge(hand).violations:
            if violation.legal:
                trick = hand.tricks[violation.trick - 1]
                earlier = trick[: [play.seat for play in trick].index(violation.seat)]
                mended = [
                    *hand.tricks[: violation.trick - 1],
                    [*earlier, {"seat": violation.legal_seat, "cards": violation.legal}],
                ]
                again = replay.judge(hand.changed(tricks=mended))
                assert not again.errors
                left = {code for code, *place in faults(again) if place == [violation.trick, violation.legal_seat]}
                # Other cards cannot mend a seat's turn.
                assert left <= {"lead_out_of_turn", "play_out_of_turn"} - {violation.code}
                offered += 1
    assert offered


@every_table
def test_playing_plain_tricks_in_one_step_changes_nothing(game, rules):
    """With a watcher, every card is put down by itself."""
    for seed in range(10):
        hand = with_a_slip(generated_hand(game, seed, rules), Random(seed))
        assert replay.judge(hand) == judge_watched(hand, lambda table, play: None)
