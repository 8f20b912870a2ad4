from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sgfmill import sgf

from board.records.read import read_record
from board.records.record import Record, RecordError
from board.records.write import Note, write_sgf
from board.rules import Rules, Setup
from board.values import BLACK, PASS, WHITE, ByColor, Move, Point

NAMES = st.text(st.characters(categories=["L", "N", "P"], max_codepoint=127) | st.sampled_from("[]\\();"), max_size=12)


def read(text):
    return read_record(text.encode())


@given(st.sampled_from(Rules), st.sampled_from([0, 1, 2, 9]), NAMES, NAMES)
def test_what_is_written_reads_back_here_and_in_sgfmill(rules, handicap, black, white):
    setup = Setup.standard(19, rules, handicap)
    moves = (Move(setup.first, Point.parse("C17")), Move(setup.first.other, PASS))
    record = Record(setup, moves, ByColor(black, white), ByColor("", "3k"), "W+R", "2027-01-02")
    data = write_sgf(record)
    assert read_record(data) == replace(record, setup=replace(setup, black=tuple(sorted(setup.black))))
    game = sgf.Sgf_game.from_bytes(data)
    assert (game.get_player_name("b") or "", game.get_komi()) == (black, setup.komi)
    assert [node.get_move()[1] for node in game.get_main_sequence()[1:]] == [(16, 2), None]


@pytest.mark.parametrize(
    ("written", "komi"), [("375", 7.5), ("50", 0.5), ("650", 6.5), ("3.75", 7.5), ("6,5", 6.5), ("-20", -20)]
)
def test_komi_as_servers_write_it(written, komi):
    record = read(f"(;AP[foxwq]KM[{written}];B[pd])")
    assert (record.setup.komi, record.komi_assumed) == (komi, False)


@pytest.mark.parametrize(("header", "komi"), [("HA[0]RU[Chinese]", 7.5), ("HA[0]", 6.5), ("HA[1]", 0.5)])
def test_a_komi_of_nothing_is_believed_of_all_but_fox(header, komi):
    fox, other = read(f"(;KM[0]{header}AP[foxwq];B[pd])"), read(f"(;KM[0]{header};B[pd])")
    assert (fox.setup.komi, fox.komi_assumed, other.setup.komi, other.komi_assumed) == (komi, True, 0, False)


def test_a_name_that_fox_cut_in_a_character_spoils_no_other():
    data = b"(;AP[foxwq]PB[" + "围棋".encode()[:-1] + "]PW[天下第一];B[pd])".encode()
    assert read_record(data).names.white == "天下第一"


@pytest.mark.parametrize("header", ["", "KM[]"])
def test_a_missing_komi_is_marked_as_assumed(header):
    assert read(f"(;{header};B[pd])").komi_assumed


@pytest.mark.parametrize("header", ["HA[2]AB[pd][dp]", "HA[2];AB[pd][dp]", "HA[2]", "AB[pd][dp]"])
def test_handicap_stones_are_found_wherever_they_are_written(header):
    setup = read(f"(;{header};W[dd])").setup
    assert (setup.handicap, set(map(str, setup.black)), setup.first) == (2, {"Q16", "D4"}, WHITE)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("gb18030", "柯洁九段对申真谞"), ("cp932", "井山裕太の表"), ("cp949", "이세돌 구단"), ("utf-16", "吴清源")],
)
def test_names_read_right_without_a_declared_encoding(encoding, name):
    assert read_record(f"(;PB[{name}]PW[{name}];B[pd])".encode(encoding)).names.black == name


def test_the_main_line_is_the_first_branch_of_the_first_game_whatever_the_comments_hold():
    record = read("Forwarded (sic):\r\n( ;SZ[9]C[a ) or (; \\] B[aa\\]]\r\n(;B[ee](;W[cc])(;W[gg]))(;B[aa]))(;B[dd])")
    assert (list(map(str, record.moves)), record.games) == (["B E5", "W C7"], 2)


def test_a_long_game_nested_move_by_move_is_read():
    assert len(read("(;" + "(;B[](;W[]" * 500 + ")" * 1001).moves) == 1000


def test_moves_stand_as_recorded_even_against_ko_or_out_of_turn():
    positions = read("(;SZ[5]AB[bb][ac][bd]AW[cb][bc][dc][cd];B[cc];W[bc];W[ee])").positions()
    assert positions[-1].captures == (1, 1)
    assert [position.to_play for position in positions] == [BLACK, WHITE, WHITE, BLACK]


def test_stones_added_in_mid_game_are_on_the_board_and_survive_writing():
    record = read("(;SZ[9];B[ee];AE[ee]AW[aa];W[cc])")
    assert record.positions()[-1].grid.sum() == 2 * WHITE
    assert read_record(write_sgf(record)).edits == record.edits


def test_gib_and_ngf_are_known_by_their_content():
    gib = read("\\HS\n\\[GAMEBLACKNAME=Ann (3K)\\]\n\\HE\n\\GS\nINI 0 1 0 &4\nSTO 0 2 1 15 3\n\\GE\n")
    ngf = read("Game\n19\nBob 1D\nAnn 1D\nsite\n0\n0\n6\n20270102\n5\nWhite wins\n1\nPMABBQEEQ\n")
    assert read("Game\r19\rBob 1D\rAnn 1D\rsite\r0\r0\r6\r20270102\r5\rWhite wins\r1\rPMABBQEEQ\r") == ngf
    assert read("Game\n19\nBob\xa01D\nAnn 1D\nsite\n0\n0\n6\n20270102\n5\nWhite\xa0wins\n1\nPMABBQEEQ\n") == ngf
    assert gib.moves == ngf.moves == (Move(BLACK, Point.parse("Q16")),)
    assert (gib.names.black, gib.setup.komi, ngf.names.black, ngf.setup.komi) == ("Ann", 0, "Ann", 6.5)


