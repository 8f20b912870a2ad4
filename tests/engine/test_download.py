import socket

import pytest

from engine import download
from engine.errors import EngineError


def serve(monkeypatch, data):
    fetches = []

    async def fetch(channel):
        fetches.append(channel)
        return data

    monkeypatch.setattr(download, "_fetch", fetch)
    return fetches


async def test_a_damaged_copy_is_replaced_and_a_good_one_is_kept(network_file, tmp_path, monkeypatch, caplog):
    fetches = serve(monkeypatch, network_file.read_bytes())
    (tmp_path / download.NAME).write_bytes(b"half a file")
    for _ in range(2):
        assert (await download.default_network(tmp_path)).read_bytes() == network_file.read_bytes()
    assert len(fetches) == len(caplog.records) == 1
    assert "damaged" in caplog.text


async def test_a_wrong_checksum_saves_nothing(tmp_path, monkeypatch):
    serve(monkeypatch, b"something else")
    with pytest.raises(EngineError, match="checksum"):
        await download.default_network(tmp_path)
    assert not list(tmp_path.iterdir())


async def test_a_failed_download_is_one_line_that_names_the_makers_copy(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(EngineError, match=r"^Could not fetch[^\n]*katagoarchive.org[^\n]*SHOUTAN_NETWORK[^\n]*$"):
            await download.default_network(tmp_path, f"http://127.0.0.1:{closed.getsockname()[1]}/channel")
