"""House rules in the shared form, and saved under names."""

import pytest

from replay.referee.claims import judge_claims
from replay.rules.presets import rules_for
from replay.rules.questions import answers_to, questions_for
from replay.rules.scoring import LastTrick, kitty_multiplier
from replay.workspace.calculator import FiguresForm
from replay.workspace.dispute_forms import ClaimForm
from replay.workspace.rule_form import RuleForm
from replay.workspace.visit import Visitor
from tests.workspace.visiting import errors, fill_in, go_to, look_at, new_tab, reloaded, said, score, stored


def form_of(tab):
    return go_to(tab, "house_rules").evening.form.rules


def save(tab, name, **values):
    form_of(tab).values.update(values)
    tab.rule_book.typed_name = name
    tab.rule_book.save(form_of(tab))


def saved_sets(tab):
    return {name: house.rules for name, house in tab.rule_book.saved().for_game("sandayi").items()}


def test_saving_under_a_name_in_use_keeps_the_other_set(tab, other_tab):
    save(tab, "teahouse", exactly_on_line="banker")
    save(other_tab, "teahouse", banker_digs=False)
    other_tab.rule_book.save(other_tab.evening.form.rules)
    assert saved_sets(tab) == {"teahouse": {"banker_digs": False}, "teahouse (2)": {"exactly_on_line": "banker"}}
    assert "teahouse (2)" in said(other_tab)


def test_saving_the_same_set_twice_makes_one(tab):
    for _ in range(2):
        save(tab, "teahouse", exactly_on_line="banker")
    assert list(saved_sets(tab)) == ["teahouse"]


def test_the_picker_names_only_rules_that_are_in_force(tab, other_tab):
    save(tab, "teahouse", exactly_on_line="banker")
    form = form_of(tab)
    assert tab.rule_book.name_in_force(form) == "teahouse"
    form.values["banker_digs"] = False
    assert tab.rule_book.name_in_force(form) is None
    tab.rule_book.use(form, "teahouse")
    assert form.overrides == {"exactly_on_line": "banker"}
    save(other_tab, "teahouse", banker_digs=False)
    assert tab.rule_book.name_in_force(form) == "teahouse (2)"


def test_rules_that_cannot_work_are_refused_and_the_figures_stay(tab):
    form_of(tab).values["kitty"] = 5
    score(tab, 65)
    assert errors(tab)
    assert tab.evening.hand_ids() == []
    assert "kitty" in form_of(tab).options_to_offer()
    form_of(tab).values["kitty"] = 4
    tab.calculator.next_hand(tab.calculator.hand_id)
    assert stored(tab, tab.evening.hand_ids()[0]).figures.defender_points == 65


def test_rules_that_cannot_work_are_not_saved(tab):
    save(tab, "teahouse", kitty=5)
    assert errors(tab)
    assert saved_sets(tab) == {}


def test_the_evenings_rules_survive_a_reload(tab):
    form_of(tab).values["exactly_on_line"] = "banker"
    score(tab, 75)
    assert form_of(reloaded(tab)).overrides == {"exactly_on_line": "banker"}


def test_deleted_rules_can_be_put_back(tab):
    save(tab, "teahouse", exactly_on_line="banker")
    tab.rule_book.delete(tab.rule_book.saved().for_game("sandayi")["teahouse"])
    assert saved_sets(tab) == {}
    tab.notices.undo()
    assert saved_sets(tab) == {"teahouse": {"exactly_on_line": "banker"}}


def shengji_form(tab, **overrides):
    go_to(tab, "house_rules").evening.form.game = "shengji"
    form_of(tab).use(overrides)
    return form_of(tab)


def test_a_link_carries_the_rules_to_another_browser_and_over_a_reload(tab, store):
    rules = {"must_play": ["5", "10", "K"], "levels": "table", "level_table": [[0, 2], [80, 1]], "hook": "to_two"}
    shengji_form(tab, **rules)
    for other in (new_tab(store, Visitor(), tab.link()), reloaded(tab)):
        assert (other.evening.form.game, form_of(other).overrides) == ("shengji", rules)


def test_a_link_that_changes_an_evenings_rules_says_so_and_can_be_undone(tab, store):
    form_of(tab).values["throw_fine"] = 10
    score(tab, 65)
    linked = new_tab(store, tab.visit.visitor, {"page": "house_rules", "game": "sandayi", "rules": "throw_fine=20"})
    assert (linked.evening.form.rules.overrides, "differ" in said(linked)) == ({"throw_fine": 20}, True)
    linked.notices.undo()
    assert form_of(linked).overrides == {"throw_fine": 10}


@pytest.mark.parametrize("link", [{"game": "bridge"}, {"game": "shengji", "rules": "hook=maybe"}])
def test_a_damaged_link_changes_nothing(store, link):
    linked = new_tab(store, Visitor(), {"page": "house_rules"} | link)
    assert errors(linked)
    assert (linked.evening.form.game, linked.evening.form.rules.overrides) == ("sandayi", {})


