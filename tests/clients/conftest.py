"""A server that a module's tests share."""

import pytest
from every_type import create_every_type
from support.governance import Client
from support.program import Tarn
from support.server import Server


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory, program_env):
    """Has the tables that the recipes of docs/clients.md read, and `every_type`."""
    with Server(Tarn(tmp_path_factory.mktemp("shared"), program_env)) as server:
        admin = Client(server)
        admin.rows(
            "CREATE DATABASE sales",
            "CREATE TABLE sales.orders (id BIGINT, region STRING, amount DECIMAL(10,2))",
            "INSERT INTO sales.orders VALUES (1, 'EU', 9.50), (2, 'EU', 20.00), (3, 'US', 7.25)",
        )
        create_every_type(admin)
        yield server
