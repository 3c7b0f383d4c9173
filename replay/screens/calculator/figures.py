"""A hand's totals, by taps and digits."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from replay.rules.options import SIDES
from replay.rules.seats import SEATS
from replay.screens import inputs, ui
from replay.screens.front_end import Field
from replay.screens.parts import placings, table_form
from replay.wording import verdict
from replay.wording.words import Words
from replay.workspace.calculator import Calculator, shapes_for
from replay.workspace.workspace import Workspace

Choice = TypeVar("Choice")


def show(workspace: Workspace, words: Words) -> None:
    form, calculator = workspace.evening.form, workspace.calculator
    rules, figures = form.rules.for_layout, calculator.figures
    table_form.banker(form, words, SEATS[0])
    typed = ["bid"] if rules.auction == "bids" else []
    with ui.box(horizontal=True, gap="small", key="figures"):
        for name in (*typed, "defender_points", "kitty_points"):
            figure, label = inputs.attribute(figures, name, "figure"), words(f"fact.{name}")
            # A telephone's keyboard has only digits.
            inputs.text(figure, label, keyboard="default" if calculator.takes_versions else "phone", live=True)
    _choose(calculator, "last_trick", words("fact.last_trick"), SIDES, lambda side: words(f"side.{side}"))
    with ui.slot("last_play"):
        if figures.last_trick:
            shape_text = partial(verdict.shape_text, words=words)
            _choose(calculator, "won_with", words("calculator.won_with"), shapes_for(rules), shape_text)
            if rules.dig == "points_if_trump":
                inputs.toggle(inputs.attribute(figures, "not_trump"), words("calculator.not_trump"))
            if figures.offers_jack(rules, form.chosen_level):
                inputs.toggle(inputs.attribute(figures, "with_jack"), words("calculator.with_jack"))
    with ui.slot("placings"):
        if rules.finish != "none":
            _placings(calculator, words)
    inputs.toggle(Field("versions", calculator.takes_versions, calculator.take_versions), words("calculator.versions"))
    with ui.slot("versions"):
        if calculator.takes_versions:
            ui.text(words("calculator.hint"), "quiet")


def _choose(
    calculator: Calculator, name: str, label: str, choices: Sequence[Choice], show: Callable[[Choice], str]
) -> None:
    several = inputs.attribute(calculator.figures, name)
    if calculator.takes_versions:
        inputs.several_pills(several, label, choices, show, wrap=False)
        return

    def store(chosen: Choice | None) -> None:
        several.store([] if chosen is None else [chosen])

    inputs.pills(Field(f"one_{name}", next(iter(several.value), None), store), label, choices, show, wrap=False)


def _placings(calculator: Calculator, words: Words) -> None:
    figures = calculator.figures
    if calculator.takes_versions or figures.tapped_placings is None:
        example = words("calculator.placings_example")
        inputs.text(inputs.attribute(figures, "placings"), words("fact.finish_order"), placeholder=example)
    else:
        placings.show(figures, words)