def test_a_level_table_starts_from_a_usual_one_and_outlasts_being_switched_off(tab):
    form = shengji_form(tab)
    form.choose("levels", "table")
    assert form.in_force.level_table[0] == (0, 3)
    form.choose("level_table", "0:4 80:1")
    form.choose("levels", "one_step")
    assert form.overrides == {"levels": "one_step"}
    form.choose("levels", "table")
    assert form.in_force.level_table == ((0, 4), (80, 1))


@pytest.mark.parametrize(("game", "usual"), [("sandayi", 40), ("shuangkou", 20), ("shengji", 40), ("sandaha", 20)])
def test_what_a_pair_digs_is_answered_in_points(game, usual):
    form, question = RuleForm.of(game), questions_for(game, rules_for(game))[0]
    for points in (10, 60 - usual, usual):
        form.take(question.option, answers_to(question, game, form.in_force)[points])
        assert kitty_multiplier(form.in_force, LastTrick("defenders", 1, 2)) * 10 == points
    assert form.overrides == {}


def test_the_example_can_be_used_but_not_deleted(tab):
    form = shengji_form(tab)
    tab.rule_book.use(form, "40分")
    assert (form.in_force.line, tab.rule_book.name_in_force(form), tab.rule_book.deletable(form)) == (40, "40分", None)


def test_an_evening_under_house_rules_on_levels(tab):
    shengji_form(tab, must_play=["5", "10", "K"], hook="to_two")
    form = go_to(tab, "calculator").evening.form
    form.banker, form.level, form.defenders_level = 1, "J", "4"
    tab.calculator.figures = FiguresForm("", "160", "0", ["defenders"], with_jack=True)
    tab.calculator.next_hand(tab.calculator.hand_id)
    assert (form.levels, form.banker, form.level) == (("2", "5"), 2, "5")
    tab.calculator.figures = FiguresForm("", "200", "0", ["banker"])
    tab.calculator.next_hand(tab.calculator.hand_id)
    rows = reloaded(tab).evening.rows()
    assert ([row.flags for row in rows], rows[-1].after.levels) == ([(), ()], ("5", "5"))

    look_at(tab, tab.evening.hand_ids()[1])
    fill_in(tab, ClaimForm(), "dispute", seat=1, about="next_level", next_level="5")
    for judgement in (tab.open.judgement, tab.sharing.shared().judgement):
        assert [check.status for check in judge_claims(judgement)] == ["right"]


def test_a_reload_keeps_the_rules_despite_a_typo_another_game_or_another_page(tab):
    form = shengji_form(tab, hook="to_two")
    form.choose("must_play", "5 5")
    assert form_of(reloaded(tab)).overrides == {"hook": "to_two"}
    assert form_of(reloaded(go_to(tab, "record"))).overrides == {"hook": "to_two"}
    go_to(tab, "house_rules").evening.form.game = "shuangkou"
    assert reloaded(tab).evening.form.rules_by_game["shengji"].overrides == {"hook": "to_two"}


def test_unsaved_rules_that_a_saved_set_replaced_can_be_put_back(tab):
    form = shengji_form(tab, hook="to_two")
    tab.rule_book.use(form, "40分")
    tab.notices.undo()
    assert form.overrides == {"hook": "to_two"}


def second_hand_of_an_evening(tab):
    """Seats 1 and 3 have lost the bank at 4, and now take it back with two levels."""
    shengji_form(tab, must_play=["5", "10", "K"])
    form = go_to(tab, "calculator").evening.form
    form.banker, form.level, form.defenders_level = 1, "4", "9"
    tab.calculator.figures = FiguresForm("", "80", "0", ["banker"])
    tab.calculator.next_hand(tab.calculator.hand_id)
    tab.calculator.figures = FiguresForm("", "160", "0", ["banker"])
    return form


def test_a_hand_that_is_disputed_before_it_joins_the_sheet_has_the_sheets_levels(tab):
    second_hand_of_an_evening(tab)
    tab.calculator.open_verdict(tab.calculator.hand_id)
    tab.refresh()
    fill_in(tab, ClaimForm(), "dispute", seat=1, about="next_level", next_level="5")
    for judgement in (tab.open.judgement, reloaded(tab).open.judgement, tab.sharing.shared().judgement):
        assert [check.status for check in judge_claims(judgement)] == ["right"]


def test_the_calculator_warns_of_a_level_or_rules_that_do_not_follow_from_the_sheet(tab):
    def warnings():
        return tab.calculator.warnings(tab.calculator.judgement(tab.calculator.calculation()), tab.words)

    form = second_hand_of_an_evening(tab)
    assert warnings() == []
    form.level = "Q"
    form.rules.choose("hook", "to_two")
    level, rules = warnings()
    assert ("was at 9" in level, "other rules" in rules) == (True, True)
