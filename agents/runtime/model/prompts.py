"""Prompts as assets: a folder an agent, with a manifest and a template a version. An operator's files come first."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any, Literal

import jinja2
import yaml
from jinja2.sandbox import ImmutableSandboxedEnvironment
from pydantic import BaseModel, ConfigDict, Field, JsonValue, TypeAdapter, ValidationError

import prompts
from agents.runtime.catalogue import Language
from agents.runtime.model.errors import PromptError

SHIPPED = Path(prompts.__file__).parent
_TYPES: dict[str, TypeAdapter[Any]] = {
    "text": TypeAdapter(str),
    "number": TypeAdapter(int),
    "texts": TypeAdapter(list[str]),
}
_LANGUAGE_NAMES = {Language.EN: "English", Language.ZH: "Simplified Chinese"}


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Variable(_Strict):
    """One of `call` scope is given with each call, or takes its default. One of `agent` scope is fixed here."""

    type: Literal["text", "number", "texts"]
    default: JsonValue = None
    scope: Literal["call", "agent"] = "call"


class Parameters(_Strict):
    tier: Literal["small", "large"]
    temperature: float = Field(ge=0, le=2)
    max_tokens: int = Field(gt=0)
    deadline: float = Field(default=8, gt=0)  # seconds, for all attempts together


class Example(_Strict):
    given: str
    answer: str


class Manifest(_Strict):
    role: str
    must_not: list[str]
    version: int  # the one in use unless the operator pins another
    parameters: Parameters
    tools: list[Literal["game_summary", "profile", "glossary"]] = []
    variables: dict[str, Variable] = {}
    example: dict[Language, Example]


class Prompts:
    """Raises PromptError unless every version of every agent renders."""

    def __init__(self, overrides: Path | None = None) -> None:
        self.folders = [overrides, SHIPPED] if overrides else [SHIPPED]
        self._jinja = ImmutableSandboxedEnvironment(
            loader=jinja2.FileSystemLoader(self.folders, encoding="utf-8-sig"),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._jinja.filters["quoted"] = partial(json.dumps, ensure_ascii=False)
        self.signature = self.signature_now()
        self.manifests = {
            path.parent.name: self._manifest(path.parent.name) for path in sorted(SHIPPED.glob("*/manifest.yaml"))
        }
        self.versions = {agent: self._versions(agent) for agent in self.manifests}
        for agent, manifest in self.manifests.items():
            if manifest.version not in self.versions[agent]:
                raise PromptError(f"{agent}/manifest.yaml: there is no v{manifest.version}.j2")
            for version in self.versions[agent]:
                for language in Language:
                    self.render(agent, version, language, self.samples(agent))

    def signature_now(self) -> list[tuple[Path, int]]:
        """It changes when the operator's files do."""
        return sorted((path, path.stat().st_mtime_ns) for folder in self.folders[:-1] for path in folder.rglob("*.*"))

    def samples(self, agent: str) -> dict[str, Any]:
        """Stand-in values for the variables that come with each call."""
        variables = self.manifests[agent].variables.items()
        return {
            name: {"text": f"<{name}>", "number": 0, "texts": [f"<{name}>"]}[one.type]
            for name, one in variables
            if one.scope == "call"
        }

    def render(self, agent: str, version: int, language: Language, given: Mapping[str, Any]) -> str:
        """Values are inserted as text, and never read as templates."""
        manifest = self.manifests[agent]
        if strangers := given.keys() - self.samples(agent).keys():
            raise PromptError(f"{agent}/manifest.yaml: no call variable is called {', '.join(strangers)}")
        try:
            values = {
                name: _TYPES[one.type].validate_python(given.get(name, one.default), strict=True)
                for name, one in manifest.variables.items()
            }
            shared = {"language": _LANGUAGE_NAMES[language], "role": manifest.role, "must_not": manifest.must_not}
            return (
                self._jinja.get_template(f"{agent}/v{version}.j2")
                .render(values, example=manifest.example[language], **shared)
                .strip()
            )
        except (jinja2.TemplateError, KeyError, OSError, TypeError, ValueError) as error:
            raise PromptError(f"{agent}/v{version}.j2: {_one_line(error)}") from error

    def read(self, agent: str, name: str) -> Any:
        path = next(path for folder in self.folders if (path := folder / agent / name).exists())
        return yaml.safe_load(path.read_bytes())

    def _manifest(self, agent: str) -> Manifest:
        try:
            return Manifest.model_validate(self.read(agent, "manifest.yaml"))
        except (OSError, ValidationError, yaml.YAMLError) as error:
            raise PromptError(f"{agent}/manifest.yaml: {_one_line(error)}") from error

    def _versions(self, agent: str) -> list[int]:
        names = {path.name for folder in self.folders for path in (folder / agent).glob("v*.j2")}
        return sorted(int(found[1]) for name in names if (found := re.fullmatch(r"v(\d+)\.j2", name)))


def _one_line(error: Exception) -> str:
    if isinstance(error, ValidationError):
        return " ".join([*map(str, error.errors()[0]["loc"]), error.errors()[0]["msg"]])
    return " ".join(str(error).split())
