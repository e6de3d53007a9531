"""The file that lets a client in: the server's certificate, and the token that it asks for."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from input.errors import BadInputError
from input.text_file import read_text

VERSION = 1
MAX_BYTES = 1 << 20
SERVER_NAME = "gambol"  # on the certificate, so that the server's address may change

_TOKEN = re.compile(r"[A-Za-z0-9_-]{32,200}")


@dataclass(frozen=True, slots=True)
class Invitation:
    token: str = field(repr=False)
    certificate: str  # PEM

    @property
    def authorization(self) -> str:
        return f"Bearer {self.token}"

    def as_json(self) -> str:
        fields = {"version": VERSION, "token": self.token, "certificate": self.certificate}
        return json.dumps(fields, indent=2) + "\n"


def read_invitation(path: Path) -> Invitation:
    try:
        stored = json.loads(read_text(path, MAX_BYTES))
    except (ValueError, RecursionError):
        stored = None
    match stored:
        case {"version": int(version)} if version > VERSION:
            raise BadInputError(f"{path} is from a newer Gambol. Update this one.")
        case {"version": int(), "token": str(token), "certificate": str(certificate)} if (
            _TOKEN.fullmatch(token) and _is_certificate(certificate)
        ):
            return Invitation(token, certificate)
    raise BadInputError(
        f"{path} is not a whole invitation. Use the one that gambol serve --set-up made."
    )


def _is_certificate(text: str) -> bool:
    from cryptography import x509  # A bundle has no `ssl`.

    try:
        x509.load_pem_x509_certificates(text.encode("ascii"))
    except (ValueError, x509.InvalidVersion):
        return False
    return True
