//! Ledgers, whole and harmed.

use std::collections::BTreeMap;

use nqueens_ledger::*;

fn plan(n: u32) -> Plan {
    Plan::new(Size::new(n)).unwrap()
}

/// Shard `index` of 2, with made-up counts.
fn ledger(plan: &Plan, index: u32) -> String {
    let (mut writer, shard) = (Writer::new(Vec::new(), plan), Shard::new(index, 2).unwrap());
    writer.header().unwrap();
    writer.shard(shard, "0.1.0 beta", Backend::PORTABLE).unwrap();
    shard.units(plan).for_each(|unit| writer.unit(unit, 3 * u128::from(unit)).unwrap());
    String::from_utf8(writer.get_mut().clone()).unwrap()
}

fn sealed(header: &str, words: &str) -> String {
    format!("{words} crc={:08x}\n", crc32fast::hash(format!("{header}{words}").as_bytes()))
}

fn entry(words: &str) -> String {
    sealed("nqueens-ledger format=1 n=12 plan=1 ", words)
}

fn merge(mut merger: Merger, texts: &[&str]) -> Result<Vec<Records>, LedgerError> {
    for (number, text) in texts.iter().enumerate() {
        merger.read(&format!("l{number}"), text.as_bytes())?;
    }
    merger.finish()
}

fn read(bytes: impl AsRef<[u8]>) -> Result<(BTreeMap<u64, u128>, Reading), LedgerError> {
    let mut merger = Merger::new().size(Size::new(12));
    let reading = merger.read("l", bytes.as_ref())?;
    Ok((merger.finish()?.iter().flat_map(Records::units).collect(), reading))
}

#[test]
fn a_flipped_bit_loses_at_most_two_units_and_changes_none() {
    let text = ledger(&plan(12), 0);
    let sound = read(&text).unwrap().0;
    for bit in (0..8 * text.len()).step_by(7) {
        let mut bytes = text.clone().into_bytes();
        bytes[bit / 8] ^= 1 << (bit % 8);
        match read(&bytes) {
            Ok((units, _)) => {
                assert!(units.len() + 2 >= sound.len());
                assert!(units.iter().all(|(unit, thirds)| sound[unit] == *thirds));
            }
            Err(_) => assert!(bit / 8 <= text.find('\n').unwrap()),
        }
    }
}

#[test]
fn any_truncation_keeps_just_the_whole_records() {
    let text = ledger(&plan(12), 0);
    let sound = read(&text).unwrap().0;
    for length in 0..text.len() {
        let (units, reading) = read(&text[..length]).unwrap();
        let lines = text[..=length].matches('\n').count();
        assert_eq!((units.len(), reading.plan.is_none()), (lines.saturating_sub(2), lines == 0));
        assert!(units.iter().all(|(unit, thirds)| sound[unit] == *thirds));
        assert_eq!((reading.needs_newline, reading.damaged), (text[length..].starts_with('\n'), 0));
        let kept = &text[..reading.keep as usize + usize::from(reading.needs_newline)];
        assert_eq!(kept, text.split_inclusive('\n').take(lines).collect::<String>());
    }
}

#[test]
fn line_ends_blank_lines_marks_and_concatenation_change_nothing() {
    let text = ledger(&plan(12), 0);
    let marked = format!("\u{feff}{text}").repeat(2);
    for variant in
        [text.replace('\n', " \r\n\r\n"), text.replace(' ', "\t "), format!("\n{text}{text}"), marked]
    {
        let (units, reading) = read(&variant).unwrap();
        assert_eq!((units, reading.damaged), (read(&text).unwrap().0, 0));
        assert_eq!(plan_in_header(variant.as_bytes()).unwrap(), Some((Size::new(12), 1)));
    }
}

#[test]
fn sound_words_and_lines_that_a_later_release_adds_are_not_damage() {
    let text = ledger(&plan(12), 0) + &entry("host=a") + &entry("unit=1 thirds=9 seconds=2");
    let (units, reading) = read(text).unwrap();
    assert_eq!((units[&1], reading.damaged), (9, 0));
}

