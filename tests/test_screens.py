"""What the server draws for each screen. No script runs here, so what a tap does is left to the browser tests."""

import pytest
from streamlit.testing.v1 import AppTest

from replay.dashboard.settings import Settings
from replay.dashboard.widgets import Widgets
from replay.formats.typed.phrases import rules_text
from replay.record.step import Step
from replay.rules.declaration import GROUPS
from replay.rules.options import OPTIONS
from replay.rules.presets import GAMES, options_in_play, rules_for
from replay.viewer.messages import TriedPlay
from replay.wording.words import Words
from replay.workspace.calculator import FiguresForm
from replay.workspace.shelf import samples
from replay.workspace.visit import PAGES
from tests.support import ROOT, hand
from tests.tables import drawn_tables
from tests.workspace.visiting import saved, write


@pytest.fixture
def draw(monkeypatch, tmp_path):
    monkeypatch.setenv("KOUDI_SETTINGS", "{}")  # so that it is put back
    Settings(library=str(tmp_path)).publish()

    def drawn(**link):
        app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
        app.query_params.update(link)
        return app.run()

    return drawn


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("page", PAGES)
def test_a_page(draw, page, language):
    app = draw(page=page, lang=language)
    assert ([error.message for error in app.exception], app.session_state.workspace.visit.page) == ([], page)


@pytest.mark.parametrize("link", [sample.link for sample in samples()])
def test_a_samples_panels(draw, link):
    app = draw(hand=link, step="20")
    open = app.session_state.workspace.open
    # The engine's panel would start a search.
    for panel in [panel for panel in open.panels if panel != "review"]:
        open.turn_to_panel(panel)
        assert [error.message for error in app.run().exception] == [], panel


def page_text(app):
    return "".join(element.proto.body for element in app.run().get("html"))


def test_an_edited_sample_says_that_it_is_not_in_the_library_until_it_is_saved(draw):
    app = draw(hand=samples()[0].link, lang="en")
    workspace, warning = app.session_state.workspace, "not in the library yet"
    assert warning not in page_text(app)
    write(workspace, "a note")
    assert warning in page_text(app)
    workspace.editor.save()
    assert warning not in page_text(app)


def test_the_result_says_that_it_leaves_out_the_variation_on_the_table(draw):
    app = draw(lang="en")
    workspace, remark = app.session_state.workspace, "without the variation"
    saved(workspace, hand("sandayi", hands="SA C3 | S4 CA | S6 C4 | SK S3", buried="D3 D4 D6 D8"))
    assert remark not in page_text(app)
    workspace.variations.try_play(TriedPlay("", Step.play(1, 1), 1, ("SA",)), None)
    workspace.open.turn_to_panel("score")
    assert remark in page_text(app)


def test_what_a_tab_held_before_a_restart_fits_no_box_of_the_new_server(draw):
    before, after = ({box.key for box in draw(page="calculator").text_input} for _ in range(2))
    assert before
    assert before.isdisjoint(after)


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_page_with_every_group_open_has_a_line_for_each_rule_that_matters(draw, game):
    app = draw(page="house_rules", game=game, lang="en")
    for group in GROUPS:
        app.session_state[f"fold_{group}"] = True
    labels = [fold.label for fold in app.run().expander]
    assert [error.message for error in app.exception] == []
    for option in OPTIONS:
        name = f"**{Widgets().escaped(Words('en')(f'option.{option}'))}**"
        assert any(label.startswith(name) for label in labels) == (option in options_in_play(rules_for(game)))


@pytest.mark.parametrize(("game", "rules"), drawn_tables(GROUPS))
def test_the_pages_that_set_up_a_hand_under_drawn_rules(draw, game, rules):
    app = draw(page="house_rules", game=game, rules=rules_text(rules))
    workspace = app.session_state.workspace
    assert workspace.evening.form.rules.in_force == rules_for(game, rules)
    workspace.calculator.figures = FiguresForm("75", "60", "10", ["defenders"], placings="1 3")
    for page in ("house_rules", "calculator", "record"):
        for fold in (*GROUPS, "house_rules"):
            app.session_state[f"fold_{fold}"] = True
        workspace.visit.go_to(page)
        assert [error.message for error in app.run().exception] == [], page
