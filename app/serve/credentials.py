"""The server's key, its certificate and its token: made once, and kept for their owner alone."""

import datetime
import ipaddress
import os
import secrets
import stat
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from hardware.remote.address import LOOPBACK
from hardware.remote.invitation import MAX_BYTES, SERVER_NAME, Invitation, read_invitation
from input.errors import BadInputError
from input.text_file import read_text

KEY, CERTIFICATE, INVITATION = "key.pem", "certificate.pem", "invitation.json"
LIFETIME = datetime.timedelta(days=3650)
BACKDATED = datetime.timedelta(days=2)  # for clients whose clocks are behind


class Credentials(NamedTuple):
    key: bytes  # PEM
    invitation: Invitation


def set_up(folder: Path) -> bool:
    """Returns False if the folder has credentials already, which are left as they are."""
    if (folder / KEY).exists() and (folder / INVITATION).exists():
        load(folder)
        return False
    key = ec.generate_private_key(ec.SECP256R1())
    certificate = _certify(key).public_bytes(serialization.Encoding.PEM)
    secret = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    invitation = Invitation(secrets.token_urlsafe(32), certificate.decode())
    folder.mkdir(0o700, parents=True, exist_ok=True)
    (folder / INVITATION).unlink(missing_ok=True)  # It comes last, so it marks a whole set.
    files = {KEY: secret, CERTIFICATE: certificate, INVITATION: invitation.as_json().encode()}
    for name, data in files.items():
        (folder / name).unlink(missing_ok=True)
        with open(folder / name, "xb", opener=lambda path, how: os.open(path, how, 0o600)) as file:
            file.write(data)
    return True


def load(folder: Path) -> Credentials:
    path, again = folder / KEY, f"Delete {folder}, and run: gambol serve --set-up"
    if not (path.exists() and (folder / INVITATION).exists()):
        raise BadInputError(
            "Serving other machines needs a token and TLS, and none is set up.\n"
            "First run: gambol serve --set-up"
        )
    if os.name == "posix" and path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        raise BadInputError(f"Others can read the server's key. Run: chmod 600 {path}")
    secret = read_text(path, MAX_BYTES).encode()
    try:
        invitation = read_invitation(folder / INVITATION)
        key = serialization.load_pem_private_key(secret, None)
        certificate = x509.load_pem_x509_certificate(invitation.certificate.encode())
        whole = certificate.public_key() == key.public_key()
    except (BadInputError, ValueError, TypeError):
        whole = False
    if not whole:
        raise BadInputError(f"The server's key or invitation is damaged.\n{again}")
    if certificate.not_valid_after_utc < datetime.datetime.now(datetime.UTC):
        raise BadInputError(f"The server's certificate has expired.\n{again}")
    return Credentials(secret, invitation)


def _certify(key: ec.EllipticCurvePrivateKey) -> x509.Certificate:
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, SERVER_NAME)])
    names = [
        *map(x509.DNSName, (SERVER_NAME, "localhost")),
        *(x509.IPAddress(ipaddress.ip_address(host)) for host in (LOOPBACK, "::1")),
    ]
    now = datetime.datetime.now(datetime.UTC)
    return (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - BACKDATED)
        .not_valid_after(now + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
