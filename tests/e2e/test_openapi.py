"""Holds the OpenAPI document and the server together. The routes are compared in openapi_test.cc."""

import re
from urllib.parse import urlencode

import pytest
import yaml
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator
from support.governance import access_policy, add_user, apply, item, masking_policy, row_filter_policy
from support.program import ROOT
from support.server import ADMIN, Server
from test_cli import ENDLESS

SOURCE = ROOT / "src/gateway/api/openapi.yaml"


class Api:
    """Calls operations by their ids, and checks each request and reply against the document."""

    def __init__(self, server):
        self.server = server
        self.document = server.get("/api/v1/openapi.json", token=None, status=200).json
        self.schemas = self.document["components"]["schemas"]
        self.operations = {
            operation["operationId"]: operation
            | {
                "method": method.upper(),
                "path": path,
                "parameters": item.get("parameters", []) + operation.get("parameters", []),
            }
            for path, item in self.document["paths"].items()
            for method, operation in item.items()
            if method != "parameters"
        }
        self.succeeded = set()

    def resolve(self, part):
        if "$ref" not in part:
            return part
        group, name = part["$ref"].split("/")[-2:]
        return self.document["components"][group][name]

    def validate(self, value, schema):
        whole = schema | {"components": self.document["components"]}
        Draft202012Validator(whole, format_checker=Draft202012Validator.FORMAT_CHECKER).validate(value)

    def parameters(self, operation_id):
        return {each["name"]: each for each in map(self.resolve, self.operations[operation_id]["parameters"])}

    def request_schema(self, operation_id):
        """A body that is not JSON may be anything."""
        content = self.operations[operation_id]["requestBody"]["content"]
        return {} if "application/octet-stream" in content else content["application/json"]["schema"]

    def __call__(self, operation_id, body=None, *, status=None, token=ADMIN, valid=True, **arguments):
        """Expects `status`, or else success. Unless it is `valid`, the request is sent unchecked."""
        operation, parameters = self.operations[operation_id], self.parameters(operation_id)
        if valid:
            for name, value in arguments.items():
                self.validate(value, parameters[name]["schema"])
            if body is not None:
                self.validate(body, self.request_schema(operation_id))
            assert body is not None or not operation.get("requestBody", {}).get("required")
        query = {name: value for name, value in arguments.items() if parameters[name]["in"] == "query"}
        path = self.document["servers"][0]["url"] + operation["path"].format(**arguments)
        if query:
            path += "?" + urlencode(query)
        reply = self.server.request(
            operation["method"], path, body, token=token, status=status, headers={"X-Tarn-Console": "1"}
        )
        if status is None:
            assert reply.status < 300, reply.body
            self.succeeded.add(operation_id)

        response = self.resolve(operation["responses"]["default" if status == 413 else str(reply.status)])
        ours = {name.lower() for name in reply.headers if name.lower().startswith("x-next")}
        assert ours <= {name.lower() for name in response.get("headers", {})}
        if "content" not in response:
            assert reply.body == b""
            return None
        media_type = reply.headers.get_content_type()
        schema = response["content"][media_type]["schema"]
        if media_type != "application/json":
            return reply
        self.validate(reply.json, schema)
        return reply.json

    def example(self, schema):
        """Something of the right shape, with all its fields."""
        schema = self.resolve(schema)
        if choices := schema.get("oneOf") or schema.get("anyOf"):
            return self.example(choices[0])
        if "enum" in schema:
            return schema["enum"][0]
        if schema["type"] == "object":
            return {name: self.example(each) for name, each in schema.get("properties", {}).items()}
        if schema["type"] == "array":
            return [self.example(schema["items"])]
        return {"string": "x", "boolean": False}.get(schema["type"], schema.get("minimum"))

    def path_arguments(self, operation_id):
        parameters = self.parameters(operation_id).values()
        return {each["name"]: self.example(each["schema"]) for each in parameters if each["in"] == "path"}


@pytest.fixture
def api(tarn):
    with Server(tarn, config={"limits": {"bodySize": "16KB"}}) as server:
        yield Api(server)


def nested(value):
    """`value` and every object within it."""
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            yield from nested(child)


