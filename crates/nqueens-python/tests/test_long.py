import zlib

import pytest

import nqueens_toolkit as nq


def test_a_count_keeps_a_ledger_that_the_command_merges(tmp_path, command):
    ledger = tmp_path / "q.ledger"
    assert nq.count(14, ledger=ledger) == 365596
    whole = ledger.read_text()
    assert nq.count(14, ledger=str(ledger), unique=True) == 45752
    assert ledger.read_text() == whole
    assert command(f"merge {ledger} --json")[0]["count"] == "365596"
    assert nq.time_to_count(14, ledger=ledger) == (0, 0)


def test_a_gap_names_the_call_that_fills_it(tmp_path):
    first = nq.count_shard(14, "0/2", ledger=tmp_path / "part0")
    with pytest.raises(nq.Undecided, match="missing") as caught:
        nq.merge(tmp_path.glob("part*"))
    second = eval(str(caught.value).splitlines()[-1].strip(), vars(nq))
    assert (second.shard, second.plan) == ("1/2", first.plan)
    assert nq.merge(tmp_path.glob("part*"), recheck=3) == (first.thirds + second.thirds) // 3 == 365596


def test_a_damaged_line_is_a_warning_and_a_wrong_total_is_never_returned(tmp_path):
    ledger = tmp_path / "q.ledger"
    nq.count(12, ledger=ledger, plan=1)
    header, *lines, last = ledger.read_text().splitlines()
    ledger.write_text("\n".join([header, *lines, last.replace("thirds=", "thirds=1"), ""]))
    with pytest.warns(UserWarning, match="damaged") as caught:
        assert nq.count(12, ledger=ledger) == 14200
    assert caught[0].filename == __file__

    unit, thirds, _ = last.split()
    forged = f"{unit} thirds={int(thirds.removeprefix('thirds=')) + 3}"
    checksum = zlib.crc32(f"{header.rpartition(' ')[0]} {forged}".encode())
    ledger.write_text("\n".join([header, *lines, f"{forged} crc={checksum:08x}", ""]))
    for call in [lambda: nq.merge(ledger), lambda: nq.count(12, ledger=ledger)]:
        with pytest.raises(RuntimeError, match="14201, and the published value is 14200"):
            call()


def test_a_file_that_is_no_ledger_is_refused_and_left_alone(tmp_path):
    (tmp_path / "thesis").write_text("my thesis")
    with pytest.raises(ValueError, match="not a ledger"):
        nq.count(8, ledger=tmp_path / "thesis")
    assert (tmp_path / "thesis").read_text() == "my thesis"
    with pytest.raises(OSError, match="cannot read"):
        nq.merge(tmp_path / "missing")