def test_gib_has_passes_and_komi_that_white_gives():
    header = "\\HS\r\n\\[GAMEINFOMAIN=GRLT:3,ZIPSU:0,DUM:5,GONGJE:0,TCNT:4,\\]\r\n\\HE\r\n\\GS\r\nINI 0 1 2 &4\r\n"
    record = read(header + "SKI 0 2\r\nSTO 0 3 1 2 2\r\nSKI 0 4\r\nSKI 0 5\r\n\\GE\r\n")
    assert list(map(str, record.moves)) == ["W pass", "B C17", "W pass", "B pass"]
    assert (record.setup.handicap, record.setup.komi) == (2, -5)


def test_an_ngf_header_that_cannot_be_read_leaves_the_komi_assumed():
    assert read("GIcup\nGIAnn\nGIBob\nGI\nGI\nGI2027-1-2\nGI19\nGI0\nGI0\nGI6\nGI1\nPMABBREER\n").komi_assumed


@pytest.mark.parametrize(("coordinates", "point"), [("IGS", "C4"), ("JPN", "C10")])
def test_ugi(coordinates, point):
    header = f"Size=13\nHdcp=2,0.50\nPlayerB=安倍,3k,,\nPlayerW=Bob,1k,,\nWinner=W,C\nCoordinateType={coordinates}\n"
    data = "DD,B1,0,0\nJJ,B1,0,0\nCD,W1,1,4\nYA,B1,2,0\n[Figure]\n.Text,0\nよろしくお願いします (;B[aa])\n.EndText\n"
    record = read_record(f"[Header]\n{header}[Data]\n{data}".replace("\n", "\r\n").encode("cp932"))
    assert list(map(str, record.moves)) == [f"W {point}", "B pass"]
    assert (record.names, record.ranks, record.result) == (("安倍", "Bob"), ("3k", "1k"), "W+R")
    assert (record.setup.size, record.setup.handicap, len(record.setup.black), record.setup.komi) == (13, 2, 2, 0.5)


def test_a_game_is_playable_up_to_a_move_on_a_stone():
    assert len(read("(;B[aa];W[bb];B[bb];W[cc])").playable().moves) == 2


def test_notes_are_comments_and_variations_that_leave_the_main_line_alone():
    record = read("(;SZ[9];B[ee];W[aa];B[cc])")
    note = Note("a ] b \\ (;B[ii])", (Point(4, 4),), (Move(WHITE, Point(2, 2)), Move(BLACK, PASS)))
    data = write_sgf(record, {0: Note("概要"), 2: note})
    root, first, second, _ = sgf.Sgf_game.from_bytes(data).get_main_sequence()
    assert (root.get("C"), second.get("C"), second.get("LB")) == ("概要", note.comment, [((2, 2), "A")])
    assert (first[1].get_move(), read_record(data).moves) == (("w", (2, 2)), record.moves)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("1. e4 e5 (a good start)", "not a game record"),
        ("(;GM[3];B[aa])", "another game"),
        ("(;SZ[25];B[aa])", "board size is 25"),
        ("(;SZ[9:13])", "must be square"),
        ("(;SZ[9];B[aa];W[pd])", "move 2 is off the 9x9 board"),
        ("(;B[a])", "not on a Go board"),
        ("(;B[aa];W[b", "cut short"),
        ("(;B[aa];W[bb]", "cut short"),
        ("\\HS\n\\HE\n\\GS\nSTO 0 2 1 15 3\nSTO 0 3", "cut short"),
        ("Game\n19\nBob\nAnn\nsite\n0\n0\n6\n20270102\n5\nWhite wins\n80\nPMABBQEEQ\n", "cut short"),
        ("[Header]\nSize=19\n", "cut short"),
        ("[Header]\nSize=21\n[Data]\n", "board size is 21"),
        pytest.param("(;" * 900_000, "1000 moves", id="deep"),
        pytest.param("(;AB" + "[aa:ss]" * 200_000 + ")", "too many stones", id="crowded"),
        ("(;KM[lots])", "komi 'lots'"),
        ("(;B[aa];W[aa])", "move 2: W A19 is illegal: occupied"),
        pytest.param("(;" + ";B[]" * 1001 + ")", "1000 moves", id="long"),
        pytest.param("(;C[" + "x" * 2_000_000 + "])", "2 MB", id="large"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(RecordError, match=cause):
        read(text).positions()


@given(
    st.lists(st.sampled_from([*"();[]\\:", "B", "W", "AB", "AE", "SZ", "KM", "HA", "PL", "aa", "tt", "9", "2", "é"]))
)
def test_any_text_gives_a_game_or_a_record_error(parts):
    try:
        record = read("(;" + "".join(parts) + ")")
        assert len(record.positions()) == len(record.moves) + 1
    except RecordError as error:
        assert str(error)  # noqa: PT017
