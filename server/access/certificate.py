"""The certificate, made on this computer, without which a phone's browser will not lend its camera."""

import contextlib
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from server.access.private import PrivateFolder

FILE = "certificate.pem"
LIFETIME = timedelta(days=365)  # Apple refuses more than 825 days
RENEW_BEFORE = timedelta(days=30)
CLOCK_SLACK = timedelta(days=2)  # for a phone whose clock is behind


def tls_context(private: PrivateFolder, ip: str) -> ssl.SSLContext:
    """Keeps the stored certificate while it fits, since each new one brings the browser's warning back."""
    with contextlib.suppress(OSError, ValueError):
        path = private.path / FILE
        if _fits(x509.load_pem_x509_certificate(path.read_bytes()), ip):
            return _context(path)
    return _context(private.write(FILE, _make(ip)))


def _context(path: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


def _fits(certificate: x509.Certificate, ip: str) -> bool:
    names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    current = certificate.not_valid_before_utc < datetime.now(UTC) < certificate.not_valid_after_utc - RENEW_BEFORE
    return current and ip_address(ip) in names.get_values_for_type(x509.IPAddress)


def _make(ip: str) -> bytes:
    """Self-signed and no authority: even a phone that trusts it for good trusts nothing else by it."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"tetmat at {ip}")])
    start = datetime.now(UTC) - CLOCK_SLACK
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), start, start + LIFETIME)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(ip))]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret
