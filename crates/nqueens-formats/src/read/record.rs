//! A row of a table, or a JSON object: named fields, each kept as it was written.

use std::borrow::Cow;
use std::fmt;

use serde_core::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::vocabulary::{is_among, is_constraint, is_label_field};

/// One field of a [`Record`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub(super) name: String,
    pub(super) raw: String,
    pub(super) is_json: bool,
    pub(super) line: u64,
    pub(super) is_answer: bool,
}

impl Field {
    pub(super) fn new(name: &str, raw: &str, line: u64) -> Self {
        Self { name: name.to_owned(), raw: raw.to_owned(), is_json: false, line, is_answer: false }
    }

    /// Its column's name, or its key. A column without a name has its number, from 1.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its value as text. A JSON string is decoded, and `null` is empty.
    pub fn text(&self) -> Cow<'_, str> {
        match self.raw.as_bytes() {
            b"null" if self.is_json => "".into(),
            [b'"', ..] if self.is_json => {
                serde_json::from_str(&self.raw).map_or(Cow::from(&self.raw), Cow::Owned)
            }
            raw => String::from_utf8_lossy(raw),
        }
    }

    /// Its value as JSON, on one line. A table's cell is a string.
    pub fn json(&self) -> String {
        if self.is_json {
            self.raw.replace('\n', " ")
        } else {
            serde_json::Value::from(&*self.raw).to_string()
        }
    }

    /// Whether the record's answer is read from it.
    pub fn is_answer(&self) -> bool {
        self.is_answer
    }

    /// Whether it is a JSON number or truth value.
    pub(super) fn is_scalar(&self) -> bool {
        self.is_json && !self.raw.starts_with(['[', '{', '"', 'n'])
    }

    pub(super) fn is_list(&self) -> bool {
        self.raw.starts_with('[')
    }
}

/// Where a record comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Json,
    Parameters,
    Table { separator: u8 },
}

/// A row of a table, or a JSON object.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(super) line: u64,
    pub(super) origin: Origin,
    pub(super) fields: Vec<Field>,
    /// Why the record itself could not be read.
    pub(super) fault: Option<String>,
}

impl Record {
    /// All its fields, in order.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// The field `id`, or else one such as `task_id`, unless it is empty.
    pub fn id(&self) -> Option<&Field> {
        let is_task = |name: &str| {
            is_among(&name.trim().replace([' ', '-'], "_"), "task_id problem_id question_id instance_id")
        };
        self.find(|name| is_among(name.trim(), "id"))
            .or_else(|| self.find(is_task))
            .filter(|id| !id.text().trim().is_empty())
    }

    /// The field that names the puzzle which it answers: `puzzle_id`, `puzzle` if that is one word, or `id`.
    pub fn puzzle_id(&self) -> Option<&Field> {
        let is_name = |field: &&Field| {
            field.text().trim().split_once([' ', '\n', '[', '{', '(', '/']).is_none()
                && !field.text().is_empty()
        };
        let named =
            self.find(|name| is_among(&name.replace([' ', '-'], "_"), "puzzle_id puzzle")).filter(is_name);
        named.or(self.id())
    }

    /// Whether it is only a board in JSON, with no name, id or puzzle.
    pub fn is_bare_board(&self) -> bool {
        let is_more = |name: &str| is_label_field(name) || is_constraint(name) || is_among(name, "puzzle");
        self.origin == Origin::Json
            && self.find(is_more).is_none()
            && self.fields.iter().any(|field| field.is_answer && field.is_list())
    }

    /// The field that best says whose record it is: a name, or else an id.
    pub fn label(&self) -> Option<&Field> {
        let filled =
            || self.fields.iter().filter(|field| !field.is_answer && !field.text().trim().is_empty());
        let named = |test: fn(&str) -> bool| filled().find(|field| test(&field.name));
        named(|name| name.split([' ', '_']).any(|word| is_among(word, "name")))
            .or(self.id())
            .or_else(|| named(is_label_field))
            .or_else(|| filled().next().filter(|_| self.separator().is_some()))
    }

    /// The separator of its table, unless it is JSON.
    pub fn separator(&self) -> Option<u8> {
        if let Origin::Table { separator } = self.origin { Some(separator) } else { None }
    }

    /// Whether it is an object that says nothing of an answer, a puzzle or a person.
    pub(super) fn is_remark(&self) -> bool {
        let is_telling =
            |name: &str| is_label_field(name) || is_constraint(name) || is_among(name, "n puzzle");
        self.origin == Origin::Json
            && self.fault.is_none()
            && !self.fields.iter().any(|field| field.is_answer || is_telling(&field.name))
    }

    pub(super) fn find(&self, test: impl Fn(&str) -> bool) -> Option<&Field> {
        self.fields.iter().find(|field| test(&field.name))
    }

    /// Reads a JSON object. One that is broken keeps the fields before its fault.
    pub(super) fn from_json(text: &str, line: u64) -> Self {
        let (mut fields, mut json) = (Vec::new(), serde_json::Deserializer::from_str(text));
        let read = json.deserialize_map(Fields { text, line, fields: &mut fields }).and_then(|()| json.end());
        let fault = read.err().map(|error| {
            let cause = error.to_string();
            let cause = cause.split(" at line").next().unwrap_or_default();
            if error.is_eof() {
                "this { is never closed. Is the file cut short?".to_owned()
            } else {
                format!("this JSON is broken: {cause}")
            }
        });
        Self { line, origin: Origin::Json, fields, fault }
    }
}

struct Fields<'a> {
    text: &'a str,
    line: u64,
    fields: &'a mut Vec<Field>,
}

impl<'a> Visitor<'a> for Fields<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<(), M::Error> {
        while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
            let above;
            (above, self.text) = self.text.split_at(super::words::offset(self.text, value.get()));
            self.line += above.bytes().filter(|&byte| byte == b'\n').count() as u64;
            self.fields.push(Field {
                name,
                raw: value.get().to_owned(),
                is_json: true,
                line: self.line,
                is_answer: false,
            });
        }
        Ok(())
    }
}
