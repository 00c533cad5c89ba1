"""Signing a browser in with a cookie, the link that does so for the admin, and GET /server."""

import re
import ssl
from http.cookies import SimpleCookie

import pytest
from support.certificates import make_certificate
from support.governance import API, apply
from support.program import Tarn
from support.server import Server

PAGE = {"X-Tarn-Console": "1"}
ANA = {"user": "ana", "password": "first-password"}


class Browser:
    """Keeps cookies as a browser does for one host, whatever the port."""

    def __init__(self):
        self.jar = SimpleCookie()

    def send(self, server, method, path, body=None, *, status, headers=PAGE, base=API):
        cookies = "; ".join(["other=1", *(f"{name}={each.value}" for name, each in self.jar.items())])
        sent = {"Cookie": cookies} | headers
        reply = server.request(method, base + path, body, token=None, headers=sent, status=status)
        for name, cookie in SimpleCookie(reply.headers.get("Set-Cookie", "")).items():
            self.jar[name] = cookie
            if cookie["max-age"] == "0":
                del self.jar[name]
        return reply

    def sign_in(self, server, body=ANA, headers=PAGE):
        self.send(server, "POST", "/session", body, status=200, headers=headers)
        return self

    def name(self, server):
        """None if it is not signed in."""
        return self.send(server, "GET", "/me", status=None, headers={}).json.get("name")

    @property
    def cookie(self):
        [only] = self.jar.values()
        return only


def add_ana(server):
    apply(server, {"kind": "User", "name": "ana", "password": ANA["password"]})


@pytest.fixture
def server(server):
    add_ana(server)
    return server


def link_code(server):
    [code] = re.findall(rf"{server.url}/#/sign-in\?code=(\w+)\n", server.output())
    return {"code": code}


def test_the_token_is_in_the_cookie_alone_and_ends_with_signing_out(server):
    browser = Browser()
    reply = browser.send(server, "POST", "/session", ANA, status=200)
    assert reply.json == {"name": "ana", "groups": [], "admin": False}
    cookie = browser.cookie
    assert (cookie["httponly"], cookie["samesite"], cookie["path"]) == (True, "Strict", API)
    assert (cookie["secure"], cookie["max-age"]) == ("", "43200")
    browser.send(server, "GET", "/resources/User", status=403)
    browser.send(server, "POST", "/queries", {"sql": "SELECT 1"}, status=201)
    browser.send(server, "POST", "/uploads?name=a.csv", "n\n1\n", status=201)
    server.restart()
    assert browser.name(server) == "ana"

    for method, path in [("DELETE", "/session"), ("POST", "/sign-out")]:
        token = browser.sign_in(server).cookie.value
        browser.send(server, method, path, status=204)
        assert not browser.jar
        server.get(f"{API}/me", token=token, status=401)
        assert token not in server.log_text()
    # Signing in again has ended the first.
    server.get(f"{API}/me", token=cookie.value, status=401)
    browser.send(server, "DELETE", "/session", status=204)


def test_no_refusal_makes_a_browser_ask_for_a_password(server):
    browser = Browser().sign_in(server)
    apply(server, {"kind": "User", "name": "ana", "disabled": True})
    for reply in [
        browser.send(server, "GET", "/me", status=401),
        browser.send(server, "POST", "/session", ANA, status=401),
        Browser().send(server, "GET", "/me", status=401),
    ]:
        assert reply.headers.get_all("WWW-Authenticate") == ['Bearer realm="Tarn"']
        assert "Set-Cookie" not in reply.headers
    browser.send(server, "DELETE", "/session", status=204)
    assert not browser.jar


def test_a_sign_in_takes_a_password_or_a_code(server):
    for body in [{}, {"user": "ana"}, {"password": "x"}, ANA | {"code": "x"}]:
        Browser().send(server, "POST", "/session", body, status=400)
    for body in [ANA | {"password": "wrong"}, {"code": ""}, {"code": server.token}]:
        Browser().send(server, "POST", "/session", body, status=401)
    assert "sign-in?code" not in server.output()


def test_the_cookie_counts_only_in_the_api_and_without_other_credentials(server):
    browser = Browser().sign_in(server)
    browser.send(server, "GET", "/iceberg/v1/config?warehouse=lakehouse", status=401, base="")
    browser.send(server, "POST", "/v1/statement", "SELECT 1", status=401, base="")
    as_admin = {"Authorization": f"Bearer {server.token}", "Origin": "http://127.0.0.1:1"}
    assert browser.send(server, "GET", "/me", status=200, headers=as_admin).json["name"] == "admin"
    for wrong in ["Bearer wrong", "Other scheme"]:
        browser.send(server, "GET", "/me", status=401, headers={"Authorization": wrong})


