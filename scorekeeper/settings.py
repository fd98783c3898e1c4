"""The settings, which come from SCOREKEEPER_* environment variables."""

import ipaddress
import os
import re
import secrets
import tempfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from .errors import ScorekeeperError

# The longest host name has 253 characters, and a link must fit in a QR code.
_PUBLIC_URL = re.compile(r"https?://[^/?#\s]{1,260}")


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    database_url: str = ""
    secret_key: str = ""
    public_url: str = ""
    trusted_proxy: str = ""
    new_groups_per_hour: int = 200

    @classmethod
    def from_environment(cls) -> "Settings":
        return cls(
            data_dir=_data_folder(_setting("DATA_DIR")),
            database_url=_setting("DATABASE_URL"),
            secret_key=_text_setting("SECRET_KEY"),
            public_url=_public_url(_text_setting("PUBLIC_URL")),
            trusted_proxy=_proxy_address(_setting("TRUSTED_PROXY")),
            new_groups_per_hour=_number_setting("NEW_GROUPS_PER_HOUR", cls.new_groups_per_hour),
        )

    def folder(self, name: str = "") -> Path:
        """The data folder or one inside it, made if need be and known to be writable."""
        path = self.data_dir / name
        try:
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.mkdir(mode=0o700, exist_ok=True)
            tempfile.TemporaryFile(dir=path).close()
        except OSError as error:
            raise ScorekeeperError(
                f"Cannot write to {path} ({error.strerror}). "
                "Set SCOREKEEPER_DATA_DIR to a folder that you can write to."
            ) from None
        return path

    def signing_key(self) -> str:
        if self.secret_key:
            return self.secret_key
        path = self.folder() / "secret-key"
        try:
            # Processes that start together each append a key, and all use the first.
            with open(path, "a+", encoding="utf-8", opener=_open_privately) as file:
                if not file.tell():
                    file.write(secrets.token_hex(32) + "\n")
                file.seek(0)
                key = file.readline().strip()
        except OSError as error:
            raise ScorekeeperError(f"Cannot use {path} ({error.strerror}).") from None
        except UnicodeDecodeError:
            key = ""
        if not key:
            raise ScorekeeperError(f"{path} is damaged. Delete it: every link will keep working.")
        return key


def _open_privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _setting(name: str) -> str:
    return os.environ.get(f"SCOREKEEPER_{name}", "").strip()


def _text_setting(name: str) -> str:
    """Read a setting that, unlike a path, must be valid Unicode."""
    text = _setting(name)
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ScorekeeperError(f"SCOREKEEPER_{name} must be UTF-8 text.") from None
    return text


def _number_setting(name: str, default: int) -> int:
    text = _setting(name) or str(default)
    if not text.isdecimal():
        raise ScorekeeperError(f"SCOREKEEPER_{name} must be a whole number.")
    try:
        return int(text)
    except ValueError:
        raise ScorekeeperError(f"SCOREKEEPER_{name} has too many digits.") from None


def _data_folder(text: str) -> Path:
    folder = text or platformdirs.user_data_dir("gin-rummy-scorekeeper", appauthor=False)
    try:
        return Path(folder).expanduser().absolute()
    except RuntimeError:
        raise ScorekeeperError(
            "SCOREKEEPER_DATA_DIR starts with a home folder that does not exist."
        ) from None


def _public_url(text: str) -> str:
    url = text.rstrip("/")
    if url and not _is_origin(url):
        raise ScorekeeperError(
            "SCOREKEEPER_PUBLIC_URL must be like https://gin.example.org, with no path."
        )
    return url


def _is_origin(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return bool(_PUBLIC_URL.fullmatch(url) and parts.hostname and parts.port != 0)
    except ValueError:
        return False


def _proxy_address(text: str) -> str:
    """Waitress compares it as text, so a name or a range would silently match nothing."""
    if text in ("", "*"):
        return text
    try:
        return str(ipaddress.ip_address(text))
    except ValueError:
        raise ScorekeeperError("SCOREKEEPER_TRUSTED_PROXY must be one IP address, or *.") from None
