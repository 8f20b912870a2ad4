"""The operator's settings, from the environment or a `.env` file."""

import re
import shutil
from pathlib import Path
from typing import Annotated

import platformdirs
from pydantic import (
    DirectoryPath,
    Field,
    FilePath,
    HttpUrl,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.errors import SetupError

_TELEGRAM = HttpUrl("https://api.telegram.org")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="SHOUTAN_", env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    token: SecretStr | None = Field(default=None, validation_alias="TELEGRAM_BOT_TOKEN")
    telegram_api_url: HttpUrl = _TELEGRAM
    webhook_url: HttpUrl | None = None
    messages_a_second: float = Field(default=30, ge=1, allow_inf_nan=False)
    ogs_url: HttpUrl = HttpUrl("https://online-go.com")
    home: Path = platformdirs.user_data_path("shoutan", appauthor=False)
    database_url: SecretStr | None = None
    host: str = "127.0.0.1"
    port: int = Field(default=8080, ge=0, le=65535)
    public_url: HttpUrl | None = None
    guests: bool = False
    allow: Annotated[frozenset[int], NoDecode] = frozenset()
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    network: FilePath | None = None
    katago: Path | None = None
    threads: int | None = Field(default=None, ge=1, le=64)
    model: str | None = None
    small_model: str | None = None
    openai_api_key: SecretStr | None = Field(default=None, validation_alias="OPENAI_API_KEY")
    openai_base_url: HttpUrl | None = Field(default=None, validation_alias="OPENAI_BASE_URL")
    model_calls: int = Field(default=4, ge=1)
    user_tokens_a_day: int = Field(default=100_000, ge=0)
    tokens_a_day: int = Field(default=2_000_000, ge=0)
    prompts: DirectoryPath | None = None
    environment: str = "production"

    @field_validator("token", mode="before")
    @classmethod
    def _token_shape(cls, token: str | None) -> str | None:
        if token is not None and not re.fullmatch(r"[0-9]+:[\w-]+", token.strip(), re.ASCII):
            raise ValueError("it should be the whole token from @BotFather: digits, a colon, then letters")
        return token and token.strip()

    @field_validator("public_url")
    @classmethod
    def _public_shape(cls, url: HttpUrl | None) -> HttpUrl | None:
        """It ends in a slash, because the page's own addresses are relative."""
        if url and (url.scheme != "https" or url.username or url.query or url.fragment):
            raise ValueError("it should be a plain HTTPS address, such as https://go.example.org")
        return url and HttpUrl(f"{str(url).rstrip('/')}/")

    @field_validator("webhook_url")
    @classmethod
    def _webhook_shape(cls, url: HttpUrl | None, known: ValidationInfo) -> HttpUrl | None:
        """Only a self-hosted Bot API server posts to plain HTTP."""
        if not url:
            return None
        if "token" in known.data and not known.data["token"]:
            raise ValueError("it needs TELEGRAM_BOT_TOKEN")
        plain = url.scheme != "https" and known.data.get("telegram_api_url") == _TELEGRAM
        if plain or url.username or url.query or url.fragment or not re.fullmatch(r"[\w/.~-]*", url.path or ""):
            raise ValueError("it should be a plain HTTPS address, such as https://go.example.org/telegram")
        return HttpUrl(f"{url}telegram") if url.path == "/" else url

    @field_validator("allow", mode="before")
    @classmethod
    def _ids(cls, ids: object, known: ValidationInfo) -> object:
        """A list that names nobody is refused: it must not be taken for a public bot."""
        if not isinstance(ids, str):
            return ids
        listed = [word for word in re.split(r"""[\s,;，、\[\]"']+""", ids) if word]
        if not listed or not all(re.fullmatch(r"-?[0-9]+", word) for word in listed):
            raise ValueError("it should list Telegram's numeric ids of people and groups, such as 12345678,-10098765")
        if known.data.get("guests"):
            raise ValueError("SHOUTAN_GUESTS would let anyone in by the page, so set only one of the two")
        return listed

    @field_validator("home", "network", "prompts", mode="before")
    @classmethod
    def _expand(cls, path: str | Path | None) -> Path | None:
        return Path(path).expanduser() if path else None

    @field_validator("katago")
    @classmethod
    def _program(cls, program: Path | None) -> Path | None:
        if program and not shutil.which(program.expanduser()):
            raise ValueError(f"there is no program {program}")
        return program and program.expanduser()

    @property
    def is_behind_a_proxy(self) -> bool:
        return bool(self.public_url or self.webhook_url)

    @property
    def is_on_postgres(self) -> bool:
        return self.database().startswith("postgres")

    def made_home(self) -> Path:
        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise SetupError(f"SHOUTAN_HOME ({self.home}) cannot be used as a folder: {error.strerror}.") from None
        return self.home

    def database(self) -> str:
        if self.database_url:
            return self.database_url.get_secret_value()
        return f"sqlite:///{self.made_home() / 'shoutan.sqlite3'}"


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0]).upper()
        name = name if name.startswith(("TELEGRAM_BOT", "OPENAI")) else f"SHOUTAN_{name}"
        raise SetupError(f"{name} is not valid: {fault['msg'].removeprefix('Value error, ')}.") from None
    except (OSError, UnicodeError) as error:
        raise SetupError(f"The file .env cannot be read as UTF-8 text ({type(error).__name__}).") from None
