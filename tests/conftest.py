import os

import pytest
from hypothesis import settings

from engine.download import default_network
from engine.embedded.weights import read_weights
from engine.launch import open_engine
from tests.support.postgres import postgres_server, programs
from tests.support.programs import missing

os.environ["PTB_TIMEDELTA"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
async def network_file():
    return await default_network()


@pytest.fixture(scope="session")
def weights(network_file):
    return read_weights(network_file)


@pytest.fixture(scope="session")
async def engine(network_file):
    async with open_engine(network_file) as engine:
        yield engine


@pytest.fixture(scope="session")
def postgres():
    """One server for the session. A test that stops it starts it again."""
    if not programs():
        missing("PostgreSQL's initdb")
    with postgres_server(fsync="off") as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    return postgres.fresh()
