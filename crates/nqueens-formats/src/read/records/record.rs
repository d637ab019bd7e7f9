//! A row of a table, or a JSON object.

use std::borrow::Cow;
use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::value::RawValue;

use super::roles::{Role, Roles};
use super::value::{Value, after_name, members};
use crate::read::error::quoted;
use crate::read::keywords::{BOARD, DATA, ID, REPLY, SOLUTION, has_word, is_among};

/// One field of a [`Record`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub(super) name: Arc<str>,
    pub(super) raw: String,
    pub(super) is_json: bool,
    pub(super) is_answer: bool,
}

impl Field {
    pub(super) fn new(name: Arc<str>, value: Value<'_>) -> Self {
        Self { name, raw: value.raw.to_owned(), is_json: value.is_json, is_answer: false }
    }

    /// Its key, or its column's heading. In a table without a header it is the column's number, from 1.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its value as text. A JSON string has no quotes, and `null` is empty.
    pub fn text(&self) -> Cow<'_, str> {
        self.value().text()
    }

    /// Whether it holds the answer and nothing else.
    pub fn is_answer(&self) -> bool {
        self.is_answer
    }

    pub(in crate::read) fn value(&self) -> Value<'_> {
        Value { raw: &self.raw, is_json: self.is_json }
    }

    pub(super) fn is_called(&self, names: &[&str]) -> bool {
        is_among(heading(&self.name), names)
    }
}

/// A column's name without a remark such as `(from 1)`.
pub(super) fn heading(name: &str) -> &str {
    name.split('(').next().unwrap_or(name).trim()
}

/// As JSON on one line. A table's cell is a string.
impl Serialize for Field {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let line: Cow<'_, str> = if self.raw.contains('\n') {
            self.raw.lines().map(str::trim).collect::<String>().into()
        } else {
            self.raw.as_str().into()
        };
        match self.is_json.then(|| serde_json::from_str::<&RawValue>(&line)) {
            Some(Ok(json)) => json.serialize(serializer),
            _ => serializer.serialize_str(&self.raw),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Origin {
    Object,
    Table,
    Parameters,
}

/// A row of a table, or a JSON object. It serializes as an object of its fields, without the answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(in crate::read) line: u64,
    pub(in crate::read) origin: Origin,
    pub(super) fields: Vec<Field>,
    pub(super) fault: Option<String>,
    /// The path of the list that it is an item of.
    within: Option<Arc<str>>,
    pub(super) rows_above: Vec<Vec<String>>,
}

impl Record {
    pub(super) fn new(line: u64, origin: Origin, fields: Vec<Field>) -> Self {
        Self { line, origin, fields, fault: None, within: None, rows_above: Vec::new() }
    }

    pub(in crate::read) fn of_object(text: &str, line: u64) -> Self {
        let members = members(text);
        let fields = members.iter().flatten().map(|(name, value)| Field::new(name.as_ref().into(), *value));
        let mut record = Self::new(line, Origin::Object, fields.collect());
        record.fault = members.err().or_else(|| {
            record.repeated_name().map(|name| format!("this object has the field {} twice", quoted(name)))
        });
        record
    }

    pub(in crate::read) fn of_parameters(parameters: Vec<(String, String, u64)>, line: u64) -> Self {
        let field = |(name, raw, _): (String, String, u64)| Field {
            name: name.into(),
            raw,
            is_json: false,
            is_answer: false,
        };
        Self::new(line, Origin::Parameters, parameters.into_iter().map(field).collect())
    }

    fn repeated_name(&self) -> Option<&str> {
        let mut names: Vec<&str> = self.fields.iter().map(Field::name).collect();
        names.sort_unstable();
        names.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
    }

    /// Its fields, in their order.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// The rows of its table that stand right above it and are no records: empty ones, and the header again.
    pub fn rows_above(&self) -> &[Vec<String>] {
        &self.rows_above
    }

    /// The value under a name, which may be nested as in `meta.model`.
    pub fn get(&self, name: &str) -> Option<Field> {
        self.find(&Roles::path(name)).first().map(|&value| Field::new(name.into(), value))
    }

    /// The field that says whose record it is: a name, or else an id.
    pub fn label(&self) -> Option<&Field> {
        let others =
            || self.fields.iter().filter(|field| !field.is_answer && !field.text().trim().is_empty());
        let called = |words: &[&str]| others().find(|field| has_word(&field.name, words));
        let first = || others().next().filter(|field| &*field.name == "1");
        called(&["name"])
            .or_else(|| called(&["student", "user", "username", "email", "team"]))
            .or_else(|| called(&["id"]))
            .or_else(first)
    }

    pub(in crate::read) fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    pub(super) fn called(&self, names: &[&str]) -> Option<&Field> {
        self.fields.iter().find(|field| field.is_called(names))
    }