def test_the_document_is_valid_and_is_the_one_in_the_repository(api):
    source = yaml.safe_load(SOURCE.read_text())
    for document in (source, api.document):
        OpenAPIV31SpecValidator(document).validate()
    for name, schema in source["components"]["schemas"].items():
        assert schema.items() <= api.schemas[name].items()
    source["components"]["schemas"] = api.schemas
    assert source == api.document


def test_no_object_is_left_open(api):
    for name, schema in api.schemas.items():
        for part in nested(schema):
            if part.get("type") == "object" and not part.keys() & {"oneOf", "anyOf"}:
                assert "additionalProperties" in part, name
            if isinstance(part.get("required"), list):
                assert set(part["required"]) <= part["properties"].keys(), name


def use_identities(api):
    api("createResource", {"name": "ana", "password": "first-password"}, kind="User")
    ana = api("signIn", {"user": "ana", "password": "first-password"}, token=None)["token"]
    api("signIn", {"user": "ana", "password": "wrong"}, token=None, status=401)
    assert api("getMe", token=ana)["name"] == "ana"
    api("listResources", kind="User", token=ana, status=403)
    api("signOut", token=ana)

    assert api("startSession", {"user": "ana", "password": "first-password"}, token=None)["name"] == "ana"
    api("startSession", {"code": "wrong"}, token=None, status=401)
    api("endSession", token=None)
    assert api("getServer")["flightPort"]

    lasting = api("createToken", user="ana")["token"]
    api("createToken", {"name": "ci", "expiresInSeconds": 600}, user="ana")
    api("createToken", {"name": "ci"}, user="ana", status=409)
    api("createToken", user="admin", token=lasting, status=403)
    page = api("listTokens", user="ana", pageSize=1)
    assert len(api("listTokens", user="ana", pageToken=page["nextPageToken"])["items"]) == 1
    api("listTokens", user="nobody", status=404)
    api("revokeToken", user="ana", name="ci")
    api("revokeToken", user="ana", name="ci", status=404)
    passwords = {"password": "second-password", "currentPassword": "first-password"}
    api("setPassword", passwords, user="ana", token=lasting)


def use_resources(api, endpoint):
    storage = {"endpoint": endpoint, "accessKey": "me", "secretKey": "hunter2", "pathStyle": True}
    catalog = {"name": "lake", "warehouse": "s3://bucket/lake", "storage": storage}
    assert not api("testCatalogDocument", catalog)["passed"]
    assert not api("testBucketDocument", {"name": "b", "location": "s3://bucket", "storage": storage})[
        "passed"
    ]
    assert api("testCatalogDocument", {"name": "lake"}, status=400)["error"]["field"] == "warehouse"
    shown = api("createResource", catalog, kind="Catalog")
    api("createResource", catalog, kind="Catalog", status=409)
    assert api("getResource", kind="Catalog", name="lake") == shown
    assert "name: lake" in api("getResource", kind="Catalog", name="lake", format="yaml").text
    for status in (None, 409):
        api("updateResource", shown | {"warehouse": "s3://b2b"}, kind="Catalog", name="lake", status=status)
    page = api("listResources", kind="Catalog", pageSize=1)
    api("listResources", kind="Catalog", pageToken=page["nextPageToken"])
    api("listResources", kind="Catalog", format="yaml")
    assert [api("testCatalog", name=name)["passed"] for name in ("lakehouse", "lake")] == [True, False]
    api("deleteResource", kind="Catalog", name="lakehouse", status=409)
    api("deleteResource", kind="Catalog", name="lake")
    api("getResource", kind="Catalog", name="lake", status=404)

    text = "kind: Group\nname: g\n---\nkind: User\nname: bo\ngroups: [{env: G}]\npassword: {file: p}"
    references = {"env": {"G": "g"}, "file": {"p": "long-enough"}}
    for dry_run in (True, False):
        api("apply", {"text": text, "origin": "a.yaml", "dryRun": dry_run, "references": references})
    api("apply", {"text": "kind: ["}, status=400)
    for kind in api.schemas["Kind"]["enum"]:
        api("listResources", kind=kind)


