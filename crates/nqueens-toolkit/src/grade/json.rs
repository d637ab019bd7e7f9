//! A verdict and a census, serialized.

use nqueens_board::{Board, Square};
use nqueens_formats::Record;
use serde::{Serialize, Serializer};

use super::census::Census;
use super::verdict::{Grade, Status};
use crate::message::Advice;

pub(super) fn pair(square: Square, one_based: bool) -> [u32; 2] {
    [square.row.get(), square.column.get()].map(|at| at + u32::from(one_based))
}

#[derive(Serialize)]
struct GradeJson<'a> {
    valid: bool,
    n: Option<u32>,
    queens: Option<u64>,
    attacking_pairs: Option<u64>,
    conflicts: Vec<[[u32; 2]; 2]>,
    line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    broken_rules: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    violations: Option<Vec<String>>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    advice: Vec<Advice>,
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<&'a Record>,
}

impl Serialize for Grade {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let verdict = self.board.as_ref().map(|board| &board.1);
        let (report, valid) = (verdict.map(|verdict| &verdict.report), self.status == Status::Valid);
        let conflicts = report.iter().flat_map(|report| report.conflicts()).take(Self::NAMED);
        let broken = verdict
            .map(|verdict| verdict.violations.len())
            .filter(|&count| count > 0 || self.puzzle.is_some());
        let (reason, advice) = (!valid || verdict.is_none())
            .then(|| self.reason())
            .map(|reason| (reason.text, reason.advice))
            .unzip();
        GradeJson {
            valid,
            n: report.map(|report| report.size().get()),
            queens: report.map(|report| report.queens()),
            attacking_pairs: report.map(|report| report.attacking_pairs()),
            conflicts: conflicts
                .map(|&(one, other)| [one, other].map(|square| pair(square, self.one_based)))
                .collect(),
            line: self.line,
            broken_rules: broken,
            violations: broken.map(|_| self.broken_rules()),
            status: self.status.name(),
            reason,
            advice: advice.unwrap_or_default(),
            record: self.record.as_deref(),
        }
        .serialize(serializer)
    }
}

impl Census {
    /// Its JSON, with columns that count from 0 or from 1.
    pub fn report(&self, one_based: bool) -> impl Serialize + use<> {
        let columns = |board: &Board| {
            board.columns().iter().map(|column| column + u32::from(one_based)).collect::<Vec<_>>()
        };
        let repeat = |(board, line, first): &(Board, u64, u64)| serde_json::json!({"columns": columns(board), "line": line, "first_line": first});
        serde_json::json!({
            "valid": self.is_complete(),
            "n": self.size.get(),
            "status": if self.is_complete() { "complete" } else { "incomplete" },
            "solutions": self.solutions,
            "missing": self.missing,
            "repeated": self.repeated,
            "others": self.others,
            "first_missing": self.first_missing.iter().map(columns).collect::<Vec<_>>(),
            "first_repeated": self.first_repeated.iter().map(repeat).collect::<Vec<_>>(),
        })
    }
}
