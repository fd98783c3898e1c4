"""The settings, which come from SCOREKEEPER_* environment variables."""

import ipaddress
import os
import re
import secrets
import tempfile
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from .errors import ScorekeeperError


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
        def setting(name: str) -> str:
            return os.environ.get(f"SCOREKEEPER_{name}", "").strip()

        folder = setting("DATA_DIR") or platformdirs.user_data_dir("gin-rummy-scorekeeper", False)
        limit = setting("NEW_GROUPS_PER_HOUR") or str(cls.new_groups_per_hour)
        if not limit.isdecimal():
            raise ScorekeeperError("SCOREKEEPER_NEW_GROUPS_PER_HOUR must be a whole number.")
        public_url = setting("PUBLIC_URL").rstrip("/")
        if public_url and not re.fullmatch(r"https?://[^/?#\s]+", public_url):
            raise ScorekeeperError(
                "SCOREKEEPER_PUBLIC_URL must be like https://gin.example.org, with no path."
            )
        return cls(
            Path(folder).expanduser().absolute(),
            setting("DATABASE_URL"),
            setting("SECRET_KEY"),
            public_url,
            _proxy_address(setting("TRUSTED_PROXY")),
            int(limit),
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
            with open(path, "a+", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                if not file.tell():
                    file.write(secrets.token_hex(32) + "\n")
                file.seek(0)
                return file.readline().strip()
        except OSError as error:
            raise ScorekeeperError(f"Cannot use {path} ({error.strerror}).") from None


def _proxy_address(text: str) -> str:
    """Waitress compares it as text, so a name or a range would silently match nothing."""
    try:
        return text if text in ("", "*") else str(ipaddress.ip_address(text))
    except ValueError:
        raise ScorekeeperError("SCOREKEEPER_TRUSTED_PROXY must be one IP address, or *.") from None