def use_queries(api):
    def run(sql, **fields):
        return api("submitQuery", {"sql": sql, "waitSeconds": 60} | fields)

    session = run("CREATE TABLE t (a INT, b ARRAY<DECIMAL(3, 1)>)")["session"]
    assert run("INSERT INTO t VALUES (1, array(1.5)), (2, NULL)", session=session)["affectedRows"] == 2
    assert "offset" in run("SELECT nope FROM t")["error"]
    query = run("SELECT * FROM t", dialect="trino", timeLimitSeconds=600)["id"]
    page = api("getResults", id=query, pageSize=1)
    api("getResults", id=query, pageToken=page["nextPageToken"], format="json")
    assert api("getResults", id=query, pageSize=1, format="arrow").headers["X-Next-Page-Token"]
    api("getResults", id=query, format="text")
    for file_format in ("csv", "parquet"):
        assert api("downloadResults", id=query, format=file_format).body
    assert api("getPlan", id=query)["plan"] and api("getQuery", id=query)["scanned"]

    endless = api("submitQuery", {"sql": ENDLESS})["id"]
    assert api("getQuery", id=endless, waitSeconds=0.1)["finished"] is None
    api("getResults", id=endless, status=409)
    api("cancelQuery", id=endless)
    assert api("getQuery", id=endless, waitSeconds=60)["state"] == "cancelled"
    api("getQuery", id="none", status=404)
    assert len(api("listQueries", user="admin", state="failed", protocol="api", text="nope")["items"]) == 1
    page = api("listQueries", pageSize=2)
    assert len(api("listQueries", pageToken=page["nextPageToken"])["items"]) == 3
    completion = {"sql": "SELECT lakeh", "prefix": "lakeh", "dialect": "spark", "session": session}
    assert api("complete", completion)["names"]
    assert len(api("splitScript", {"sql": "SELECT 1; SELECT 2", "dialect": "trino"})["statements"]) == 2
    for dialect in api.schemas["Dialect"]["enum"]:
        assert api("listFunctions", dialect=dialect)["functions"]


def use_loading(api):
    first, second = (api("upload", b"n\n1\n", name="n.csv")["id"] for _ in range(2))
    load = {"table": "n", "uploads": [first], "options": {"header": "true"}, "waitSeconds": 60}
    assert api("submitLoad", load | {"dryRun": True})["state"] == "succeeded"
    assert api("submitLoad", load)["affectedRows"] == 1
    api("submitLoad", load, status=404)
    api("deleteUpload", id=second)
    api("deleteUpload", id=second, status=404)


def use_names(api):
    api.server.sql("CREATE TABLE named (named INT COMMENT 'Its name')")
    table = {"catalog": "lakehouse", "database": "default", "table": "named"}
    page = api("listCatalogNames", pageSize=1)
    assert api("listCatalogNames", pageToken=page["nextPageToken"])["items"]
    assert api("listDatabaseNames", catalog="lakehouse")["items"]
    assert api("listTableNames", catalog="lakehouse", database="default")["items"]
    assert api("describeTable", **table)["columns"]
    api("describeTable", **table | {"table": "missing"}, status=404)
    assert len(api("search", text="named", limit=5, timeLimitSeconds=60)["hits"]) == 2
    assert api("search", text="named", catalog="missing", valid=False)["problems"]


def use_access(api):
    add_user(api.server, "cy")
    apply(
        api.server,
        access_policy("read", "t", allow=[item("select")]),
        masking_policy("mask", "t", "a", {"type": "custom", "expression": "a + 1"}),
        row_filter_policy("filter", "t", "a > 1"),
    )
    explained = api("explainAccess", user="cy", table="t")
    assert explained["rowFilters"] and explained["columns"][0]["mask"]
    assert api("explainAccess", table="t")["admin"]
    assert api("previewAccess", {"user": "cy", "table": "t"})["rows"] == [["3", None]]
    api("explainAccess", table="missing", status=404)
    api("explainAccess", table="a b", status=400)
    api("explainAccess", user="admin", table="t", token=api("createToken", user="cy")["token"], status=403)


def use_worksheets(api):
    sheet = api("createWorksheet", {"name": "first", "sql": "SELECT 1"})
    api("createWorksheet", {"name": "second", "domain": "cy-domain", "shared": True})
    assert api("getWorksheet", id=sheet["id"]) == sheet
    for status in (None, 409):
        api("updateWorksheet", sheet | {"sql": "SELECT 2"}, id=sheet["id"], status=status)
    page = api("listWorksheets", domain="cy-domain", pageSize=1)
    assert api("listWorksheets", pageToken=page["nextPageToken"])["items"][0]["shared"]
    api("deleteWorksheet", id=sheet["id"])
    api("deleteWorksheet", id=sheet["id"], status=404)


def use_import(api):
    """The server is its own outside catalog, so it has the table already."""
    server = api.server
    server.sql("CREATE TABLE to_import (n INT)")
    itself = {"name": "itself", "type": "iceberg-rest", "uri": f"{server.url}/iceberg", "token": server.token}
    api("createResource", itself, kind="Catalog")
    assert api("testCatalog", name="itself")["checks"][0]["name"] == "Connect"
    tables = api("importCatalog", {"from": "itself", "databases": ["default"]}, name="lakehouse")["tables"]
    assert {"name": "default.to_import", "outcome": "unchanged", "detail": ""} in tables


def test_every_operation_does_as_described(api, closed_endpoint):
    use_identities(api)
    use_resources(api, closed_endpoint)
    use_queries(api)
    use_loading(api)
    use_names(api)
    use_access(api)
    use_worksheets(api)
    use_import(api)
    api("getOpenApi", token=None)
    assert api.succeeded == api.operations.keys()
    api("signIn", {"user": "admin", "password": "x" * 20_000}, token=None, status=413)


def test_credentials_are_needed_wherever_the_document_says_so(api):
    guarded = [name for name, operation in api.operations.items() if operation.get("security") != []]
    assert api.operations.keys() - guarded == {"signIn", "startSession", "endSession", "getOpenApi"}
    for name in guarded:
        for token in (None, "wrong"):
            api(name, token=token, status=401, valid=False, **api.path_arguments(name))


def test_the_server_refuses_what_the_document_does(api):
    def refusal(name, body=None, /, **arguments):
        arguments = api.path_arguments(name) | arguments
        return api(name, body, status=400, valid=False, **arguments)["error"]["message"]

    def beyond(schema):
        schema = api.resolve(schema)
        limits = [schema[key] + step for key, step in [("minimum", -1), ("maximum", 1)] if key in schema]
        return limits + ["nonsense"] * ("enum" in schema)

    query = api("submitQuery", {"sql": "SELECT 1", "waitSeconds": 60})["id"]
    existing = {"id": query, "user": "admin", "name": "lakehouse"}
    for name, operation in api.operations.items():
        parameters = api.parameters(name)
        arguments = {key: value for key, value in existing.items() if key in parameters}
        for parameter in parameters.values():
            for value in beyond(parameter["schema"]) if parameter["in"] == "query" else []:
                assert parameter["name"] in refusal(name, **arguments, **{parameter["name"]: value})

        schema = api.resolve(api.request_schema(name)) if "requestBody" in operation else {}
        if "properties" not in schema:
            continue
        least = {field: api.example(schema["properties"][field]) for field in schema.get("required", [])}
        message = refusal(name, least | {"surplus": 1}, **arguments)
        assert 'no field "surplus"' in message
        for field in least:
            assert field in refusal(name, {key: least[key] for key in least.keys() - {field}}, **arguments)
        for field, described in schema["properties"].items():
            wrong_type = "x" if field == "parameters" else []
            for value in [wrong_type, *beyond(described)]:
                message = refusal(name, least | {field: value}, **arguments)
                assert field in message and "no field" not in message


def test_the_schema_of_each_kind_has_the_fields_that_the_server_takes(api):
    """Each kind names its fields when it meets an unknown one."""
    kinds = api("listResources", kind="Nonsense", status=400, valid=False)["error"]["message"]
    assert set(re.findall(r"\w+", kinds.split("are:")[1])) == set(api.schemas["Kind"]["enum"])
    for kind in api.schemas["Kind"]["enum"]:
        body = {"name": "x", "qqqqqqqqqqqq": 1}
        message = api("createResource", body, kind=kind, status=400, valid=False)["error"]["message"]
        fields = set(re.findall(r"\w+", message.split("fields here are")[1])) | {"version"}
        for schema in (kind, f"{kind}Input"):
            assert api.schemas[schema]["properties"].keys() == fields
