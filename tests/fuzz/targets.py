"""Our parsers, each with sound inputs and with what must hold for any input. `check` raises if it does not."""

import gzip
import hmac
import json
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from math import prod
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple
from urllib.parse import urlencode

import numpy as np
from pydantic import ValidationError

from agents.router import COMMAND_OF, LONGEST, Message, route
from agents.runtime.reading.slots import find_group, find_time, normalise
from agents.runtime.reading.zones import find_zone, zone_named
from board.records.read import MAX_BYTES, read_record
from board.records.record import RecordError
from bot.channels.web.init_data import signed_visitor
from bot.channels.web.posts import LARGEST_POST, Post, Visitor
from bot.conversation.reviewing.intake import time_of
from bot.gtp.commands import NAMES, Commands, Options
from bot.gtp.server import respond
from bot.kept import Source
from bot.messages import Incoming, Person
from engine.embedded.features import features
from engine.embedded.network import float_network
from engine.embedded.weights import read_weights
from engine.errors import EngineError
from engine.levels.level import Level
from tests.fuzz.mutation import decoded, encoded
from tests.support.boards import played
from tests.support.games import BLUNDER
from tests.support.telegram import TOKEN


class Target(NamedTuple):
    check: Callable[[bytes, SimpleNamespace], Awaitable[None]]  # given a real `engine`, and a `folder` to write in
    seeds: list[bytes]
    words: list[str]
    longest: int  # bytes


def _lines(text):
    return [encoded(line.strip()) for line in text.strip().replace("\n", "|").split("|")]


MESSAGES = _lines("""
    d4|/play Q16|I play at e-5|下在D4|pass|/undo|/new 9 black 10k handicap 2 komi 6.5 japanese
    /new 十九路 让三子 贴7.5目|/life C3
    let's play 13x13, I'm about 12 kyu and give you 3 stones|is my group in the upper right corner alive?
    move 15|第15手呢|what about b2?|/review 1 white komi 0.5|/daily 08:30 Europe/Paris|每天晚上八点半发题|/settings 5k
    https://online-go.com/game/12345|(;SZ[9];B[ee];W[cc])|/sgf 1|/games 2|/resume #1|/why@shoutan_bot e5|/pick c #1.2
""")
WORDS = [
    *(f"/{command} " for command in COMMAND_OF.values()),
    *("komi", "handicap", "h", "k", "dan", "x", "by", "black", "white", "pass", "yes", "move ", "at ", "pm", " ", " #"),
    *("点", "半", "十", "两", "级", "让", "A1", "T19", "Z99", "i5", "a0"),
]


async def _words(data, _):
    found = route(Message(text=(text := decoded(data))[:LONGEST]))
    assert not re.search("[\0\ud800-\udfff]", found.argument), "no database takes this"
    assert len(found.options.as_typed().encode()) <= 50, "it must fit a button"
    found.model_dump_json()
    find_group(normalise(text))


async def _zones(data, _):
    if (at := find_time(text := normalise(decoded(data)))) is not None:
        assert at.tzinfo is None
    if zone := find_zone(text):
        assert abs(datetime.now(zone_named(zone)).utcoffset().total_seconds()) < 15 * 3600


