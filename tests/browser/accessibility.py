"""Checks a page with axe-core, which `npm ci` installs."""

import os

import pytest

from tests.support import ROOT

_AXE = ROOT / "node_modules/axe-core/axe.min.js"
_RUN = """async (selector) => {
  const { violations } = await axe.run(selector ?? document, { resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 160)}: ${node.failureSummary}`));
}"""


def serious_problems(page, within=None):
    """One line for each serious or critical finding. `within` is a locator, which may be inside a component."""
    if not _AXE.exists():
        give_up = pytest.fail if os.environ.get("KOUDI_REQUIRE_BROWSER") else pytest.skip
        give_up("axe-core is not installed; run npm ci")
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {_AXE.read_text('utf-8')} }}")
    # Colours are measured as they stand, so nothing may be fading in.
    page.evaluate("""() => Promise.allSettled(document.getAnimations()
      .filter((animation) => animation.effect.getComputedTiming().endTime < Infinity)
      .map((animation) => animation.finished))""")
    return page.evaluate(_RUN, within.element_handle() if within else None)
