"""Runs queries through /api/v1 without fetching their rows."""

from urllib.parse import urlencode

from support.server import ADMIN

QUERIES = "/api/v1/queries"


def submit(server, sql, token=ADMIN, **fields):
    return server.post(QUERIES, {"sql": sql, **fields}, token=token, status=201).json


def run(server, sql, token=ADMIN, **fields):
    query = submit(server, sql, token, waitSeconds=60, **fields)
    assert query["state"] == "succeeded", query
    return query


def address(query, part="", **parameters):
    """`part` is such as "/plan"."""
    return f"{QUERIES}/{query['id']}{part}?{urlencode(parameters)}"


def look(server, query, wait=0, token=ADMIN):
    return server.get(address(query, waitSeconds=wait), token=token, status=200).json