    /// A path as it stands in this record, which may be an item of a list in the file.
    pub(super) fn own_path<'p>(&self, path: &'p str) -> &'p str {
        self.within.as_deref().and_then(|within| after_name(path, within)).unwrap_or(path)
    }

    /// The path in the file of one of its fields.
    pub(super) fn outer_path(&self, path: &str) -> Option<String> {
        self.within.as_ref().map(|within| format!("{within}.{path}"))
    }

    pub(in crate::read) fn find(&self, path: &str) -> Vec<Value<'_>> {
        let (path, mut found) = (self.own_path(path), Vec::new());
        let is_exact = self.fields.iter().any(|field| &*field.name == path);
        for field in self.fields.iter().filter(|field| !is_exact || &*field.name == path) {
            after_name(path, &field.name)
                .into_iter()
                .for_each(|rest| field.value().follow(rest, 0, &mut found));
        }
        if found.is_empty() && self.origin == Origin::Table {
            found.extend(
                path.parse::<usize>()
                    .ok()
                    .and_then(|number| self.fields.get(number.checked_sub(1)?))
                    .map(Field::value),
            );
        }
        found
    }

    pub(in crate::read) fn covered(&self, roles: &Roles, path: &str) -> bool {
        roles.covers(path) || self.outer_path(path).is_some_and(|path| roles.covers(&path))
    }

    /// The values that have a role: those that the user names, or else that of the role's own name.
    pub(in crate::read) fn with_role(&self, role: Role, roles: &Roles) -> Vec<Value<'_>> {
        let named: Vec<Value<'_>> = roles.of(role).flat_map(|path| self.find(path)).collect();
        if named.is_empty() {
            Vec::from_iter(self.own(&[role.name()], roles).map(Field::value))
        } else {
            named
        }
    }

    /// A field with one of these keywords, unless the user has given it another meaning.
    pub(in crate::read) fn own(&self, names: &[&str], roles: &Roles) -> Option<&Field> {
        self.fields
            .iter()
            .find(|field| field.is_called(names) && !field.is_answer && !self.covered(roles, &field.name))
    }

    /// The field that the user has named for the id, if this record has it.
    pub(in crate::read) fn named_id(&self, roles: &Roles) -> Option<Field> {
        roles.of(Role::Id).find_map(|path| self.get(path))
    }

    pub(in crate::read) fn id(&self, roles: &Roles) -> Option<Field> {
        let id =
            self.named_id(roles).or_else(|| ID.iter().find_map(|name| self.own(&[name], roles)).cloned());
        id.filter(|id| !id.text().trim().is_empty())
    }

    /// The number in the first cell, if it is a row of a table without a header.
    pub(in crate::read) fn first_number(&self) -> Option<String> {
        let first = self.fields.first().filter(|field| &*field.name == "1" && !field.is_answer)?;
        first.value().whole().map(|number| number.to_string())
    }

    /// What it says that its numbers count from.
    pub(in crate::read) fn stated_base(&self) -> Option<u32> {
        self.called(&["one_based"])?.value().truth().map(u32::from)
    }

    pub(in crate::read) fn values(&self) -> impl Iterator<Item = Value<'_>> {
        self.fields.iter().map(Field::value)
    }

    pub(in crate::read) fn named_like_answers(&self) -> impl Iterator<Item = Value<'_>> {
        let is_named = |field: &&Field| {
            [REPLY, BOARD, SOLUTION, &["final_answer"]].iter().any(|names| field.is_called(names))
                || field.is_called(DATA) && !field.value().is_scalar()
        };
        self.fields.iter().filter(is_named).map(Field::value)
    }

    /// A record for each object of the list in this field. Each has this record's other fields too.
    pub(super) fn split(mut self, at: usize, roles: &Roles) -> Vec<Self> {
        let list = self.fields.remove(at);
        let items = list.value().items().unwrap_or_else(|| vec![list.value()]);
        self.fields
            .retain(|field| !roles.ignored.iter().any(|name| after_name(name, &field.name) == Some("")));
        let shared: usize = self.fields.iter().map(|field| field.raw.len() + 64).sum();
        if shared * items.len() > 8 * list.raw.len() + (16 << 20) {
            self.fault = Some(format!(
                "the fields beside {} are too long to go with each of its records. Ignore the long ones",
                quoted(&list.name)
            ));
            return vec![self];
        }
        let within: Arc<str> = self.outer_path(&list.name).map_or(list.name.clone(), Into::into);
        let (mut line, mut passed) = (self.line, 0);
        let item = |item: Value<'_>| {
            let start = item.raw.as_ptr().addr() - list.raw.as_ptr().addr();
            line += list.raw[std::mem::replace(&mut passed, start)..start].matches('\n').count() as u64;
            let mut record = Self { within: Some(within.clone()), ..Self::of_object(item.raw, line) };
            let own: std::collections::HashSet<Arc<str>> =
                record.fields.iter().map(|field| field.name.clone()).collect();
            record.fields.extend(self.fields.iter().filter(|outer| !own.contains(&outer.name)).cloned());
            record
        };
        items.into_iter().map(item).collect()
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.fields
            .iter()
            .filter(|field| !field.is_answer)
            .try_for_each(|field| map.serialize_entry(field.name(), field))?;
        map.end()
    }
}