#[test]
fn a_record_of_another_count_is_damage_and_a_later_version_is_refused() {
    let header = sealed("", "nqueens-ledger format=1 n=12 plan=1");
    let foreign = sealed("nqueens-ledger format=1 n=13 plan=1 ", "unit=0 thirds=3");
    let (units, reading) = read(header + &foreign + &entry("unit=4000 thirds=3")).unwrap();
    assert!(units.is_empty() && reading.damaged_lines == [2, 3]);
    for later in ["nqueens-ledger format=2 n=12 plan=1", "nqueens-ledger format=1 n=12 plan=99"] {
        assert!(matches!(read(sealed("", later)), Err(LedgerError::TooNew { .. })));
    }
    assert!(matches!(read(ledger(&plan(13), 0)), Err(LedgerError::OtherSize { .. })));
    assert!(matches!(read(" ".repeat(2000) + "my thesis"), Err(LedgerError::NotALedger(_))));
}

#[test]
fn a_damaged_or_lost_header_is_worked_out_from_the_records() {
    let text = ledger(&plan(12), 0);
    let (header, rest) = text.split_once('\n').unwrap();
    for harmed in [&text.replacen("n=12", "n=13", 1), rest] {
        assert!(read(harmed).unwrap_err().to_string().contains(header));
    }
}

#[test]
fn shards_merge_to_their_sum_and_a_gap_names_its_shard() {
    let plan = plan(12);
    let [first, second] = [0, 1].map(|index| ledger(&plan, index));
    let half = merge(Merger::new(), &[&first, &first]).unwrap().remove(0);
    let other = Shard::new(1, 2).unwrap();
    assert!(half.gaps().flatten().eq(other.units(&plan)) && half.missing() == other.len(&plan));
    assert!(half.unfinished_shards() == [other].into() && half.total().is_err());
    let whole = merge(Merger::new(), &[&second, &first]).unwrap().remove(0);
    assert_eq!(whole.total(), Ok((0..42).sum()));
    assert_eq!(whole.place(0).unwrap().to_string(), "l1, line 3");
}

#[test]
fn records_that_disagree_are_both_named() {
    let text = ledger(&plan(12), 0);
    let other = sealed("", "nqueens-ledger format=1 n=12 plan=1") + &entry("unit=0 thirds=1");
    let error = merge(Merger::new(), &[&text, &other]).unwrap_err().to_string();
    assert!(error.contains("l0, line 3 has 0 thirds, and l1, line 2 has 1"), "{error}");
}

#[test]
fn too_little_memory_is_an_error_with_the_amount_that_is_enough() {
    let texts = [0, 1].map(|index| ledger(&plan(12), index));
    let within = |bytes| merge(Merger::new().memory(bytes), &[&texts[0], &texts[1]]);
    assert!(matches!(within(100), Err(LedgerError::OutOfMemory { bytes: 1344, .. })));
    assert!(within(1343).is_err() && within(1344).unwrap()[0].missing() == 0);
}

#[test]
fn a_mismatch_shows_both_values_and_says_which_is_unconfirmed() {
    let [eight, twenty_nine] =
        [8, 29].map(|n| check_published(Size::new(n), false, 93).unwrap_err().to_string());
    assert!(eight.contains("93") && eight.contains("92") && !eight.contains("unconfirmed"));
    assert!(twenty_nine.contains("28898919943828158328") && twenty_nine.contains("unconfirmed"));
}

#[test]
fn plans_are_kept_apart_and_the_one_nearer_to_its_end_comes_first() {
    let plans = [PlanVersion::One, PlanVersion::Two]
        .map(|version| Plan::with_version(Size::new(14), version).unwrap());
    for (whole, half) in [(&plans[0], &plans[1]), (&plans[1], &plans[0])] {
        let joined = ledger(half, 0) + &ledger(whole, 0) + &ledger(half, 0);
        let merged = merge(Merger::new(), &[&joined, &ledger(whole, 1)]).unwrap();
        let found: Vec<_> =
            merged.iter().map(|records| (records.plan().version(), records.missing())).collect();
        assert_eq!(found, [(whole.version(), 0), (half.version(), Shard::new(1, 2).unwrap().len(half))]);
    }
}
