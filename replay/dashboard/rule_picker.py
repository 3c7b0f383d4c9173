"""Chooses a table's house rules. The widgets are built from the options' own definitions."""

from typing import Any

import streamlit as st

from replay.dashboard import forms, ui
from replay.dashboard.desk import Desk
from replay.formats.json.loose import option_value
from replay.library.house_rules import HouseRules, saved_house_rules
from replay.problems import RecordError
from replay.rules.options import Rules
from replay.rules.presets import OPTIONS, option_schemas, options_in_play, rules_for
from replay.wording.rules import rule_text, value_text

# A scope keeps the rules chosen for new hands apart from those of a hand being edited.
NEXT_HAND = "rule"


def overrides_for(desk: Desk, game: str, scope: str = NEXT_HAND) -> dict[str, Any]:
    """Where the form differs from the game's preset."""
    preset = rules_for(game)
    chosen = {
        option: option_value(option, desk.form[name])
        for option in OPTIONS
        if (name := f"{scope}_{game}_{option}") in desk.form
    }
    return {
        option: value
        for option, value in chosen.items()
        if (tuple(value) if isinstance(value, list) else value) != getattr(preset, option)
    }


def set_overrides(desk: Desk, game: str, overrides: dict[str, Any], scope: str = NEXT_HAND) -> None:
    rules = rules_for(game, overrides)
    desk.form |= {f"{scope}_{game}_{option}": _as_shown(getattr(rules, option)) for option in OPTIONS}


def _as_shown(value: Any) -> Any:
    return " ".join(map(str, value)) if isinstance(value, tuple) else value


def rules_or_report(desk: Desk, game: str, scope: str = NEXT_HAND) -> Rules | None:
    try:
        return rules_for(game, overrides_for(desk, game, scope))
    except RecordError as error:
        ui.problems(error.problems, desk.words)
        return None


def options_to_offer(desk: Desk, game: str, scope: str = NEXT_HAND) -> list[str]:
    overrides = overrides_for(desk, game, scope)
    try:
        in_play = options_in_play(rules_for(game, overrides))
    except RecordError:
        return list(OPTIONS)
    return [option for option in OPTIONS if option in in_play or option in overrides]


def option_input(desk: Desk, game: str, option: str, scope: str = NEXT_HAND) -> None:
    words, schema = desk.words, option_schemas()[option]
    label = words(f"option.{option}")
    binding = forms.bound(desk, f"{scope}_{game}_{option}", _as_shown(getattr(rules_for(game), option)))
    if "enum" in schema:
        st.selectbox(
            label,
            schema["enum"],
            format_func=lambda value: value_text(option, value, words),
            filter_mode=None,
            **binding,
        )
    elif schema["type"] == "boolean":
        st.toggle(label, **binding)
    elif schema["type"] == "integer":
        st.number_input(
            label, schema["minimum"], schema["maximum"], step=5 if schema["maximum"] > 100 else 1, **binding
        )
    else:
        st.text_input(label, **binding)


def saved_rules(desk: Desk) -> dict[str, HouseRules]:
    if desk.library is None:
        return dict(desk.form.get("visitors_rules", {}))
    return saved_house_rules(desk.library)[0]


def saved_rules_picker(desk: Desk, game: str, scope: str = NEXT_HAND) -> None:
    saved = {name: house for name, house in saved_rules(desk).items() if house.game == game}
    key = f"saved_{scope}_{game}"

    def use() -> None:
        if name := st.session_state[key]:
            set_overrides(desk, game, saved[name].rules, scope)
            desk.form["house_name"] = name

    if desk.library:
        ui.problems(saved_house_rules(desk.library)[1], desk.words)
    if saved:
        label = desk.words("house.use")
        st.selectbox(
            label,
            list(saved),
            None,
            key=key,
            on_change=use,
            placeholder=label,
            label_visibility="collapsed",
            filter_mode=None,
        )


def house_rules(desk: Desk, game: str) -> Rules | None:
    """A folded editor. Returns the rules in force, or None after showing why they cannot work."""
    words = desk.words
    saved_rules_picker(desk, game)
    fold = st.expander(words("form.house_rules"), key="house_rules_fold", on_change="rerun")
    if fold.open:
        with fold:
            for option in options_to_offer(desk, game):
                option_input(desk, game, option)
    rules = rules_or_report(desk, game)
    if rules and (overrides := overrides_for(desk, game)):
        ui.text("\n".join(rule_text(option, getattr(rules, option), words) for option in overrides), "quiet")
    return rules
