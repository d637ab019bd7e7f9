//! Ledgers, shards and `merge`.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::run::*;

/// Written by the first release, in format 1 and plan 1. Never write these again.
const HALF_DONE: [(u32, &str, &str); 3] = [
    (14, include_str!("../ledgers/n14-half.ledger"), "365596\n"),
    (17, include_str!("../ledgers/n17-half.ledger"), "95815104\n"),
    (18, include_str!("../ledgers/n18-half.ledger"), "666090624\n"),
];

fn lines(path: &Path) -> usize {
    fs::read(path).map_or(0, |bytes| bytes.iter().filter(|&&byte| byte == b'\n').count())
}

/// A record of n = 14 with a sound checksum.
fn forged(unit: u64, thirds: u128) -> String {
    let words = format!("unit={unit} thirds={thirds}");
    let checksum = crc32fast::hash(format!("nqueens-ledger format=1 n=14 plan=1 {words}").as_bytes());
    format!("{words} crc={checksum:08x}\n")
}

#[test]
fn ledgers_of_version_1_resume() {
    for (n, ledger, total) in HALF_DONE {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("l"), ledger).unwrap();
        run_in(folder.path(), "merge l").fails(3, &format!("nqueens count {n} --plan 1 --ledger l"));
        assert_eq!(
            run_in(folder.path(), &format!("count {n} --ledger l")).fails(0, "resuming").stdout,
            total
        );
        assert!(fs::read_to_string(folder.path().join("l")).unwrap().starts_with(ledger));
        assert_eq!(run_in(folder.path(), "merge l --recheck 5").ok(), total);
    }
}

#[test]
fn ledgers_of_plan_2_resume() {
    // Never write these again either. Each has every other unit, of an even, a balanced and an odd board.
    for (n, ledger, total) in [
        (14, include_str!("../ledgers/n14-half-plan2.ledger"), "365596\n"),
        (16, include_str!("../ledgers/n16-half-plan2.ledger"), "14772512\n"),
        (17, include_str!("../ledgers/n17-half-plan2.ledger"), "95815104\n"),
    ] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("l"), ledger).unwrap();
        run_in(folder.path(), "merge l").fails(3, "--plan 2");
        run_in(folder.path(), &format!("count {n} --shard 1/2 --plan 2 --ledger rest")).fails(0, "");
        assert_eq!(run_in(folder.path(), "merge l rest --recheck 5").ok(), total);
        assert_eq!(
            run_in(folder.path(), &format!("count {n} --ledger l")).fails(0, "resuming").stdout,
            total
        );
    }
}

#[test]
fn a_torn_line_is_dropped_and_a_damaged_one_is_named_and_done_again() {
    let (folder, (_, ledger, total)) = (tempdir().unwrap(), HALF_DONE[0]);
    let damaged = ledger.replace("unit=2 thirds=", "unit=2 thirds=1");
    fs::write(folder.path().join("l"), &damaged[..damaged.len() - 5]).unwrap();
    assert_eq!(run_in(folder.path(), "count 14 --ledger l").fails(0, "l, line 5 is damaged").stdout, total);
    let merged = run_in(folder.path(), "merge l");
    assert_eq!(merged.stderr.matches("damaged").count(), 1);
    assert_eq!(merged.ok(), total);
    assert_eq!(run_in(folder.path(), "count 14 --ledger l --unique").ok(), "45752\n");
    assert_eq!(run_in(folder.path(), "merge l --unique").ok(), "45752\n");
}

#[test]
fn what_is_not_this_counts_ledger_is_refused_and_left_untouched() {
    let (folder, ledger) = (tempdir().unwrap(), HALF_DONE[0].1);
    let bad_header = ledger.replacen("n=14", "n=15", 1);
    for (text, cause) in
        [("my thesis", "not a ledger"), (ledger, "for n = 14"), (&bad_header, "header is damaged")]
    {
        fs::write(folder.path().join("l"), text).unwrap();
        run_in(folder.path(), "count 15 --ledger l").fails(2, cause);
        run_in(folder.path(), "count 14 --ledger l --output ./l").fails(2, "would replace");
        run_in(folder.path(), "merge l --output l").fails(2, "would replace");
        assert_eq!(fs::read_to_string(folder.path().join("l")).unwrap(), text);
    }
    run_in(folder.path(), "count 8 --output l").fails(2, "it is a ledger");
    fs::create_dir(folder.path().join("sub")).unwrap();
    run_in(folder.path(), "count 8 --ledger sub/../new --output new").fails(2, "would replace");
    run_in(folder.path(), "count 8 --ledger .").fails(2, "plain file");
}

#[test]
fn shards_of_any_cut_and_back_end_merge_and_a_gap_names_its_commands() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    assert!(
        run("count 15 --shard 0/3 --ledger a --backend portable --threads 1").ok().starts_with("shard 0/3")
    );
    run("count 15 --shard 1/2 --ledger b --threads 3").ok();
    let gap = run("merge b a").fails(3, "missing");
    let commands: Vec<_> = gap.stderr.lines().filter_map(|line| line.strip_prefix("  nqueens ")).collect();
    assert_eq!((gap.stdout.as_str(), commands.len()), ("", 2));
    commands.iter().for_each(|command| drop(run(command).ok()));
    let report =
        run("merge n15-shard-2-of-3.ledger a b a n15-shard-1-of-3.ledger --json --recheck 1000").json();
    assert!(
        report["count"] == "2279184"
            && report["matches_published"] == true
            && report["rechecked_units"] == 255
    );
    run("count 15 --shard 1/4 --ledger q15-part01").ok();
    run("merge q15-part01").fails(3, "--shard 3/4 --plan 1 --ledger q15-part03");
    run("count 14 --ledger other").ok();
    run("merge a other").fails(2, "n = 14");
}

