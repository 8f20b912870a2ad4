"""`shoutan solve` against books' answers and statuses, and the time that a puzzle's reply takes."""

import hashlib
import json
import random
import subprocess
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

import click
import numpy as np
import psutil

from benchmarks.common import EXISTING, SHOUTAN, sgf_files
from board.puzzles.bank import bank
from board.puzzles.play import Verdict, respond, solution
from board.records.record import Record
from board.rules import Setup
from board.values import Color, Point
from tools.games import rows

_CORNER = 9  # a problem of the usual corner kind lies within so many lines of two edges


@click.group(help=__doc__)
def main():
    pass


def _record(problem):
    black, white = (tuple(map(Point.parse, problem[key])) for key in ("black", "white"))
    return Record(Setup(problem["size"], black=black, white=white, first=Color.parse(problem.get("to_play", "B"))))


def _solve(problems, options):
    """Each problem's answer, with the seconds since the last one, or since the start, and the peak memory so far."""
    with tempfile.TemporaryDirectory() as folder:
        command = [*SHOUTAN, "solve", "--json", *options, *sgf_files(map(_record, problems), folder)]
        last, peak = time.perf_counter(), 0
        with psutil.Popen(command, stdout=subprocess.PIPE) as process:
            for line in process.stdout:
                peak, now = max(peak, _peak(process)), time.perf_counter()
                yield json.loads(line) | {"seconds": round(now - last, 2), "megabytes": peak}
                last = now


def _peak(process):
    """In MB. Only Linux keeps the highest value."""
    status = Path(f"/proc/{process.pid}/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return max((int(line.split()[1]) * 1024 // 10**6 for line in lines if line.startswith("VmHWM")), default=0)


def _is_corner(problem):
    lines = np.array([Point.parse(text) for text in problem["black"] + problem["white"]])
    return all(lines.max(0)[axis] < _CORNER or lines.min(0)[axis] >= problem["size"] - _CORNER for axis in (0, 1))


def _half(problem):
    """Only half A is read when the solver is mended, so that half B shows what carries over."""
    return "AB"[hashlib.sha256(problem["id"].encode()).digest()[0] % 2]


def _report_costs(answers):
    seconds = [answer["seconds"] for answer in answers]
    peak = max(answer["megabytes"] for answer in answers)
    print(f"{np.mean(seconds):.2f} s a file, {max(seconds):.2f} at most; {peak} MB at most")


@main.command()
@click.argument("problems", type=EXISTING)
@click.argument("log", type=click.Path(path_type=Path))
@click.option("--most", default=10**6, help="Solve only so many more; the log keeps the answers so far.")
@click.option("--seconds", default="5")
def books(problems, log, most, seconds):
    """First moves."""
    known = {problem["id"]: problem for problem in rows(problems)}
    done = {answer["id"] for answer in rows(log)} if log.exists() else set()
    waiting = [problem for name, problem in known.items() if name not in done]
    random.Random(0).shuffle(waiting)
    if waiting := waiting[:most]:
        for problem, answer in zip(waiting, _solve(waiting, ["--seconds", seconds]), strict=True):
            with log.open("a") as file:
                print(json.dumps({"id": problem["id"]} | answer), file=file)
    counts = defaultdict(Counter)
    for answer in rows(log):
        problem = known[answer["id"]]
        right, proved = answer["move"] in problem["correct"], answer["proved"]
        if proved and not right:
            print(f"{problem['id']}: proved {answer['status']} {' '.join(answer['line'])}; book {problem['correct']}")
        for kind in (problem["source"], *["corner"] * _is_corner(problem)):
            for part in (kind, f"{kind}, half {_half(problem)}"):
                counts[part].update(problems=1, right=right, proved=proved, proved_and_right=proved and right)
    for kind, count in sorted(counts.items()):
        print(kind, {key: int(value) for key, value in count.items()})
    _report_costs(rows(log))


@main.command()
@click.argument("groups", type=EXISTING)
def status(groups):
    """Statuses, from a suite that calls a seki alive and a ko critical. Black is to play."""
    by_target, answers, counts = defaultdict(list), [], Counter()
    for group in rows(groups):
        by_target[group["target"]].append(group)
    for target, some in by_target.items():
        for group, answer in zip(some, _solve(some, ["--target", target]), strict=True):
            right = {"seki": "alive", "ko": "critical"}.get(answer["status"], answer["status"]) == group["status"]
            counts.update(groups=1, right=right, same_word=answer["status"] == group["status"], proved=answer["proved"])
            answers.append(answer)
            if answer["status"] != group["status"]:
                print(f"{group['id']}: {answer['status']}, proved {answer['proved']}; the suite has {group['status']}")
    print({key: int(value) for key, value in counts.items()})
    _report_costs(answers)


@main.command()
@click.option("--every", default=1, help="Take every so manieth puzzle.")
def replies(every):
    """Every move in the area and one far away, at each turn of the main line, and the hints."""
    seconds = defaultdict(list)

    def timed(function, *arguments):
        start = time.perf_counter()
        found = function(*arguments)
        seconds[function.__name__].append(time.perf_counter() - start)
        return found

    for puzzle in list(bank().values())[::every]:
        moves, position = [], puzzle.position()
        while line := timed(solution, puzzle, moves):
            legal = position.verdicts() == 0
            answers = {at: timed(respond, puzzle, [*moves, at]) for at in (*puzzle.area, Point(15, 15)) if legal[at]}
            if (answer := answers[line[0].at]).verdict is not Verdict.GOES_ON:
                break
            moves += [line[0].at, answer.line[0].at]
            position = position.play(moves[-2]).play(moves[-1])
    for name, times in seconds.items():
        print(
            name,
            len(times),
            "calls; ms at the median, 99% and most:",
            np.percentile(times, [50, 99, 100]).round(4) * 1000,
        )


if __name__ == "__main__":
    main()
