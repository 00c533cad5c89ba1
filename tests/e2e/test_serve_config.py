"""The configuration of `tarn serve`, and TLS."""

import re
import socket
import ssl

import pytest
from support.certificates import make_certificate
from support.program import ROOT
from support.raw_http import head, read_reply, read_to_end
from support.server import FREE_PORTS, Server


def refusal(tarn, config, *flags, env=None):
    """What a server that must not start says."""
    (tarn.folder / "tarn.yaml").write_text(config)
    done = tarn.run("serve", "--config", "tarn.yaml", "--http-port", "0", *flags, check=False, env=env)
    assert (done.returncode, done.stdout) == (1, "")
    return done.stderr


def test_flags_override_the_environment_which_overrides_the_file(tarn):
    del tarn.env["TARN_DATA_DIR"]
    config = {"dataDir": "from-file"}
    env = {"TARN_DATA_DIR": "from-environment"}
    for server, folder in [
        (first := Server(tarn, config), first.folder / "from-file"),
        (Server(tarn, config, env=env), tarn.folder / "from-environment"),
        (Server(tarn, config, ["--data-dir", "from-flag"], env), tarn.folder / "from-flag"),
        (Server(tarn), tarn.folder / ".local/share/tarn"),
    ]:
        assert not folder.exists()
        with server:
            assert (folder / "metastore.db").exists()

    with Server(tarn, {"limits": {"bodySize": "4KB"}}, env={"TARN_LIMITS_BODY_SIZE": "2KB"}) as server:
        assert "2048 bytes" in server.post("/api/v1/queries", b" " * 3000, status=413).text


def test_it_listens_on_loopback_unless_told_otherwise(server):
    assert server.url == f"http://127.0.0.1:{server.port}"
    urls = [f"grpc://127.0.0.1:{server.flight_port}", f"postgresql://127.0.0.1:{server.postgres_port}"]
    assert sorted(re.findall(r"listens at (\S+)", server.output())) == urls
    logged = [line["url"] for line in server.log() if line["message"] == "Listening"]
    assert sorted(logged) == sorted([*urls, server.url])


def test_a_protocol_can_be_turned_off(tarn):
    with Server(tarn, {"flightPort": "off"}) as server:
        assert server.flight_port is None and server.postgres_port
    with Server(tarn, args=["--postgres-port", "off"]) as server:
        assert server.flight_port and server.postgres_port is None


def test_values_come_from_the_environment_and_from_files(tarn, postgres_url):
    (tarn.folder / "url").write_text(postgres_url + "\n")
    config = {"metastore": {"file": "../url"}, "logLevel": {"env": "LEVEL"}}
    with Server(tarn, config, env={"LEVEL": "error"}) as server:
        server.sql("CREATE TABLE t AS SELECT 7 AS x")
    assert server.log() == []
    assert not (tarn.data_dir / "metastore.db").exists()
    assert tarn.sql("SELECT * FROM t", env={"TARN_METASTORE": postgres_url})[0]["rows"] == [[7]]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("host: localhost\nhttpPrt: 1", "line 2: There is no setting httpPrt. Did you mean httpPort?"),
        (
            "limits:\n  workers: 1\n  colour: 1",
            "line 3: There is no setting limits.colour. The settings here",
        ),
        ("{secretKey:hunter2}", "There is no setting secretKey."),
        ("logLevel: info\nlogLevel: off", "line 2: logLevel is given twice."),
        ("logLevel: hunter2", "line 1: logLevel must be debug, info"),
        ("httpPort: 65536", "httpPort must be a whole number from 0 to 65535."),
        ("limits: {workers: 0}", "limits.workers must be a whole number from 1"),
        ("limits: {bodySize: lots}", "limits.bodySize must be a size from 1KB to 1GB."),
        ("limits: {bodySize: 1GB}", "limits.bodyMemory must be at least limits.bodySize."),
        ("flightPort: 9\npostgresPort: 9", "The port 9 is given for two protocols."),
        ("postgresPort: none", "postgresPort must be off, or a whole number from 0 to 65535."),
        ("flightPort: 15432", "The port 15432 is given for two protocols."),
        ("metastore:", "line 1: metastore is empty."),
        ("metastore: [hunter2]", "metastore must be a plain value, {env: NAME} or {file: PATH}."),
        ("metastore: {env: NOT_SET}", "line 1: metastore: The environment variable NOT_SET is not set."),
        ("metastore: {file: gone}", "line 1: metastore: Cannot read gone: No such file"),
        ("tls:", "The settings here are certificate, key."),
        ("tls: {key: a.key}", "TLS needs both"),
        ("hunter2", 'Lines like "name: value" are expected.'),
        ("- logLevel: info\n- logLevel: off", "line 2: A configuration is a single document."),
        ("secretKey: 'hunter2", "quote that is never closed"),
    ],
)
def test_a_wrong_configuration_is_refused(tarn, config, message):
    said = refusal(tarn, config)
    assert message in said and "hunter2" not in said
    assert not tarn.data_dir.exists()


