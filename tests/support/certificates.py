"""Self-signed certificates."""

import subprocess


def make_certificate(folder, name, *options):
    """Returns the paths of a certificate for 127.0.0.1 and of its key."""
    certificate, key = folder / f"{name}.crt", folder / f"{name}.key"
    request = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
    names = ["-subj", "/CN=tarn", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-out", certificate, "-keyout", key, *(options or ["-noenc"])]
    subprocess.run([*request, *names, *files], check=True, capture_output=True)
    return str(certificate), str(key)
