"""The rules that a visitor has saved under names."""

from functools import partial

from replay.library.house_rules import HouseRules, SavedRules, add_rules, delete_rules, save_rules, saved_rules
from replay.problems import refusal
from replay.rules.presets import rules_for
from replay.workspace.rule_form import RuleForm
from replay.workspace.visit import Visit


class RuleBook:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._files = visit.library.files
        self._last_used: str | None = None
        self._last_saved: str | None = None
        self.typed_name = ""

    def saved(self) -> SavedRules:
        return saved_rules(self._files).with_examples()

    def deletable(self, form: RuleForm) -> HouseRules | None:
        """The rules in force, if they are the visitor's own saved ones."""
        return saved_rules(self._files).for_game(form.game).get(self.name_in_force(form) or "")

    def name_in_force(self, form: RuleForm) -> str | None:
        """The name of the saved rules that the form now has, if any."""
        saved = self.saved().for_game(form.game)
        names = [name for name, house in saved.items() if house.in_force == form.in_force]
        return self._last_used if self._last_used in names else next(iter(names), None)

    def use(self, form: RuleForm, name: str | None) -> None:
        """None goes back to the game's preset."""
        house = self.saved().for_game(form.game).get(name or "")
        unsaved = None if self.name_in_force(form) else form.working
        form.use(house.rules if house else {})
        if unsaved:
            self._visit.notices.say(self._visit.words("house.replaced"), undo=partial(form.use, unsaved))
        self._last_used = name
        self.typed_name = house.name if house else ""

    def save(self, form: RuleForm) -> None:
        visit, name = self._visit, self.typed_name.strip()
        if visit.notices.blocks and self.name_in_force(form) == name == self._last_saved:
            return  # a second press leaves what the first one said
        with visit.notices.action():
            if not name:
                raise refusal("fill_in", text=visit.words("house.name"))
            rules_for(form.game, form.overrides)
            displaced = save_rules(self._files, HouseRules(name=name, game=form.game, rules=form.overrides))
            self._last_used = self._last_saved = name
            visit.notices.say(
                visit.words("house.saved" if self._files.store.place else "house.saved_for_now", name=name)
            )
            if displaced:
                visit.notices.say(visit.words("rule_book.displaced", name=name, text=displaced), "warning")

    def delete(self, house: HouseRules) -> None:
        visit = self._visit
        with visit.notices.action():
            delete_rules(self._files, house.name, house.game)
            visit.notices.say(visit.words("rule_book.deleted", name=house.name), undo=partial(self._put_back, house))

    def _put_back(self, house: HouseRules) -> None:
        add_rules(self._files, house)