def test_a_wrong_variable_or_a_missing_file_is_refused(tarn):
    assert "TARN_LIMITS_WORKERS must be a whole" in refusal(tarn, "", env={"TARN_LIMITS_WORKERS": "x"})
    done = tarn.run("serve", "--http-port", "0", check=False, env={"TARN_CONFIG": "gone.yaml"})
    assert done.returncode == 1 and "Cannot read gone.yaml" in done.stderr


def test_the_manual_lists_every_setting(tarn):
    def names(config):
        return re.search(r"The settings here are (.*)\.", refusal(tarn, config))[1].split(", ")

    sections = ["tls", "audit", "limits", "queries", "uploads"]
    known = [name for name in names("zzzzzzzz: 1") if name not in sections]
    known += [f"{section}.{name}" for section in sections for name in names(f"{section}:")]
    manual = (ROOT / "docs/server.md").read_text().split("## Configuration")[1].split("\n## ")[0]
    assert sorted(re.findall(r"^\| `([\w.]+)`", manual, re.MULTILINE)) == sorted(known)


def test_tls(tarn):
    certificate, key = make_certificate(tarn.folder, "server")
    config = {"tls": {"certificate": certificate, "key": key}, "limits": {"clientTimeoutSeconds": 2}}
    with Server(tarn, config) as server, server.socket() as silent:
        server.tls = ssl.create_default_context(cafile=certificate)
        assert server.url.startswith("https://")
        assert server.sql(f"SELECT repeat('{'ab' * 100_000}', 10)") == [["ab" * 1_000_000]]
        server.post("/api/v1/queries", b" " * 17_000_000, status=413)

        with server.tls.wrap_socket(
            server.socket(), server_hostname="127.0.0.1", suppress_ragged_eofs=False
        ) as client:
            client.sendall(head("GET /healthz"))
            assert read_reply(client).status == 200
            client.sendall(head("GET /healthz", "Connection: close"))
            assert read_to_end(client).endswith(b'{"status":"ok"}')
        with server.socket() as plain:
            plain.sendall(head("GET /healthz"))
            assert b"HTTP" not in read_to_end(plain)
        assert read_to_end(silent) == b""


def test_wrong_tls_files_are_refused(tarn):
    certificate, key = make_certificate(tarn.folder, "server")
    _, other_key = make_certificate(tarn.folder, "other")
    locked = make_certificate(tarn.folder, "locked", "-passout", "pass:hunter2")
    for files, message in [
        (("gone.crt", key), "Cannot read the TLS certificate gone.crt: No such file"),
        ((certificate, "gone.key"), "Cannot read the TLS key gone.key: No such file"),
        ((key, key), f"Cannot use {key} as the TLS certificate"),
        ((certificate, certificate), f"Cannot use {certificate} as the TLS key"),
        ((certificate, other_key), "It must be the certificate's private key"),
        (locked, "without a passphrase"),
    ]:
        assert message in refusal(tarn, "tls:\n  certificate: {}\n  key: {}".format(*files))


@pytest.mark.parametrize("flag", ["--http-port", "--postgres-port"])
def test_a_port_in_use_costs_no_credentials(tarn, flag):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        flags = FREE_PORTS.copy()
        flags[flags.index(flag) + 1] = str(port)
        done = tarn.run("serve", *flags, check=False)
    assert done.returncode == 1
    assert f"Cannot listen on 127.0.0.1 port {port}: Address already in use" in done.stderr
    with Server(tarn) as server:
        assert server.get("/api/v1/me", status=200).json["admin"]