RECORDS = {
    "sgf": [
        BLUNDER,
        "(;GM[1]SZ[19]HA[2]KM[375]AP[foxwq]PB[柯洁]BR[9段]RU[Chinese]RE[W+R]C[a \\] b];W[dd](;B[tt];W[])(;B[aa]))(;)",
        "(;SiZe[9:9]AB[aa:cc][ee]AW[dd]PL[W];W[ab];AE[bb]AW[ii];B[bb])",
    ],
    "gib": [
        "\\HS\n\\[GAMEBLACKNAME=Ann (3K)\\]\n\\[GAMEWHITENAME=Bob (2K)\\]\n"
        "\\[GAMEINFOMAIN=GRLT:0,ZIPSU:35,DUM:0,GONGJE:65,\\]\n\\[GAMETAG=C2027:01:02:03:04,W1,Z35,G65,\\]\n\\HE\n"
        "\\GS\nINI 0 1 2 &4\nSTO 0 2 2 15 2\nSKI 0 3\nSTO 0 4 2 2 2\n\\GE\n"
    ],
    "ngf": ["Game\n19\nBob 1D\nAnn 1D\nsite\n2\n0\n6\n20270102\n5\nWhite wins by resign\n2\nPMABWQDDQ\nPMACBEFFE\n"],
    "ugi": [
        "[Header]\nSize=13\nHdcp=2,0.50\nPlayerB=Ann,3k,,\nPlayerW=Bob,1k,,\nWinner=W,C\nDate=2027/01/02\n"
        "CoordinateType=IGS\n[Data]\nDD,B1,0,0\nJJ,B1,0,0\nCD,W1,1,4\nYA,B1,2,0\n[Figure]\n"
    ],
}
_RECORD_WORDS = [
    *("(;", ";", "B[aa]", "W[]", ";B[];AB[aa:ss]", "AE[", "[ss:aa]", "[zz]", "[AA]", "[]", "\\]", "\n"),
    *(f"{name}[" for name in ("HA", "SZ", "KM", "PB", "DT", "RE", "C")),
    *("\nSTO 0 1 1 1 1", "\nSKI", "\nINI 0 1 9", "GRLT:", "GONGJE:", "\\GE"),
    *(f"\n\\[GAME{name}=" for name in ("INFOMAIN", "TAG", "BLACKNAME")),
    *("\nPMABBQQ", "\n pmabbqq", "\n[Data]\n", "\nAA,B1,0", "Size="),
]


async def _record(data, _):
    """What is accepted must also be stored, and read back as the same game."""
    try:
        record = read_record(data)
    except RecordError as error:
        message = str(error)
    else:
        record.playable().positions()
        stored = Source.of(record, time_of(record)).model_dump_json()
        again = Source.model_validate_json(stored).record()
        assert (again.moves, again.edits, again.setup.black) == (record.moves, record.edits, record.setup.black)
        assert len(stored) < 100_000, "a review's row is read at every tap"
        assert 0 <= record.setup.handicap < record.setup.size**2, "more handicap stones than points"
        return
    assert 0 < len(message.encode()) < 1000
    assert not re.search(r"int\(|float|literal|unpack|index|object|in list", message), "Python's words name no cause"


_GTP = [
    "1 boardsize 5\nkomi 0.5\nplay b C3\ngenmove w\nundo\nshowboard\nfinal_score\nfinal_status_list dead",
    "boardsize 7\nfixed_handicap 2\ntime_settings 60 10 5\ntime_left w 9 1\nreg_genmove w\nkgs-rules aga # note",
    "boardsize 5\nplace_free_handicap 3\nclear_board\nset_free_handicap A1 B2\nplay w pass\nknown_command quit",
    "loadsgf FILE 3\nundo\nplay black A1\nkomi 7\nlist_commands",
]


async def _gtp(data, bench):
    (file := Path(bench.folder, "game.sgf")).write_text(RECORDS["sgf"][2])
    commands = Commands(bench.engine, Options(Level.parse("20k"), seed=0))
    await respond(commands, "boardsize 5")
    for line in data.decode("utf-8", "replace").split("\n")[:20]:
        line = line.replace("/", "").replace("FILE", str(file))  # so that no other folder is read
        answer, _ = await respond(commands, line)
        assert not answer or (answer[0] in "=?" and answer.index("\n\n") == len(answer) - 2)


def tiny_network(binary=False):
    """A sound network of two blocks, in the text or the binary form."""
    random = np.random.default_rng(0)

    def floats(*shape):
        values = random.uniform(0.1, 0.3, prod(shape)).astype("<f4")
        return b"@BIN@" + values.tobytes() if binary else " ".join(f"{value:.1f}" for value in values).encode()

    def words(*parts):
        return b"\n".join(part if isinstance(part, bytes) else str(part).encode() for part in parts)

    def conv(ins, outs, side=1):
        return words("conv", side, side, ins, outs, 1, 1, floats(side, side, ins, outs))

    def matrix(ins, outs):
        return words("matrix", ins, outs, floats(ins, outs))

    def dense(ins, outs):
        return words(matrix(ins, outs), "bias", outs, floats(outs))

    norm = words("norm", 2, 0.001, 1, 1, *(floats(2) for _ in range(4)), "relu")
    pooled = words(conv(2, 2), conv(2, 2), norm, matrix(6, 2), norm)
    return words(
        *("tiny", 8, 22, 19, "trunk", 2, 2, 2, 2, 2, 2, conv(22, 2), matrix(19, 2)),
        *("ordinary_block", "a", norm, conv(2, 2, 3), norm, conv(2, 2), "gpool_block", "b", norm, pooled, conv(2, 2)),
        *(norm, "policy", pooled, conv(2, 1), matrix(6, 1)),
        *("value", conv(2, 2), norm, dense(6, 2), "relu", dense(2, 3), dense(2, 4), conv(2, 1)),
    )


