"""What the server draws for each screen. No script runs here, so what a tap does is left to the browser tests."""

import pytest
from streamlit.testing.v1 import AppTest

from replay.dashboard.settings import Settings
from replay.record.step import Step
from replay.viewer.messages import TriedPlay
from replay.workspace.shelf import samples
from replay.workspace.visit import PAGES
from tests.support import ROOT, hand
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
