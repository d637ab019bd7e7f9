//! Accuracy by a field, such as the model or the difficulty.

use std::collections::HashMap;

use nqueens_formats::Field;
use serde::Serialize;

use super::summary::Counts;
use super::verdict::Grade;

/// The groups of some verdicts, in the order met. [`Grader::group_by`](super::Grader::group_by) names their field.
#[derive(Clone, Debug, Default)]
pub struct Groups {
    all: Vec<Group>,
    places: HashMap<Option<String>, usize>,
}

/// The answers that share a value of the field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// That value. It is `None` for those without the field.
    pub group: Option<Field>,
    /// How many they are.
    pub records: u64,
    /// How they fared.
    #[serde(flatten)]
    pub counts: Counts,
}

impl Groups {
    /// Counts a verdict in its group.
    pub fn add(&mut self, grade: &Grade) {
        let name =
            grade.group.as_ref().map(|field| field.text().trim().to_owned()).filter(|name| !name.is_empty());
        let group = grade.group.as_deref().filter(|_| name.is_some());
        let place = *self.places.entry(name).or_insert_with(|| {
            self.all.push(Group { group: group.cloned(), records: 0, counts: Counts::default() });
            self.all.len() - 1
        });
        self.all[place].records += 1;
        *self.all[place].counts.of(grade.status) += 1;
    }

    /// The groups so far.
    pub fn all(&self) -> &[Group] {
        &self.all
    }
}

impl Group {
    /// The share of its answers that are valid.
    pub fn accuracy(&self) -> f64 {
        self.counts.valid as f64 / self.records as f64
    }

    /// Wilson's 95% interval of the accuracy, which holds up for few answers and near 0 and 1.
    pub fn interval(&self) -> (f64, f64) {
        const Z: f64 = 1.959_963_984_540_054;
        let (share, n) = (self.accuracy(), self.records as f64);
        let middle = share + Z * Z / (2.0 * n);
        let reach = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
        let end = |at: f64| (at / (1.0 + Z * Z / n)).clamp(0.0, 1.0);
        (end(middle - reach), end(middle + reach))
    }
}