def test_other_pages_cannot_use_the_cookie(server):
    browser = Browser().sign_in(server)
    changes = [
        ("POST", "/users/ana/tokens", {}),
        ("POST", "/uploads?name=a.csv", "n\n1\n"),
        ("PUT", "/users/ana/password", {"password": "second-password", "currentPassword": "first-password"}),
        ("POST", "/session", ANA),
        ("DELETE", "/session", None),
    ]
    for headers in [{}, {"X-Tarn-Console": "0"}]:
        for change in changes:
            assert "X-Tarn-Console" in browser.send(server, *change, status=403, headers=headers).text
    for marks in [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Origin": server.url},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "http://127.0.0.1"},
        {"Origin": f"{server.url}0"},
        {"Origin": "null"},
    ]:
        for request in [*changes, ("GET", "/me", None)]:
            assert "another origin" in browser.send(server, *request, status=403, headers=PAGE | marks).text
    Browser().send(server, "POST", "/session", ANA, status=403, headers={})

    assert browser.name(server) == "ana"
    assert server.get(f"{API}/users/ana/tokens").json["items"] == []
    for marks in [{"Origin": server.url}, {"Sec-Fetch-Site": "same-origin"}, {"Sec-Fetch-Site": "none"}]:
        browser.send(server, "POST", "/users/ana/tokens", {}, status=201, headers=PAGE | marks)


@pytest.mark.parametrize(
    "passed_on",
    [
        {"Sec-Fetch-Site": "same-origin"},
        {"Host": "lake.example"},
        {"Host": "Lake.example:443"},
        {"X-Forwarded-Host": "lake.example"},
    ],
)
def test_behind_a_proxy_that_ends_tls(server, passed_on):
    headers = PAGE | {"Origin": "https://lake.example"} | passed_on
    browser = Browser().sign_in(server, headers=headers)
    assert browser.cookie["secure"]
    browser.send(server, "POST", "/users/ana/tokens", {}, status=201, headers=headers)


def test_two_servers_on_one_host_keep_their_own_sign_ins(server, tmp_path, program_env):
    (tmp_path / "second").mkdir()
    with Server(Tarn(tmp_path / "second", program_env)) as other:
        browser = Browser().sign_in(server)
        assert browser.name(other) is None
        browser.sign_in(other, {"user": "admin", "password": other.password})
        assert (browser.name(server), browser.name(other)) == ("ana", "admin")
        browser.send(other, "DELETE", "/session", status=204)
        assert (browser.name(server), browser.name(other)) == ("ana", None)


def test_a_new_password_ends_all_sign_ins_but_that_of_this_browser(server):
    browser, other = Browser().sign_in(server), Browser().sign_in(server)
    old = browser.cookie.value
    change = {"password": "second-password", "currentPassword": "wrong"}
    browser.send(server, "PUT", "/users/ana/password", change, status=403)
    assert browser.cookie.value == old

    browser.send(
        server, "PUT", "/users/ANA/password", change | {"currentPassword": ANA["password"]}, status=204
    )
    assert (browser.name(server), other.name(server)) == ("ana", None)
    server.get(f"{API}/me", token=old, status=401)

    admin = Browser().sign_in(server, {"user": "admin", "password": server.password})
    reply = admin.send(server, "PUT", "/users/ana/password", {"password": "third-password"}, status=204)
    assert "Set-Cookie" not in reply.headers
    assert (admin.name(server), browser.name(server)) == ("admin", None)


def test_the_link_signs_the_admin_in_once(tarn):
    with Server(tarn, {"logLevel": "debug"}, args=["--sign-in-link"]) as server:
        link = link_code(server)
        Browser().send(server, "POST", "/session", {"code": link["code"][:-1]}, status=401)
        browser = Browser().sign_in(server, link)
        assert "--sign-in-link" in Browser().send(server, "POST", "/session", link, status=401).text

        browser.send(server, "POST", "/users/admin/tokens", {}, status=201)
        browser.send(server, "PUT", "/users/admin/password", {"password": "my-own-password"}, status=204)
        assert browser.name(server) == "admin"
        audit = "SELECT user_name, reason, sum(event_count) FROM system.audit.sign_ins WHERE method = 'link'"
        assert server.sql(f"{audit} GROUP BY 1, 2 ORDER BY 3") == [
            ["admin", None, 1],
            [None, "unknown or used link", 2],
        ]
    assert link["code"] not in server.log_text()
    stored = b"".join(file.read_bytes() for file in tarn.data_dir.rglob("*") if file.is_file())
    assert link["code"].encode() not in stored


def test_a_link_ends_with_its_server_and_with_the_password(tarn):
    with Server(tarn, args=["--sign-in-link"]) as server:
        first = link_code(server)
        server.restart()
        Browser().send(server, "POST", "/session", first, status=401)
        server.put(f"{API}/users/admin/password", {"password": "my-own-password"}, status=204)
        Browser().send(server, "POST", "/session", link_code(server), status=401)
        server.restart()
        assert Browser().sign_in(server, link_code(server)).name(server) == "admin"


def test_the_server_tells_its_real_ports(server):
    assert Browser().sign_in(server).send(server, "GET", "/server", status=200).json == {
        "version": server.tarn.run("--version").stdout.split()[1],
        "tls": False,
        "flightPort": server.flight_port,
        "postgresPort": server.postgres_port,
    }


def test_over_tls_the_cookie_is_secure(tarn):
    certificate, key = make_certificate(tarn.folder, "server")
    config = {"tls": {"certificate": certificate, "key": key}, "flightPort": "off", "postgresPort": "off"}
    with Server(tarn, config) as server:
        server.tls = ssl.create_default_context(cafile=certificate)
        add_ana(server)
        browser = Browser().sign_in(server)
        assert browser.cookie["secure"]
        told = browser.send(server, "GET", "/server", status=200).json
        assert (told["tls"], told["flightPort"], told["postgresPort"]) == (True, None, None)
