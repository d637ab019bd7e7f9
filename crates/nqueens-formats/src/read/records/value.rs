//! The value of a field, and the values inside it.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::read::grammar::{Depth, object_quote};

/// How deep a path or a search goes into a record.
pub(super) const MAX_NESTING: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(in crate::read) struct Value<'a> {
    /// As it was written.
    pub(in crate::read) raw: &'a str,
    /// Whether that is JSON, and not a table's cell or Python.
    pub(in crate::read) is_json: bool,
}

type Members<'a> = Vec<(Cow<'a, str>, Value<'a>)>;

impl<'a> Value<'a> {
    fn json(raw: &'a RawValue) -> Self {
        Self { raw: raw.get(), is_json: true }
    }

    /// A string without its quotes. `null` is empty.
    pub(in crate::read) fn text(self) -> Cow<'a, str> {
        match self.raw.as_bytes() {
            _ if !self.is_json => self.raw.into(),
            b"null" => "".into(),
            [b'"', inner @ .., b'"'] if !inner.contains(&b'\\') => self.raw[1..=inner.len()].into(),
            // Half a surrogate pair is valid JSON, and no string of Rust.
            [b'"', ..] => match serde_json::from_str::<Bytes>(self.raw) {
                Ok(Bytes(bytes)) => String::from_utf8_lossy(&bytes).into_owned().into(),
                Err(_) => self.raw.into(),
            },
            _ => self.raw.into(),
        }
    }

    pub(in crate::read) fn is_string(self) -> bool {
        self.is_json && self.raw.starts_with('"')
    }

    /// Whether it is nothing, a truth or one number.
    pub(in crate::read) fn is_scalar(self) -> bool {
        let text = self.raw.trim_matches([' ', '"']);
        text.len() < 40
            && (matches!(text, "" | "null" | "None") || text.parse::<f64>().is_ok() || self.truth().is_some())
    }

    pub(in crate::read) fn truth(self) -> Option<bool> {
        let is = |words: [&str; 3]| {
            words.iter().any(|word| self.raw.trim_matches([' ', '"']).eq_ignore_ascii_case(word))
        };
        is(["true", "1", "yes"]).then_some(true).or(is(["false", "0", "no"]).then_some(false))
    }

    /// A whole number, which pandas may have written as `8.0`.
    pub(in crate::read) fn whole(self) -> Option<u32> {
        let text = self.raw.trim_matches([' ', '"']);
        text.strip_suffix(".0").unwrap_or(text).parse().ok()
    }

    /// The items, if it is a JSON list.
    pub(in crate::read) fn items(self) -> Option<Vec<Self>> {
        let items: Vec<&RawValue> =
            self.raw.starts_with('[').then(|| serde_json::from_str(self.raw).ok())??;
        Some(items.into_iter().map(Self::json).collect())
    }

    /// The names and the values, if it is an object.
    pub(in crate::read) fn members(self) -> Option<Members<'a>> {
        self.raw.starts_with('{').then(|| members(self.raw).ok())?
    }

    /// Adds what a path such as `choices.0.text` leads to. A list that gets no index gives all its items.
    pub(super) fn follow(self, path: &str, depth: usize, found: &mut Vec<Self>) {
        if path.is_empty() {
            return found.push(self);
        }
        if depth == MAX_NESTING {
            return;
        }
        let (first, rest) = path.split_once('.').unwrap_or((path, ""));
        match (self.items(), first.parse::<isize>()) {
            (Some(items), Ok(index)) => {
                let at = usize::try_from(index).ok().or(items.len().checked_add_signed(index));
                at.and_then(|at| items.get(at))
                    .into_iter()
                    .for_each(|item| item.follow(rest, depth + 1, found));
            }
            (Some(items), Err(_)) => items.into_iter().for_each(|item| item.follow(path, depth + 1, found)),
            (None, _) => {
                for (name, value) in self.members().unwrap_or_default() {
                    after_name(path, &name).into_iter().for_each(|rest| value.follow(rest, depth + 1, found));
                }
            }
        }
    }
}

/// What is left of a path that starts with this name. The name may have dots of its own.
pub(super) fn after_name<'p>(path: &'p str, name: &str) -> Option<&'p str> {
    let (start, rest) = path.split_at_checked(name.trim().len())?;
    let is_same = start.eq_ignore_ascii_case(name.trim())
        || !start.is_ascii() && start.to_lowercase() == name.trim().to_lowercase();
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix('.') }.filter(|_| is_same)
}

/// The members of a JSON object or of a Python dictionary, in order and with any repeats.
pub(super) fn members(text: &str) -> Result<Members<'_>, String> {
    match serde_json::from_str(text) {
        Ok(Object(members)) => Ok(members),
        Err(error) => python_members(text.trim()).ok_or_else(|| match error.is_eof() {
            true => "this object is never closed. Is the text cut short?".to_owned(),
            false => format!(
                "this object is not JSON: {}",
                error.to_string().split(" at line").next().unwrap_or("")
            ),
        }),
    }
}

/// Python also writes `NaN`, `None` and tuples, and its strings may have single quotes.
fn python_members(text: &str) -> Option<Members<'_>> {
    let (quote, mut rest, mut all) = (object_quote(text)?, text[1..].strip_suffix('}')?, Vec::new());
    while !rest.trim().is_empty() {
        let end = Depth::in_object(quote).find(rest, |byte, open| byte == b',' && open == 0);
        let member = rest[..end.unwrap_or(rest.len())].trim();
        rest = &rest[end.map_or(rest.len(), |end| end + 1)..];
        let (name, raw) = member.strip_prefix(char::from(quote))?.split_once(char::from(quote))?;
        let raw = raw.trim_start().strip_prefix(':')?.trim();
        let is_json = serde_json::from_str::<IgnoredAny>(raw).is_ok();
        let value = match raw.strip_prefix('\'').and_then(|raw| raw.strip_suffix('\'')) {
            _ if matches!(raw, "None" | "NaN" | "nan") => Value { raw: "null", is_json: true },
            Some(raw) => Value { raw, is_json: false },
            None if is_json
                || raw.ends_with([']', ')', '}']) && !raw.starts_with(['"', '\''])
                || !raw.contains(['"', '\'', ' ']) =>
            {
                Value { raw, is_json }
            }
            None => return None,
        };
        all.push((name.into(), value));
    }
    Some(all)
}

struct Object<'a>(Members<'a>);

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::with_capacity(8)))
    }
}

impl<'de> Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = map.next_entry()? {
            self.0.push((Value::json(name).text(), Value::json(value)));
        }
        Ok(self)
    }
}

struct Bytes(Vec<u8>);

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(Self(Vec::new()))
    }
}

impl Visitor<'_> for Bytes {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self, E> {
        Ok(Self(bytes.to_vec()))
    }
}
