"""`shoutan prompts`. Releases are kept in the database by SHOUTAN_ENVIRONMENT, and a running bot follows them."""

from __future__ import annotations

import difflib
import re
import sys
from typing import TYPE_CHECKING

import click

from bot.cli.operator import print_table, with_records
from bot.errors import SetupError

if TYPE_CHECKING:
    from agents.runtime.model.prompts import Prompts
    from bot.settings import Settings
    from bot.store.agent_store import AgentStore

_LANGUAGE = click.option("--language", type=click.Choice(["en", "zh"]), default="en")


@click.group()
def prompts() -> None:
    """Look at the agents' prompts, and choose which versions are used."""


@prompts.command("list")
@with_records
async def list_(settings: Settings, records: AgentStore) -> None:
    """Check every prompt, and list each agent's versions and those in use."""
    loaded, released = _load(settings, records), await records.releases(settings.environment)
    rows = []
    for agent, manifest in loaded.manifests.items():
        shares = " ".join(
            f"v{version}={share}%" for version, share in released.get(agent, {manifest.version: 100}).items()
        )
        rows.append((agent, manifest.parameters.tier, " ".join(f"v{one}" for one in loaded.versions[agent]), shares))
    print_table(("agent", "tier", "versions", f"in use in {settings.environment}"), rows)


@prompts.command()
@click.argument("agent")
@click.argument("version", required=False)
@_LANGUAGE
@with_records
async def render(settings: Settings, records: AgentStore, agent: str, version: str | None, language: str) -> None:
    """Print a system prompt, with stand-ins for the values that come with each call."""
    print(_rendered(_load(settings, records), agent, version, language))


@prompts.command()
@click.argument("agent")
@click.argument("old")
@click.argument("new")
@_LANGUAGE
@with_records
async def diff(settings: Settings, records: AgentStore, agent: str, old: str, new: str, language: str) -> None:
    """Compare two versions as the model would see them."""
    before, after = (_rendered(_load(settings, records), agent, one, language).splitlines() for one in (old, new))
    print(*difflib.unified_diff(before, after, old, new, lineterm=""), sep="\n")


@prompts.command()
@click.argument("agent")
@click.argument("version")
@with_records
async def pin(settings: Settings, records: AgentStore, agent: str, version: str) -> None:
    """Give everyone this version."""
    await records.release(settings.environment, agent, {_version(_load(settings, records), agent, version): 100})


@prompts.command()
@click.argument("agent")
@click.argument("shares", nargs=-1, required=True)
@with_records
async def split(settings: Settings, records: AgentStore, agent: str, shares: tuple[str, ...]) -> None:
    """Divide the players between versions, as in: split commentator v1=90 v2=10"""
    loaded, parts = _load(settings, records), [re.fullmatch(r"(\w+)=([0-9]{1,3})%?", share) for share in shares]
    chosen = {_version(loaded, agent, part[1]): int(part[2]) for part in parts if part}
    if len(chosen) != len(shares) or sum(chosen.values()) != 100:
        raise SetupError("Give each version once, with percentages that add up to 100, as in v1=90 v2=10.")
    await records.release(settings.environment, agent, chosen)


@prompts.command()
@click.argument("agent")
@with_records
async def rollback(settings: Settings, records: AgentStore, agent: str) -> None:
    """Undo the last pin or split."""
    if not await records.roll_back(settings.environment, agent):
        raise SetupError(f"{agent} has no pin or split to undo in {settings.environment}.")


@prompts.command("eval")
@click.argument("agents", nargs=-1)
@with_records
async def evaluate(settings: Settings, records: AgentStore, agents: tuple[str, ...]) -> None:
    """Run the agents' regression cases on the configured model. The exit status is 1 if any fails."""
    from agents.regression import run_cases
    from bot.model import open_desk
    from engine.launch import open_engine

    failed = False
    async with open_desk(settings, records) as desk:
        if not desk:
            raise SetupError("There is no model to try: set SHOUTAN_MODEL.")
        for agent in agents:
            _version(desk.releases.prompts, agent, None)
        async with open_engine(settings.network, settings.katago, settings.threads) as engine:
            for agent in agents or desk.releases.prompts.manifests:
                async for number, passed, said in run_cases(engine, desk, agent):
                    print(f"{'pass' if passed else 'FAIL'}  {agent} {number}: {' '.join(said.split())}", flush=True)
                    failed |= not passed
    if failed:
        sys.exit(1)


def _load(settings: Settings, records: AgentStore) -> Prompts:
    from bot.model import load_releases

    return load_releases(settings, records).prompts


def _version(loaded: Prompts, agent: str, text: str | None) -> int:
    if agent not in loaded.manifests:
        raise SetupError(f"There is no agent {agent}; there are {', '.join(loaded.manifests)}.")
    versions = {str(one): one for one in loaded.versions[agent]}
    if text and text.removeprefix("v") not in versions:
        raise SetupError(f"{agent} has no version {text}; it has {', '.join(versions)}.")
    return versions[text.removeprefix("v")] if text else loaded.manifests[agent].version


def _rendered(loaded: Prompts, agent: str, version: str | None, language: str) -> str:
    from agents.runtime.catalogue import Language

    return loaded.render(agent, _version(loaded, agent, version), Language(language), loaded.samples(agent))
