"""`koudi score`: the quick calculator."""

from typing import Annotated, Any

import typer

from replay.cli import common, terminal
from replay.formats import calculator_input
from replay.formats.json.records import hand_from
from replay.formats.spelling import read_game
from replay.formats.typed.names import Names
from replay.referee.calculator import Case, calculate
from replay.wording.calculator import calculation_blocks
from replay.wording.rules import namesake_blocks
from replay.wording.verdict_json import summary
from replay.wording.words import Words


def score(
    game: common.GameArgument,
    points: Annotated[str, typer.Option(help="The defenders' points from tricks.")],
    last: Annotated[str, typer.Option(help="Who won the last trick: banker or defenders.")],
    kitty: Annotated[str, typer.Option(help="The kitty's points, or its cards.")],
    bid: Annotated[str, typer.Option(help="The bid, in games that have one.")] = "",
    won_with: Annotated[
        str, typer.Option("--with", help="single, pair, tractor2, bomb4, throw3 and so on.")
    ] = "single",
    with_trump: Annotated[bool, typer.Option("--trump/--not-trump", help="Whether that play was all trump.")] = True,
    placings: Annotated[str, typer.Option(help="Seats in the order that they went out, as in 1,3.")] = "",
    banker: Annotated[int, typer.Option(min=1, max=4, help="The banker's seat.")] = 1,
    level: Annotated[str, typer.Option(help="The level of the banker's side, for rules such as 必打.")] = "",
    defenders_level: Annotated[str, typer.Option(help="The defenders' level.")] = "",
    jack: Annotated[
        bool | None, typer.Option("--jack/--no-jack", help="Whether the last trick was won with a J, for 勾到底.")
    ] = None,
    as_json: common.JsonOption = False,
    rule: common.RuleOption = None,
    house: common.HouseOption = None,
    library: common.LibraryOption = None,
    language: common.LanguageOption = None,
) -> None:
    """Score a hand from its totals. Any figure may be a range (60-75) or versions (10/15)."""
    words = common.words_for(language)
    with common.reporting_errors(words):
        game = read_game(game) or game
        record = {"game": game, "banker": banker, "rules": common.overrides_from(rule, house, library).for_game(game)}
        told = {"level": level or None, "defenders_level": defenders_level or None, "won_with_jack": jack}
        hand = hand_from(record | {name: value for name, value in told.items() if value is not None})
        facts: dict[str, list[Any]] = {
            "bid": calculator_input.versions(bid, calculator_input.point_values),
            "defender_points": calculator_input.versions(points, calculator_input.point_values),
            "kitty_points": calculator_input.versions(kitty, calculator_input.point_values),
            "last_trick": calculator_input.versions(last, calculator_input.sides),
            "won_with": [
                shape.changed(trump=with_trump)
                for shape in calculator_input.versions(won_with, calculator_input.shapes)
            ],
            "finish_order": calculator_input.versions(
                placings, lambda text: calculator_input.placings(text, Names(None))
            ),
        }
        calculation = calculate(hand, facts)
    if as_json:
        answer = {"same_winner": not calculation.to_establish, "to_establish": calculation.to_establish}
        print(terminal.json_line(answer | {"cases": [_case(case, words) for case in calculation.cases]}))
    else:
        terminal.show([*calculation_blocks(calculation, words), *namesake_blocks(game, words)])
    if all(case.judgement.violations for case in calculation.cases):
        raise typer.Exit(common.FAULT_FOUND)


def _case(case: Case, words: Words) -> dict[str, Any]:
    found = summary(case.judgement, (), words)
    answer: dict[str, Any] = {name: found[name] for name in ("score", "violations", "levels_after") if name in found}
    return {"facts": case.judgement.hand.as_data(), **answer}
