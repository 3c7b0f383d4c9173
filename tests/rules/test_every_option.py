"""Walks every value of every option through all that must know of it, and fails for one that is half added."""

import json
import re
from functools import cache
from itertools import product

import pytest

import replay
from replay.analysis.goal import Goal
from replay.analysis.kernel.tables import Kernel, covers
from replay.analysis.solver import Solver
from replay.cards import SUIT_SYMBOLS, without
from replay.formats.reading import read_text
from replay.formats.typed.fields import read_rules
from replay.formats.typed.phrases import rules_text
from replay.locales import LANGUAGES, catalogue
from replay.record.parts import Shape
from replay.referee.alternatives import alternatives, variants
from replay.referee.calculator import calculate
from replay.rules.options import OPTIONS
from replay.rules.order import order_for
from replay.rules.presets import GAMES, named_values, options_in_play, overrides_in, rules_for
from replay.rules.questions import answers_to, questions_for
from replay.wording import dispute
from replay.wording.calculator import calculation_blocks
from replay.wording.rules import agreement_blocks, answer_label, example_blocks, question_blocks, rule_text, supposing
from replay.wording.sheet import ledger_blocks, rule_blocks
from replay.wording.words import Words
from replay.workspace.rule_form import RuleForm
from tests.analysis.test_solver import brute_force, dense_table
from tests.rules.test_house_rules import RECORDS
from tests.support import cases
from tests.tables import rules_with
from tests.test_plain_words import programs_words

every_option = pytest.mark.parametrize("option", OPTIONS)
TRIED = [name for name, option in OPTIONS.items() if option.tried != ()]
SCORING = [name for name in TRIED if OPTIONS[name].group in ("kitty", "winning", "levels", "stakes")]


def tables_with(option):
    return [(game, value, rules) for game in GAMES for value, rules in rules_with(option, game).items()]


def text_of(blocks):
    return [text for block in blocks for text in (block.text, *(str(cell or "") for row in block.rows for cell in row))]


@every_option
def test_every_named_value_works_in_some_game(option):
    assert set(named_values(option)) <= {value for _, value, _ in tables_with(option)} != set()


@every_option
def test_it_has_words(option):
    for (game, value, rules), words in product(tables_with(option), map(Words, LANGUAGES)):
        said = [rule_text(option, value, words), *text_of(rule_blocks(game, rules, words))]
        said += text_of(agreement_blocks(game, rules, None, words))
        said += [supposing(option, [value], words)] if option in TRIED else []
        assert programs_words(said) == []


@every_option
def test_it_is_read_back_from_the_form_a_link_and_its_own_words(option):
    for game, value, rules in tables_with(option):
        overrides = overrides_in(game, rules)
        form = RuleForm.of(game, overrides)
        assert form.in_force == rules
        assert option in form.groups()[OPTIONS[option].group] or option not in options_in_play(rules)
        assert rules_for(game, read_rules(rules_text(overrides))) == rules
        for words in map(Words, LANGUAGES):
            assert rules_for(game, overrides | read_rules(rule_text(option, value, words))) == rules
            assert list(read_rules(rule_text(option, value, words))) == [option]


def cards_named(text):
    letters = {symbol: suit for suit, symbol in SUIT_SYMBOLS.items()}
    runs = re.findall(r"(?:[♠♥♣♦](?:10|[2-9JQKA]) ?)+", text)
    return [[letters[card[0]] + card[1:] for card in run.split()] for run in runs]


@pytest.mark.parametrize("game", GAMES)
def test_examples_and_questions_are_possible_in_the_game(game):
    for option, words in product(OPTIONS, map(Words, LANGUAGES)):
        if base := next((rules for rules in rules_with(option, game).values() if OPTIONS[option].when(rules)), None):
            blocks = example_blocks(option, base, words)
            assert blocks, option
            for cards in [block.cards for block in blocks] + cards_named(blocks[-1].text):
                assert without(cards, base.deck) == [], option
    rules = rules_for(game)
    assert len(questions_for(game, rules)) >= 2
    for question, words in product(questions_for(game, rules), map(Words, LANGUAGES)):
        blocks = question_blocks(question, rules, words)
        labels = {answer_label(question, answer, words) for answer in answers_to(question, game, rules)}
        assert len(labels) == len(answers_to(question, game, rules)) > 1
        assert without(blocks[-1].cards, rules.deck) == []
        assert programs_words([*labels, blocks[0].text]) == []


