"""A table's rules in a link: `game`, and `rules` as a typed hand writes them."""

from collections.abc import Mapping
from functools import partial

from replay.formats.typed.fields import read_rules
from replay.formats.typed.phrases import rules_text
from replay.record.hand import Overrides
from replay.rules.presets import rules_for
from replay.workspace.evening import Evening
from replay.workspace.rule_form import RuleForm
from replay.workspace.table_form import TableForm
from replay.workspace.visit import Visit


def rule_fields(form: RuleForm) -> dict[str, str]:
    """None while the rules cannot work."""
    if form.problems:
        return {}
    return {"game": form.game} | ({"rules": rules_text(form.overrides)} if form.overrides else {})


def take_linked_rules(visit: Visit, evening: Evening, query: Mapping[str, str]) -> None:
    """They apply to this tab's next hand. No stored hand or saved set is touched."""
    if query.get("page") != "house_rules" or "game" not in query:
        return
    with visit.notices.reporting():
        evening.follow()  # or the evening's own rules would come after these, and replace them
        game, overrides = query["game"], read_rules(query.get("rules", ""))
        linked = rules_for(game, overrides)
        form = evening.form
        before = form.rules
        if (before.game, before.in_force) == (game, linked):
            return
        undo = partial(_use, form, before.game, before.overrides) if evening.hand_ids() else None
        _use(form, game, overrides)
        if undo:
            visit.notices.say(visit.words("house.linked"), "warning", undo=undo)


def _use(form: TableForm, game: str, overrides: Overrides) -> None:
    form.game = game
    form.rules.use(overrides)
