"""Every option in plain words, with a small example, and rules saved under a name."""

import streamlit as st

from replay.dashboard import forms, rule_picker, saving, ui
from replay.dashboard.desk import Desk
from replay.library.house_rules import HouseRules, delete_house_rules, save_house_rules
from replay.record.parts import LONGEST_NAME
from replay.rules.presets import OPTIONS, example_cards, rules_for, source_of
from replay.wording.blocks import Block
from replay.wording.rules import fixed_rulings


def show(desk: Desk) -> None:
    words = desk.words
    game = forms.game(desk)
    ui.text(words(f"about.{game}"), "quiet")
    rule_picker.saved_rules_picker(desk, game)
    rules = rule_picker.rules_or_report(desk, game)
    _keep(desk, game, workable=rules is not None)
    in_force = rules or rules_for(game)
    offered = rule_picker.options_to_offer(desk, game)
    # The disputed ones first; options that others make idle come last.
    ordered = sorted(
        OPTIONS, key=lambda option: (option not in offered, source_of(game, rules_for(game), option) != "ruling")
    )
    for start in range(0, len(ordered), 3):
        for column, option in zip(st.columns(3), ordered[start : start + 3], strict=False):
            with column.container(border=True, height="stretch"):
                rule_picker.option_input(desk, game, option)
                source = words("violation.source", source=source_of(game, in_force, option))
                example = [
                    Block("cards", cards=tuple(example_cards()[option])),
                    Block("plain", words(f"example.{option}")),
                ]
                ui.blocks([*example, Block("quiet", f"{source} ({option})")], words)
    ui.blocks(
        [
            Block("heading", words("heading.rulings")),
            *(Block("plain", text) for text in fixed_rulings(in_force, words)),
        ],
        words,
    )


def _keep(desk: Desk, game: str, workable: bool) -> None:
    words, library = desk.words, desk.library

    def save() -> None:
        name = desk.form["house_name"].strip()
        house = HouseRules(name=name, game=game, rules=rule_picker.overrides_for(desk, game))
        with saving.reporting(desk):
            if library:
                save_house_rules(library, house)
            else:
                desk.form.setdefault("visitors_rules", {})[name] = house
            desk.confirm(words("house.saved" if library else "house.saved_for_now", name=name))

    def delete() -> None:
        desk.form.get("visitors_rules", {}).pop(name, None)
        if library:
            with saving.reporting(desk):
                delete_house_rules(library, name)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = forms.text(desk, "house_name", words("house.name"), max_chars=LONGEST_NAME)
        st.button(
            words("house.save"),
            type="primary",
            disabled=not workable,
            on_click=lambda: (
                save()
                if desk.form["house_name"].strip()
                else desk.notices.append(Block("warning", words("house.name")))
            ),
        )
        st.button(words("house.reset"), on_click=rule_picker.set_overrides, args=(desk, game, {}))
        if name in rule_picker.saved_rules(desk):
            st.button(words("form.delete"), on_click=delete)