def test_no_example_or_nickname_is_left_over():
    declared = {f"{name}-{each.name}".rstrip("-") for name, option in OPTIONS.items() for each in option.examples}
    assert {key.removeprefix("example.") for key in catalogue() if key.startswith("example.")} == declared
    for key in (key for key in catalogue() if key.startswith("nickname.")):
        option = key.removeprefix("nickname.").partition("-")[0]
        for spelling in "|".join(catalogue()[key]).split("|"):
            assert option in read_rules(spelling.format(count=5, ranks="5 10 K", suits="♠♥♣♦")), spelling


def calculated(game, rules):
    """What the calculator says of a spread of totals."""
    preset, said = rules_for(game), []
    shapes = [Shape(), Shape(pairs=1), Shape(pairs=4), Shape(cards=3), Shape(trump=False)]
    for level in ("4", "9", "J", "K") if preset.has_level else (None,):
        hand = replay.Hand(game=game, rules=overrides_in(game, rules), banker=1, level=level, won_with_jack=True)
        for points, last, shape in product((0, 60, 80, 90), ("banker", "defenders"), shapes):
            facts = {"defender_points": points, "kitty_points": 10 * (points < 80), "last_trick": last}
            facts |= {"won_with": shape, "bid": next(iter(preset.bids), None), "finish_order": (1, 3)}
            if shape == Shape() or level in (None, "4"):
                calculation = calculate(hand, {name: [value] for name, value in facts.items()})
                said += text_of(ledger_blocks(calculation.cases[0].judgement, Words("en")))
        assert programs_words(text_of(calculation_blocks(calculation, Words("zh")))) == []
    return tuple(said)


# The first shows on the score sheet and not in a hand's ledger; the second tells apart only seats that play cards.
@pytest.mark.parametrize("option", [name for name in SCORING if name not in ("next_banker", "finish")])
def test_the_calculators_ledger_tells_its_values_apart(option):
    alike, apart = set(), set()
    for game in GAMES:
        said = {value: calculated(game, rules) for value, rules in rules_with(option, game).items()}
        for (one, ours), (other, theirs) in product(said.items(), repeat=2):
            (alike if ours == theirs else apart).add((one, other))
    named = {(one, other) for one, other in alike - apart if one != other and not isinstance(one, tuple)}
    assert (named, bool(apart)) == (set(), True)


@cache
def noticed():
    """Each option and value for which some recorded hand's alternatives report a change, to it or from it."""
    records = [*RECORDS, *(case["record"] for case in cases("worked.jsonl"))]
    found = set()
    for entry in (entry for data in records for entry in read_text(json.dumps(data)) if entry.hand):
        judgement = replay.judge(entry.hand)
        for alternative in alternatives(judgement):
            texts = [dispute.alternative_text(judgement, alternative, Words(language)) for language in LANGUAGES]
            assert programs_words(texts) == []
            option = alternative.option
            found |= {(option, value) for value in (*alternative.values, judgement.rules.values[option])}
    return found


@pytest.mark.parametrize("option", TRIED)
def test_the_alternatives_try_it_and_notice_what_it_does(option):
    """If this fails for a new option, give it a hand in test_house_rules.py."""
    tried = {
        variant.rules.values[option]
        for game, _, rules in tables_with(option)
        for variant in variants(game, rules)
        if variant.rules.values[option] != rules.values[option]
    }
    assert {value for _, value, _ in tables_with(option)} <= tried
    changing = {value for name, value in noticed() if name == option}
    # Doing without levels or placings takes a figure away, and changes none.
    assert set(named_values(option)) - ({"none"} if option in ("levels", "finish") else set()) <= changing
    assert len(changing) > 1


@every_option
def test_the_solver_plays_by_it(option):
    in_play = OPTIONS[option].group in ("play", "throws", "kitty", "deck")
    for game, _, rules in tables_with(option):
        overrides = overrides_in(game, rules)
        for seed in range(6 if in_play else 0):
            table, rng = dense_table(game, overrides, seed, 8)
            kernel = Kernel(table.order, table.bankers, 16) if covers(table.order) else None
            while kernel and not table.over:
                plays = list(table.legal_plays())
                assert kernel.legal_plays(table) == set(plays)
                table.play(max(rng.choices(plays, k=3), key=len))
        for seed in range(3 if in_play else 1):
            table, _ = dense_table(game, overrides, seed, 2)
            solver = Solver(table, Goal(rules, 15, points_only=True), slots=256)
            assert solver.value(table) == brute_force(table, 15, lambda result: result.defender_total)


@pytest.mark.parametrize("option", ["follow", "pairs", "tractors", "bombs", "throws", "throw_compare"])
def test_the_kernel_leaves_a_value_that_it_has_never_heard_of_to_the_plain_search(option):
    rules = rules_for("shengji")
    order = order_for(rules, "H")
    stranger = type("Order", (), vars(order) | {"rules": type(rules)(**rules.values | {option: "new"})})
    assert (covers(order), covers(stranger)) == (True, False)
