"""Every screen is drawn without an error. No script runs here, so this says nothing of what a screen does."""

import pytest
from streamlit.testing.v1 import AppTest

from replay.dashboard.settings import Settings
from replay.workspace.shelf import samples
from replay.workspace.visit import PAGES
from tests.support import ROOT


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
