"""House rules in the shared form, and saved under names."""

from tests.workspace.visiting import errors, go_to, reloaded, said, score, stored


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
