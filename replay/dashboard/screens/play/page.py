"""A game against the engine, or the offer of one."""

import streamlit as st

from replay.dashboard.parts.strength import strength_picker
from replay.practice.course import Course
from replay.practice.game import Game
from replay.practice.game_view import about_the_deal, closing_blocks, departure_of
from replay.rules.presets import GAMES
from replay.screens import inputs, ui
from replay.screens.components import game_table, ticker
from replay.workspace import after_a_game
from replay.workspace.playing import MOST_GAMES_KEPT
from replay.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    playing = workspace.playing
    is_ready = playing.follow()
    game = playing.game
    if game is None:
        _offer(workspace)
        return
    course, words = Course(game.start, game.moves), playing.words_for(game)
    with ui.slot("fitted"):
        if made_up := about_the_deal(game, words):
            ui.text(made_up, "quiet")
    game_table.show(playing.view(game, course), playing.hear)
    with ui.slot("after_the_game"):
        if not is_ready:
            ui.text(words("play.compiling"), "warning")
            ticker.show()
        elif course.due is None:
            ui.blocks(closing_blocks(game, course, words), words)
            _next_steps(workspace, game, course)
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        inputs.button(words("play.others"), playing.show, None, key="other_games", type="tertiary")
        if course.due:
            inputs.button(words("play.give_up"), playing.give_up, game, key=f"give_up_{game.id}", type="tertiary")


def _next_steps(workspace: Workspace, game: Game, course: Course) -> None:
    playing, words = workspace.playing, workspace.words
    departure = departure_of(game, course)
    with st.container(horizontal=True, gap="small"):
        if not course.contract.void:
            inputs.button(words("play.review"), after_a_game.review, workspace, game, key="review", type="primary")
        if game.origin and departure:
            inputs.button(words("play.keep"), after_a_game.keep_as_variation, workspace, game, key="keep")
        inputs.button(words("play.again"), playing.again, playing.next_id, game, key=f"again_{game.id}")
        if game.origin is None:
            inputs.button(words("play.deal_again"), playing.deal, playing.next_id, game, key=f"deal_{game.id}")
    if game.origin and not departure:
        ui.text(words("play.no_variation"), "quiet")


def _offer(workspace: Workspace) -> None:
    playing, words = workspace.playing, workspace.words
    with ui.slot("missing"):
        if playing.game_id:
            ui.text(words("play.missing", count=MOST_GAMES_KEPT), "warning")
    chosen = inputs.attribute(playing, "chosen_game")
    inputs.pills(chosen, words("play.game"), GAMES, lambda game: words(f"game.{game}"), required=True, wrap=True)
    strength_picker(workspace)
    with ui.slot("house_rules"):
        if playing.house_rules:
            ui.text(words("play.house_rules"), "quiet")
    inputs.button(words("play.deal"), playing.deal, playing.next_id, key="deal", type="primary", width="stretch")
    if games := playing.games():
        ui.text(words("play.earlier"), "heading")
    for game in games:
        title = words("play.finished" if game.is_over else "play.go_on")
        inputs.tile(title, playing.summary(game), playing.show, game.id, key=f"game_{game.id}")
