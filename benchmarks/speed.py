"""python -m benchmarks.speed: `koudi check --json` on one core, beside python-chess reading PGN. It needs Linux."""

import io
import os
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import chess
import chess.pgn

import replay
from replay.analysis.dealing import generated_hand

PLAYS, CHESS_GAMES, ROUNDS = 150_000, 400, 9
_HOUSE_RULES = {"kitty_multiplier_cap": 8, "protect_tractors": True, "throw_fine": 10}
TABLES: dict[str, tuple[str, dict[str, object]]] = {
    "sandayi": ("sandayi", {}),
    "shuangkou": ("shuangkou", {}),
    "sandayi with house rules": ("sandayi", _HOUSE_RULES | {"all_pass": "dealer_banks"}),
    "shuangkou with house rules": ("shuangkou", _HOUSE_RULES | {"hook": "to_two", "must_play": ["5", "10", "K"]}),
}


class Archive(NamedTuple):
    """`first` has only the first hand of `whole`, and `plays` counts the others."""

    first: Path
    whole: Path
    plays: int


def chess_archive() -> tuple[str, int]:
    rng, games, moves = Random(0), [], 0
    for _ in range(CHESS_GAMES):
        board = chess.Board()
        while len(board.move_stack) < 80 and not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
        games.append(str(chess.pgn.Game.from_board(board)))
        moves += len(board.move_stack)
    return "\n\n".join(games), moves


def seconds_for_chess(text: str) -> float:
    start, file = time.process_time(), io.StringIO(text)
    while game := chess.pgn.read_game(file):
        assert not game.errors
    return time.process_time() - start


def written(game: str, rules: dict[str, object], folder: Path) -> Archive:
    """Every hand is different, so no cache has seen it."""
    hands, plays = [generated_hand(game, 0, rules)], 0
    while plays < PLAYS:
        hands.append(generated_hand(game, len(hands), rules))
        plays += sum(len(trick) for trick in hands[-1].tricks if isinstance(trick, tuple))
    folder.mkdir()
    archive = Archive(folder / "first.jsonl", folder / "whole.jsonl", plays)
    replay.dump(hands[0], archive.first)
    replay.dump(hands, archive.whole)
    return archive


def seconds_for_command(path: Path) -> float:
    """Of the processor's time, from start to exit, with the output written to a file."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with path.with_suffix(".out").open("wb") as out:
        command = [sys.executable, "-m", "replay", "check", "--json", str(path)]
        subprocess.run(command, stdout=out, stderr=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    text, moves = chess_archive()
    chess_rates = []
    with TemporaryDirectory() as folder:
        for name, (game, rules) in TABLES.items():
            archive = written(game, rules, Path(folder, name))
            rates, ratios = [], []
            for _ in range(ROUNDS):
                chess_rates.append(moves / seconds_for_chess(text))
                rates.append(archive.plays / (seconds_for_command(archive.whole) - seconds_for_command(archive.first)))
                ratios.append(rates[-1] / chess_rates[-1])
            against = f"{statistics.median(ratios):.2f}× python-chess ({min(ratios):.2f} to {max(ratios):.2f})"
            print(f"{name}: {statistics.median(rates):,.0f} plays a second, {against}")
    print(f"python-chess: {statistics.median(chess_rates):,.0f} moves a second")


if __name__ == "__main__":
    main()
