"""The operator's PIN. It is kept as a salted hash, beside the wrong tries that make people wait."""

import hmac
import os
import re
import secrets
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from getpass import getpass
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from app.folders import user_folders
from assets.files import replacing
from input.errors import BadInputError
from input.text_file import read_text

DIGITS = (4, 12)
FREE_TRIES = 3
FIRST_WAIT = 5.0  # s, which doubles with each further wrong try
LONGEST_WAIT = 900.0  # s
MAX_BYTES = 1 << 20


class Door(StrEnum):
    """Each counts its own tries, so that a child at the screen cannot lock the phone out."""

    PANEL = "panel"
    WEB = "web"


class Verdict(NamedTuple):
    answer: Literal["right", "wrong", "wait", "unset"]
    wait: float = 0.0  # s until the next try


class _Tries(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    wrong: Annotated[int, Field(ge=0)] = 0  # in a row
    last: float = 0.0  # s since 1970


class _Stored(BaseModel):
    version: Literal[1] = 1
    salt: Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
    scrypt: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    tries: dict[Door, _Tries] = Field(default_factory=dict)


def _hashed(pin: str, salt: str) -> str:
    from cryptography.hazmat.primitives.kdf.scrypt import Scrypt  # A bundle's hashlib has none.

    scrypt = Scrypt(bytes.fromhex(salt), length=32, n=1 << 14, r=8, p=1)
    return scrypt.derive(pin.encode(errors="replace")).hex()


class Pin:
    """For any thread. A PIN that is set while the kiosk runs applies at once."""

    def __init__(self, path: Path | None = None, now: Callable[[], float] = time.time) -> None:
        self._path, self._now = path or user_folders().settings / "operator.json", now
        self._stored: _Stored | None = None
        self._lock = threading.Lock()

    @property
    def identity(self) -> str | None:
        """Changes whenever the PIN is set. None if there is none, or its file is damaged."""
        with self._lock:
            stored = self._load()
        return stored.salt if stored else None

    def set(self, pin: str) -> None:
        if not re.fullmatch(f"[0-9]{{{DIGITS[0]},{DIGITS[1]}}}", pin):
            raise BadInputError(f"A PIN is {DIGITS[0]} to {DIGITS[1]} digits, and nothing else.")
        salt = secrets.token_hex(16)
        with self._lock:
            self._save(_Stored(salt=salt, scrypt=_hashed(pin, salt)))

    def wait(self, door: Door) -> float:
        """The seconds until a try counts."""
        with self._lock:
            stored = self._load()
            return self._wait(stored.tries.get(door, _Tries())) if stored else 0.0

    def check(self, pin: str, door: Door) -> Verdict:
        with self._lock:
            if not (stored := self._load()):
                return Verdict("unset")
            tries = stored.tries.setdefault(door, _Tries())
            if wait := self._wait(tries):
                return Verdict("wait", wait)
            right = hmac.compare_digest(_hashed(pin, stored.salt), stored.scrypt)
            tries.wrong, tries.last = 0 if right else tries.wrong + 1, self._now()
            with suppress(OSError):  # They are still counted in memory.
                if self._load() is stored:
                    self._save(stored)
            return Verdict("right") if right else Verdict("wrong", self._wait(tries))

    def _wait(self, tries: _Tries) -> float:
        if tries.wrong < FREE_TRIES:
            return 0.0
        tries.last = min(tries.last, now := self._now())  # The clock may have been put back.
        wait = min(LONGEST_WAIT, FIRST_WAIT * 2.0 ** min(tries.wrong - FREE_TRIES, 30))
        return max(0.0, tries.last + wait - now)

    def _load(self) -> _Stored | None:
        """While the PIN is the same, the tries in memory stand: the disk may have refused them."""
        try:
            stored = _Stored.model_validate_json(read_text(self._path, MAX_BYTES))
        except (BadInputError, ValidationError):
            return None
        if not self._stored or self._stored.salt != stored.salt:
            self._stored = stored
        return self._stored

    def _save(self, stored: _Stored) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        os.close(os.open(self._path, os.O_CREAT | os.O_WRONLY, 0o600))  # for its owner alone
        with replacing(self._path) as file:
            file.write(stored.model_dump_json(indent=1).encode())


def ask_and_set() -> None:
    """On a terminal it is typed twice, unseen. Otherwise it is the first line of stdin."""

    try:
        if not sys.stdin.isatty():
            pin = sys.stdin.readline(100)
        elif (pin := getpass("New PIN: ")) != getpass("Again: "):
            raise BadInputError("The two differ, so the PIN is as it was. Try again.")
    except (EOFError, UnicodeDecodeError):
        pin = ""
    Pin().set(pin.strip())
