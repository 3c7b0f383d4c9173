"""A table's rules in a link: `game`, and `rules` as a typed hand writes them. `rules.GAME` has another game's."""

from collections.abc import Mapping
from functools import partial

from replay.formats.typed.fields import read_rules
from replay.formats.typed.phrases import rules_text
from replay.record.hand import Overrides
from replay.rules.presets import GAMES, rules_for
from replay.workspace.evening import Evening
from replay.workspace.rule_form import RuleForm
from replay.workspace.table_form import TableForm
from replay.workspace.visit import Page, Visit

# Between choosing the rules and the first hand. The calculator keeps its own copy.
_PAGES: tuple[Page, ...] = ("house_rules", "home", "record")


def rule_fields(form: RuleForm) -> dict[str, str]:
    """For a link that is sent to others."""
    return {"game": form.game} | ({"rules": rules_text(form.working)} if form.working else {})


def rules_in_address(page: Page, evening: Evening) -> dict[str, str]:
    """So that a reload keeps the rules that no stored hand has yet."""
    form = evening.form
    is_unstored = bool(form.rules.working) and not evening.has_rules_of_latest_hand
    if page != "house_rules" and not (page in _PAGES and is_unstored):
        return {}
    others = [other for other in form.rules_by_game.values() if other.game != form.game and other.working]
    return rule_fields(form.rules) | {f"rules.{other.game}": rules_text(other.working) for other in others}


def take_linked_rules(visit: Visit, evening: Evening, query: Mapping[str, str]) -> None:
    """They apply to this tab's next hand. No stored hand or saved set is touched."""
    if query.get("page") not in _PAGES or "game" not in query:
        return
    with visit.notices.reporting():
        evening.follow()  # or the evening's own rules would come after these, and replace them
        form = evening.form
        undo = partial(_use, form, form.game, form.rules.working)
        game, overrides = query["game"], read_rules(query.get("rules", ""))
        rules_for(game, overrides)
        for other in GAMES:
            if text := query.get(f"rules.{other}"):
                form.rules_by_game[other] = RuleForm.of(other, read_rules(text))
        _use(form, game, overrides)
        visit.has_linked_rules = True
        if evening.departs_from_sheet:
            visit.notices.say(visit.words("house.linked"), "warning", undo=undo)


def _use(form: TableForm, game: str, overrides: Overrides) -> None:
    form.game = game
    form.rules.use(overrides)
