"""Chooses a table's house rules. The widgets are built from the options' own definitions."""

from typing import Any

import streamlit as st

from replay.dashboard import forms, ui
from replay.dashboard.desk import Desk
from replay.formats.loose import option_value
from replay.problems import RecordError
from replay.rules.options import Rules
from replay.rules.presets import OPTIONS, option_schemas, options_in_play, rules_for
from replay.wording.rules import rule_text, value_text


def overrides_for(desk: Desk, game: str) -> dict[str, Any]:
    """Where the form differs from the game's preset."""
    preset = rules_for(game)
    chosen = {
        option: option_value(option, desk.form[name])
        for option in OPTIONS
        if (name := f"rule_{game}_{option}") in desk.form
    }
    return {
        option: value
        for option, value in chosen.items()
        if (tuple(value) if isinstance(value, list) else value) != getattr(preset, option)
    }


def set_overrides(desk: Desk, game: str, overrides: dict[str, Any]) -> None:
    rules = rules_for(game, overrides)
    desk.form |= {f"rule_{game}_{option}": _as_shown(getattr(rules, option)) for option in OPTIONS}


def _as_shown(value: Any) -> Any:
    return " ".join(map(str, value)) if isinstance(value, tuple) else value


def rules_or_report(desk: Desk, game: str) -> Rules | None:
    try:
        return rules_for(game, overrides_for(desk, game))
    except RecordError as error:
        ui.problems(error.problems, desk.words)
        return None


def options_to_offer(desk: Desk, game: str) -> list[str]:
    overrides = overrides_for(desk, game)
    try:
        in_play = options_in_play(rules_for(game, overrides))
    except RecordError:
        return list(OPTIONS)
    return [option for option in OPTIONS if option in in_play or option in overrides]


def option_input(desk: Desk, game: str, option: str) -> None:
    words, schema = desk.words, option_schemas()[option]
    label = words(f"option.{option}")
    binding = forms.bound(desk, f"rule_{game}_{option}", _as_shown(getattr(rules_for(game), option)))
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


def house_rules(desk: Desk, game: str) -> Rules | None:
    """A folded editor. Returns the rules in force, or None after showing why they cannot work."""
    words = desk.words
    fold = st.expander(words("form.house_rules"), key="house_rules_fold", on_change="rerun")
    if fold.open:
        with fold:
            for option in options_to_offer(desk, game):
                option_input(desk, game, option)
    rules = rules_or_report(desk, game)
    if rules and (overrides := overrides_for(desk, game)):
        ui.text("\n".join(rule_text(option, getattr(rules, option), words) for option in overrides), "quiet")
    return rules
