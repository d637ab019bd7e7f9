//! The sample files. Each folder's `expected.tsv` gives the arguments, the exit codes that are allowed, the output,
//! and words that standard error must mention.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::run::run_in;

/// In the output, ` ; ` separates lines, and `valid=true,false n=4,4` gives JSON fields, with a value for each line.
fn rows_hold(folder: &str, count: usize, is_silent_unless_given: bool) {
    let table = fs::read_to_string(Path::new(folder).join("expected.tsv")).unwrap();
    let rows: Vec<&str> = table.lines().skip(1).collect();
    assert_eq!(rows.len(), count);
    for row in rows {
        let [arguments, codes, stdout, mentions] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let ran = run_in(Path::new(folder), arguments);
        assert!(codes.split('|').any(|code| ran.code == code.parse().ok()), "{row}: {ran:?}");
        // Where a row allows an answer or a refusal, a refusal prints no board, and names its cause.
        if codes == "0|2" && ran.code == Some(2) {
            let is_refusal = |line: &str| line.contains(r#""status":"unreadable","reason""#);
            assert!(ran.stdout.lines().all(is_refusal) && ran.stderr.contains(mentions), "{row}: {ran:?}");
            continue;
        }
        assert!(mentions.split('|').any(|mention| ran.stderr.contains(mention)), "{row}: {ran:?}");
        if stdout.contains('=') {
            for (field, values) in stdout.split(' ').filter_map(|pair| pair.split_once('=')) {
                let pointer = format!("/{}", field.replace('.', "/"));
                let value =
                    |line: &str| line.parse::<Value>().unwrap().pointer(&pointer).unwrap().to_string();
                let found: Vec<String> = ran.stdout.lines().map(value).collect();
                assert_eq!(found.join(",").replace('"', ""), values, "{row}: {ran:?}");
            }
        } else if is_silent_unless_given || !stdout.is_empty() {
            assert_eq!(ran.stdout.trim_end(), stdout.replace(" ; ", "\n"), "{row}: {ran:?}");
        }
    }
}

#[test]
fn the_usual_inputs_give_their_expected_results() {
    rows_hold("tests/inputs", 57, true);
}

#[test]
fn the_output_of_other_tools_gives_its_expected_results() {
    rows_hold("tests/reports", 90, false);
}