async def _network(data, bench):
    (file := Path(bench.folder, "net.gz" if data.startswith(b"\x1f\x8b") else "net.bin")).write_bytes(data)
    with suppress(EngineError):
        weights = read_weights(file)
        norms = (weights.tip, weights.value_norm, weights.policy.norm, *(norm for norm, _ in weights.blocks))
        assert all(np.isfinite(norm).all() for norm in norms)
        (answer,) = float_network(weights).evaluate([features(played("C3", 5))])
        assert answer.ownership.size == 25


_POSTS = [
    {"key": "0123456789abcdef", "text": "E5"},
    {"key": "0123456789abcdef", "text": "/pass #1.2", "tapped": "a1", "label": "Pass", "more": [[{"deep": 1}]]},
    {"key": "0123456789abcdef", "file": {"name": "game.sgf", "data": "KDtCW2FhXSk="}},
]


async def _post(data, _):
    try:
        post = Post.model_validate_json(data)
    except ValidationError:
        return
    incoming = post.incoming(Visitor(Person(id="web:1", name="Ann")))
    assert Incoming.model_validate_json(incoming.model_dump_json()) == incoming
    assert len(post.line().model_dump_json()) < 10_000
    assert (incoming.key + incoming.tapped_message).isprintable(), "these become keys in the database"


async def _launch(data, _):
    """The Mini App's word on its user: as a stranger would send it, and as Telegram would sign it."""
    assert signed_visitor(decoded(data), TOKEN) is None
    fields = {"auth_date": int(time.time()), "user": data.decode("utf-8", "replace")}
    text = "\n".join(f"{name}={value}" for name, value in fields.items()).encode()
    fields["hash"] = hmac.digest(hmac.digest(b"WebAppData", TOKEN.encode(), "sha256"), text, "sha256").hex()
    if visitor := signed_visitor(urlencode(fields), TOKEN):
        assert not re.search("[\0\ud800-\udfff]", visitor.person.id + visitor.person.name)


_JSON_WORDS = ['"text":', '"file":', '"tapped":', "null", "true", "[", '{"a":', '"', "=", "&hash=", "\\n"]

TARGETS = {
    "words": Target(_words, MESSAGES, WORDS, 4 * LONGEST),
    "zones": Target(
        _zones,
        _lines("08:30 Europe/Paris|7pm UTC+5:30|gmt -3|东八区 晚上八点半|at 9 São Paulo|new york time|北京|noon pst"),
        ["utc", "gmt", "+", "−", "东", "西", "区", "点", "十", ":", "pm", "at ", "america/", "etc/", "posix/", " "],
        LONGEST,
    ),
    **{name: Target(_record, list(map(encoded, texts)), _RECORD_WORDS, MAX_BYTES) for name, texts in RECORDS.items()},
    "gtp": Target(_gtp, list(map(encoded, _GTP)), [*(f"\n{name} " for name in NAMES), " b", " A1", " pass"], 100_000),
    "network": Target(
        _network,
        [tiny_network(), tiny_network(binary=True), gzip.compress(tiny_network(binary=True), mtime=0)],
        ["@BIN@", "\n", "\n1\n", "\n3\n", "gpool_block", "3e38", "-", "1e-45"],
        2_000_000,
    ),
    "posts": Target(_post, [json.dumps(post).encode() for post in _POSTS], _JSON_WORDS, LARGEST_POST),
    "launch": Target(_launch, [b'{"id": 5, "first_name": "Ann", "language_code": "en"}'], _JSON_WORDS, 8_000),
}
