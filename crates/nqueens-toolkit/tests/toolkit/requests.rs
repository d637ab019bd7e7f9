//! Requests and reports as JSON, which is how a front end in another language meets them.

use std::sync::{Arc, Mutex};

use nqueens_toolkit::*;
use serde_json::{Value, json};

fn request(json: &Value) -> Request {
    serde_json::from_value(json.clone()).unwrap_or_else(|error| panic!("{json}: {error}"))
}

fn reports(json: &Value) -> Result<Vec<Value>, Error> {
    let reports = request(json).run(Unobserved, |_| {})?;
    reports.map(|report| Ok(serde_json::to_value(report?).unwrap())).collect()
}

#[test]
fn every_question_is_read_from_json_written_back_and_answered() {
    let puzzle =
        json!({"n": 8, "placed": [[1, 1]], "blocked": [[2, 5]], "diags": [[6, 0]], "one_based": true});
    let genetic =
        json!({"algorithm": "genetic", "seed": 1, "mutation": 0.5, "population": 20, "timeout": 1e6});
    for (json, field, value) in [
        (
            json!({"ask": "solve", "problem": 4, "options": {"algorithm": "backtrack"}}),
            "columns",
            json!([1, 3, 0, 2]),
        ),
        (json!({"ask": "solve", "problem": 5, "options": genetic}), "status", json!("solved")),
        (json!({"ask": "solve", "problem": 3}), "status", json!("impossible")),
        (
            json!({"ask": "list", "problem": 4, "options": {"one_based": true}}),
            "columns",
            json!([2, 4, 1, 3]),
        ),
        (json!({"ask": "count", "problem": 8, "options": {"memory": "1G", "plan": 2}}), "count", json!("92")),
        (json!({"ask": "count", "problem": puzzle}), "count", json!("2")),
        (json!({"ask": "count_shard", "problem": 8, "shard": "0/1"}), "thirds", json!("276")),
        (json!({"ask": "time_to_count", "problem": 14, "budget": 0, "threads": 9}), "threads", json!(9)),
        (json!({"ask": "approximate_count", "problem": 3}), "status", json!("impossible")),
        (
            json!({"ask": "grade", "answers": "name,answer\nAda,2 4 1 3", "table": true, "grader": {"size": 4}}),
            "label",
            json!("Ada"),
        ),
        (json!({"ask": "sample", "problem": 1, "count": 1}), "columns", json!([0])),
        (json!({"ask": "generate", "n": 8, "by": "blocks", "count": 1}), "id", json!("8-blocks-0")),
        (
            json!({"ask": "compare", "sizes": [4], "algorithms": ["backtrack"], "trials": 1, "budget": 1e6}),
            "finished",
            json!(true),
        ),
    ] {
        assert_eq!(reports(&json).unwrap()[0][field], value, "{json}");
        assert_eq!(request(&serde_json::to_value(request(&json)).unwrap()), request(&json));
    }
}

#[test]
fn a_misspelled_or_unfit_part_of_a_request_is_refused() {
    for (json, cause) in [
        (json!({"ask": "list", "problem": 8, "limt": 1}), "limt"),
        (json!({"ask": "generate", "n": 8, "by": "givens", "count": 1, "distnct": true}), "distnct"),
        (json!({"ask": "count", "problem": {"n": 8, "blocks": []}}), "blocks"),
        (json!({"ask": "count", "problem": 8, "options": {"uniq": true}}), "no option \"uniq\""),
        (json!({"ask": "count", "problem": 8, "options": {"plan": 0}}), "plan must be"),
        (json!({"ask": "count", "problem": -8}), "not a size"),
        (json!({"ask": "count", "problem": {"n": 8, "placed": [[0, 8]]}}), "off the 8 x 8 board"),
        (
            json!({"ask": "count", "problem": {"n": 8, "placed": [[0, 1]], "one_based": true}}),
            "counts from 1",
        ),
    ] {
        let message = serde_json::from_value::<Request>(json).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn advice_is_data() {
    let refusal =
        reports(&json!({"ask": "count", "problem": 7, "options": {"algorithm": "subsets"}})).unwrap_err();
    let expected = json!({
        "option": null,
        "text": "subsets would test 2^49 boards for n = 7",
        "advice": [
            {"goal": null, "remedy": "use", "option": "algorithm", "value": "backtrack"},
            {"goal": null, "remedy": "use", "option": "force", "value": "true"},
        ],
    });
    assert_eq!(serde_json::to_value(refusal).unwrap(), expected);
    let late = &reports(&json!({"ask": "solve", "problem": 99, "options": {"timeout": 0}})).unwrap()[0];
    assert_eq!(
        (&late["status"], &late["reason"]["advice"][0]["option"]),
        (&json!("undecided"), &json!("timeout"))
    );
}

#[test]
fn only_random_work_takes_the_spare_seed_and_names_it() {
    for (options, seed, notes) in [
        (json!({}), json!(7), 1),
        (json!({"seed": 3}), json!(3), 0),
        (json!({"algorithm": "complete"}), Value::Null, 0),
    ] {
        let heard: Arc<Mutex<Vec<Notice>>> = Arc::default();
        let listener = Arc::clone(&heard);
        let request = request(&json!({"ask": "solve", "problem": 8, "options": options, "spare_seed": 7}));
        let mut reports =
            request.run(Unobserved, move |notice| listener.lock().unwrap().push(notice.clone())).unwrap();
        assert_eq!(serde_json::to_value(reports.next().unwrap().unwrap()).unwrap()["seed"], seed);
        assert_eq!(heard.lock().unwrap().len(), notes);
    }
}

#[test]
fn a_new_puzzle_serializes_as_the_formats_write_it() {
    for (clues, one_based) in [(Clues::Givens, false), (Clues::Blocks, true), (Clues::Diagonals, true)] {
        let mut options = Options::default();
        options.one_based = one_based;
        let request = Request::new(Question::Generate(Series::new(9).clues(clues).random(4)), options);
        let Some(Ok(AnyReport::Puzzle(report))) = request.run(Unobserved, |_| {}).unwrap().next() else {
            panic!()
        };
        let (serialized, mut text) = (serde_json::to_value(&report).unwrap(), Vec::new());
        let writer = nqueens_formats::Writer::new(nqueens_formats::Format::Json).one_based(one_based);
        writer.write_puzzle(&mut text, &report.made.puzzle).unwrap();
        let written: Value = serde_json::from_slice(&text).unwrap();
        assert!(
            written.as_object().unwrap().iter().all(|(name, value)| serialized[name] == *value),
            "{serialized}"
        );
        assert_eq!(
            serde_json::from_value::<OwnedProblem>(written).unwrap(),
            OwnedProblem::Puzzle(report.made.puzzle)
        );
    }
}

#[test]
fn a_comparison_of_endless_sizes_is_refused() {
    let refusal = Solver::new().compare(Comparison::new((0..u32::MAX).cycle())).err().unwrap();
    assert!(refusal.to_string().contains("100 at a time"), "{refusal}");
}