#[test]
fn a_wrong_record_is_caught_by_its_twin_by_a_recheck_and_by_the_total() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    run("count 14 --ledger right").ok();
    let right = fs::read_to_string(folder.path().join("right")).unwrap();
    let line = right.split_inclusive('\n').find(|line| line.starts_with("unit=7 ")).unwrap();
    let thirds: u128 = line.split([' ', '=']).nth(3).unwrap().parse().unwrap();
    fs::write(folder.path().join("wrong"), right.replace(line, &forged(7, thirds + 3))).unwrap();
    fs::write(folder.path().join("uneven"), right.replace(line, &forged(7, thirds + 1))).unwrap();
    let refusals = [
        ("merge right wrong", "unit 7 disagree"),
        ("merge wrong --recheck 96", "recount disagrees"),
        ("merge wrong", "365597, and the published value is 365596"),
        ("count 14 --ledger wrong", "365597, and the published value is 365596"),
        ("merge uneven", "failed its own check"),
    ];
    for (arguments, cause) in refusals {
        assert_eq!(run(arguments).fails(1, cause).stdout, "");
    }
    assert_eq!(run("merge wrong --json").json()["matches_published"], false);
}

#[test]
fn a_count_that_is_killed_again_and_again_ends_in_the_right_total() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("l");
    for round in 0..20 {
        let (before, mut child) = (lines(&path), start(folder.path(), "count 18 --ledger l"));
        while lines(&path) < before + round % 7 && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        child.kill().unwrap();
        assert_eq!(wait(child).stderr.matches("error").count(), 0);
    }
    assert_eq!(run_in(folder.path(), "count 18 --ledger l").ok(), "666090624\n");
}

#[cfg(unix)]
#[test]
fn a_second_process_is_refused_and_a_signal_says_how_to_resume() {
    let folder = tempdir().unwrap();
    let child = start(folder.path(), "count 24 --shard 1/2 --ledger it's");
    while lines(&folder.path().join("it's")) < 3 {
        std::thread::yield_now();
    }
    let second = run_in(folder.path(), "count 24 --ledger it's");
    run_in(folder.path(), "merge it's").fails(3, "are missing");
    run_in(folder.path(), "count 8 --output it's").fails(2, "it is a ledger");
    signal(&child, "TERM");
    second.fails(2, "another process");
    assert_eq!(wait(child).fails(143, r"nqueens count 24 --shard 1/2 --ledger 'it'\''s'").stdout, "");
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_and_loses_nothing() {
    let folder = tempdir().unwrap();
    let ran = in_shell(folder.path(), "ulimit -f 2; exec \"$0\" count 16 --ledger l");
    ran.fails(2, "cannot write the ledger l").fails(2, "\nunit=");
    let resumed = run_in(folder.path(), "count 16 --ledger l").fails(0, "resuming");
    assert!(resumed.stdout == "14772512\n" && !resumed.stderr.contains("damaged"));
}

#[test]
fn a_ledger_that_windows_saved_is_merged_resumed_and_protected() {
    let (folder, (_, ledger, total)) = (tempdir().unwrap(), HALF_DONE[0]);
    let text = format!("\u{feff}{}", ledger.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for bytes in [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        fs::write(folder.path().join("l"), &bytes).unwrap();
        run_in(folder.path(), "merge l").fails(3, "48 of the 96 units");
        run_in(folder.path(), "count 8 --output l").fails(2, "it is a ledger");
        run_in(folder.path(), "count 15 --ledger l").fails(2, "n = 14");
        assert_eq!(fs::read(folder.path().join("l")).unwrap(), bytes);
        assert_eq!(run_in(folder.path(), "count 14 --ledger l").fails(0, "resuming: 48").stdout, total);
        let merged = run_in(folder.path(), "merge l");
        assert_eq!((merged.stdout.as_str(), merged.stderr.as_str()), (total, ""));
    }
}

#[cfg(unix)]
#[test]
fn a_ledger_that_is_replaced_emptied_or_deleted_during_a_count_gets_its_records_back() {
    let harms: [fn(&Path); 3] = [
        |path| {
            fs::copy(path, path.with_extension("new")).unwrap();
            fs::rename(path.with_extension("new"), path).unwrap();
        },
        |path| fs::write(path, "").unwrap(),
        |path| fs::remove_file(path).unwrap(),
    ];
    for harm in harms {
        let folder = tempdir().unwrap();
        let path = folder.path().join("l");
        let child = start(folder.path(), "count 21 --ledger l --threads 1");
        while lines(&path) < 6 {
            std::thread::yield_now();
        }
        let old = fs::File::open(&path).unwrap();
        harm(&path);
        let length = old.metadata().unwrap().len();
        while old.metadata().unwrap().len() == length && lines(&path) < 100 {
            std::thread::yield_now();
        }
        signal(&child, "TERM");
        let ran = wait(child);
        let saved = fs::read_to_string(&path).unwrap().matches("\nunit=").count();
        assert!(saved >= 4);
        ran.fails(143, "during the count").fails(143, &format!(" {saved} of "));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn records_that_do_not_fit_in_memory_are_refused_with_the_amount() {
    let record = forged(0, 3);
    let script = format!(
        "{{ head -n 1 l; yes '{}' | head -n 1000000; }} | (ulimit -v 30000; exec \"$0\" merge -)",
        record.trim_end()
    );
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("l"), HALF_DONE[0].1).unwrap();
    in_shell(folder.path(), &script).fails(2, "needs 36 MB");
}
