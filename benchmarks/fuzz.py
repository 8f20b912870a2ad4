"""Fuzzes our parsers, and the whole conversation on PostgreSQL, under caps on time and memory. For Linux.

An input that reaches a new branch is mutated further. One that raises, hangs or outgrows the cap is saved.
"""

import asyncio
import faulthandler
import hashlib
import multiprocessing
import resource
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path
from random import Random
from types import SimpleNamespace

import click
import psutil

from engine.launch import open_engine
from tests.fuzz.chatter import chattering
from tests.fuzz.mutation import mutated
from tests.fuzz.targets import TARGETS
from tests.support.postgres import postgres_server
from tests.support.process import ROOT

_CONVERSATION = "conversation"
_TRACED = 3_000  # bytes; longer inputs run at full speed, and are not kept
_OURS = (*(str(ROOT / package) for package in ("agents", "board", "bot", "engine")), "pysgf")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*TARGETS, _CONVERSATION]))
@click.option("--seconds", default=30.0, show_default=True, help="For each target.")
@click.option("--cap", default=3.0, show_default=True, help="Seconds of processor time for one input.")
@click.option("--megabytes", default=500, show_default=True, help="Memory on top of what a target starts with.")
@click.option("--seed", default=0, show_default=True)
@click.option("--out", type=click.Path(path_type=Path), default="fuzz-findings", show_default=True)
def main(names, **options):
    options, failed = SimpleNamespace(**options), False
    for name in names or (*TARGETS, _CONVERSATION):
        findings = Findings(name, options.out)
        inputs = asyncio.run(_converse(options, findings)) if name == _CONVERSATION else _watch(name, options, findings)
        print(f"{name}: {inputs:,} inputs, {len(findings.causes)} faults", flush=True)
        failed |= bool(findings.causes)
    sys.exit(failed)


class Findings:
    def __init__(self, name, folder):
        self._name, self._folder, self.causes = name, folder, set()

    def add(self, cause, details, data):
        if cause not in self.causes:
            self.causes.add(cause)
            self._folder.mkdir(parents=True, exist_ok=True)
            (path := self._folder / f"{self._name}-{hashlib.sha256(data).hexdigest()[:8]}").write_bytes(data)
            path.with_suffix(".txt").write_text(details, "utf-8", "replace")
            print(f"{path} ({len(data):,} bytes): {cause}", flush=True)


def _watch(name, options, findings):
    """A child does the work, since only a signal stops a regular expression. A new one follows each death."""
    processes, end, inputs, seed = multiprocessing.get_context("fork"), time.time() + options.seconds, 0, options.seed
    while time.time() < end:
        with tempfile.TemporaryDirectory() as folder:
            count, (reports, reporter) = processes.Value("q", 0, lock=False), processes.Pipe(duplex=False)
            work = TARGETS[name], options, Random(f"{seed} {inputs}"), end, Path(folder), count, reporter
            child = processes.Process(target=lambda work=work: asyncio.run(_fuzz(*work)))
            child.start()
            while child.is_alive() or reports.poll():
                if reports.poll(0.1):
                    findings.add(*reports.recv())
            if child.exitcode and not count.value:
                raise click.ClickException(f"{name} fails on a sound input")
            if child.exitcode:
                stack = Path(folder, "stack").read_text()
                where = next((line.strip() for line in stack.splitlines() if any(map(line.count, _OURS))), "")
                cause = "too slow" if child.exitcode == -signal.SIGPROF else f"died with {child.exitcode}"
                findings.add(f"{cause}: {where}", stack, Path(folder, "input").read_bytes())
            inputs += count.value
    return inputs


async def _fuzz(target, options, random, end, folder, count, reporter):
    corpus, branches = list(target.seeds), set()

    def trace(frame, *_):
        def line(frame, *_):
            nonlocal last
            branches.add((frame.f_code, last, last := frame.f_lineno))
            return line

        last = 0
        return line if any(map(frame.f_code.co_filename.count, _OURS)) else None

    async with open_engine(threads=1) as engine:
        bench, stack = SimpleNamespace(engine=engine, folder=folder), (folder / "stack").open("w")
        for data in corpus:
            await target.check(data, bench)
        _cap_memory(psutil.Process(), options.megabytes)
        faulthandler.enable(stack)
        faulthandler.register(signal.SIGPROF, stack, chain=True)
        while time.time() < end:
            (folder / "input").write_bytes(data := mutated(random, corpus, target.words, target.longest))
            count.value, known = count.value + 1, len(branches)
            signal.setitimer(signal.ITIMER_PROF, options.cap)
            faulthandler.dump_traceback_later(20 * options.cap, exit=True, file=stack)  # a wait uses no processor
            sys.settrace(trace if len(data) < _TRACED else None)
            try:
                await target.check(data, bench)
                corpus += [data] * (len(branches) > known)
            except Exception as error:
                place = traceback.extract_tb(error.__traceback__)[-1]
                cause = f"{type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
                reporter.send((cause, traceback.format_exc()[-5_000:], data))
            sys.settrace(None)
        signal.setitimer(signal.ITIMER_PROF, 0)
        faulthandler.cancel_dump_traceback_later()


async def _converse(options, findings):
    random, inputs = Random(options.seed), 0
    with postgres_server(fsync="off") as postgres, tempfile.TemporaryDirectory() as home:
        async with chattering(Path(home), postgres.fresh()) as chatter:
            _cap_memory(psutil.Process(chatter.bot.process.pid), 2 * options.megabytes)
            end = time.time() + options.seconds
            while time.time() < end:
                sent, faults = await chatter.round(random)
                inputs += len(sent)
                for fault in faults:
                    findings.add(fault[-160:], fault, "\n".join(map(ascii, sent)).encode())
    return inputs


def _cap_memory(process, megabytes):
    most = process.memory_info().data + megabytes * 2**20
    process.rlimit(resource.RLIMIT_DATA, (most, most))


if __name__ == "__main__":
    main()
