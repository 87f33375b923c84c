"""The host's settings, from the environment or a `.env` file."""

import re
from typing import Literal

from pydantic import Field, HttpUrl, SecretStr, ValidationError, WebsocketUrl, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

_PREFIX = "WERGILD_"
_TOKEN = "DISCORD_TOKEN"


class StartError(Exception):
    """Why the bot cannot start, as one line that says what to do about it."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=_PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
    )

    token: SecretStr = Field(validation_alias=_TOKEN)
    database_url: str = Field(default="sqlite:///wergild.db", repr=False)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    api_url: HttpUrl | None = Field(default=None, repr=False)
    gateway_url: WebsocketUrl | None = Field(default=None, repr=False)

    @field_validator("token", mode="before")
    @classmethod
    def _bare_token(cls, typed: str) -> str:
        """`docker run --env-file` keeps quotes, and guides to Discord's API put "Bot" in front."""
        token = typed.strip().strip("\"'").removeprefix("Bot ")
        if not re.fullmatch(r"[!-~]+", token):
            raise ValueError("a token is one word with no spaces or accents; copy it again")
        return token

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, typed: str) -> str:
        return typed.strip().upper()


def load_settings() -> Settings:
    try:
        return Settings()
    except UnicodeError:
        raise StartError(".env is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise StartError(f"Cannot read .env: {error.strerror}.") from None
    except ValidationError as invalid:
        # Pydantic's own report quotes the values, and so the token.
        fault = invalid.errors()[0]
        name = str(fault["loc"][0]).upper()
        if fault["type"] == "missing":
            raise StartError(
                f"{name} is not set. Put your bot's token in the environment, "
                f"or in a file named .env as {name}=..."
            ) from None
        name = name if name == _TOKEN else _PREFIX + name
        reason = fault["msg"].removeprefix("Value error, ")
        raise StartError(f"{name} is not valid: {reason}.") from None
