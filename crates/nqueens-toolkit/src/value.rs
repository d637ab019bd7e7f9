//! The values of options, to and from text and JSON. It also serves as `#[serde(with = "value")]`.

use std::ffi::OsStr;
use std::fmt::Display;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use nqueens_board::Size;
use nqueens_colorsplit::{Backend, PlanVersion, Shard};
use nqueens_complete::{Clues, Difficulty};
use nqueens_formats::Format;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value as Json;

use crate::number;
use crate::problem::Task;
use crate::registry::Algorithm;

/// What a front end must know to ask for a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ValueKind {
    /// It is on or off.
    Switch,
    /// A number, an amount or a name.
    Text,
    /// The name of a file.
    File,
}

pub(crate) trait Value: Sized {
    const KIND: ValueKind = ValueKind::Text;
    /// What JSON's `null` stands for.
    const NULL: Option<Self> = None;

    /// What it must be, in words.
    fn expected() -> String;

    fn parse(text: &OsStr) -> Option<Self>;

    /// It is `null` or `false` if it was not given.
    fn to_json(&self) -> Json;

    /// The value, or the rest of a sentence that starts with the option's name.
    fn read(text: &OsStr) -> Result<Self, String> {
        Self::parse(text).ok_or_else(|| format!("must be {}, and is {text:?}", Self::expected()))
    }
}

/// Each line has a type, what it must be, how it is read from text, and how it is written to JSON.
macro_rules! values {
    ($($type:ty $(as $kind:ident)?: $expected:expr, $parse:expr, $json:expr;)*) => {$(
        impl Value for $type {
            $(const KIND: ValueKind = ValueKind::$kind;)?

            fn expected() -> String {
                $expected.to_string()
            }

            fn parse(text: &OsStr) -> Option<Self> {
                let parse: fn(&str) -> Option<Self> = $parse;
                parse(text.to_str()?.trim())
            }

            fn to_json(&self) -> Json {
                let json: fn(Self) -> Json = $json;
                json(*self)
            }
        }
    )*};
}

const CLUES: [Clues; 3] = [Clues::Givens, Clues::Blocks, Clues::Diagonals];
const LEVELS: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];

values! {
    bool as Switch: "true or false", |text| text.to_lowercase().parse().ok(), Json::from;
    u64: "a whole number from 0 up, such as 100 or 1e6", |text| number::whole(text).ok(), Json::from;
    f64: "a number with a point, such as 0.5", number::real, Json::from;
    usize: "an amount of memory, such as 2G or 512MiB", bytes, |bytes| memory_text(bytes as u64).into();
    Duration: "a number of seconds", |text| number::seconds(text).ok(), |time| time.as_secs_f64().into();
    Size: "a size", |text| small(text).map(Size::new), |size| size.get().into();
    PlanVersion: "1, 2 or 3", |text| PlanVersion::from_number(small(text)?), |plan| plan.number().into();
    Shard: "I/K with I less than K, such as 0/4 for the first of four shards", shard, name;
    Backend: format!("{}, which this processor can run", one_of(Backend::available())) + ", or auto", backend, name;
    Algorithm: one_of(Algorithm::ALL), |text| text.parse().ok(), name;
    Format: one_of(Format::ALL.iter().filter(|it| it.is_readable())), |text| text.parse().ok(), name;
    Task: one_of(Task::ALL), |text| named(Task::ALL, text), name;
    Clues: one_of(CLUES), |text| named(CLUES, text), name;
    Difficulty: one_of(LEVELS), |text| named(LEVELS, text), name;
}

impl Value for PathBuf {
    const KIND: ValueKind = ValueKind::File;

    fn expected() -> String {
        "the name of a file".to_owned()
    }

    fn parse(text: &OsStr) -> Option<Self> {
        (!text.is_empty()).then(|| text.into())
    }

    fn to_json(&self) -> Json {
        name(self.display())
    }
}

impl Value for String {
    fn expected() -> String {
        "text".to_owned()
    }

    fn parse(text: &OsStr) -> Option<Self> {
        text.to_str().map(str::to_owned)
    }

    fn to_json(&self) -> Json {
        name(self)
    }
}

impl<T: Value> Value for Option<T> {
    const KIND: ValueKind = T::KIND;
    const NULL: Option<Self> = Some(None);

    fn expected() -> String {
        T::expected()
    }

    fn parse(text: &OsStr) -> Option<Self> {
        T::parse(text).map(Some)
    }

    fn to_json(&self) -> Json {
        self.as_ref().map_or(Json::Null, T::to_json)
    }
}

/// Reads a shard, `I/K`.
pub fn parse_shard(text: &str) -> Result<Shard, String> {
    Shard::read(text.as_ref()).map_err(|refusal| format!("it {refusal}"))
}

fn small(text: &str) -> Option<u32> {
    number::whole(text).ok()?.try_into().ok()
}

fn bytes(text: &str) -> Option<usize> {
    let bytes = number::whole(text).ok().or_else(|| Some(text.parse::<ByteSize>().ok()?.as_u64()))?;
    Some(bytes.try_into().unwrap_or(usize::MAX))
}

/// In a unit that holds it exactly.
fn memory_text(bytes: u64) -> String {
    let unit =
        [(1_000_000, "MB"), (1 << 20, "MiB")].into_iter().find(|&(unit, _)| bytes.is_multiple_of(unit));
    unit.map_or_else(|| bytes.to_string(), |(unit, name)| format!("{}{name}", bytes / unit))
}

fn shard(text: &str) -> Option<Shard> {
    let (index, count) = text.split_once('/')?;
    Shard::new(small(index)?, small(count)?)
}

fn backend(text: &str) -> Option<Backend> {
    if text.eq_ignore_ascii_case("auto") {
        Some(Backend::default())
    } else {
        named(Backend::available(), text)
    }
}

fn name(value: impl Display) -> Json {
    value.to_string().into()
}

fn named<T: Display>(choices: impl IntoIterator<Item = T>, text: &str) -> Option<T> {
    choices.into_iter().find(|choice| choice.to_string().eq_ignore_ascii_case(text))
}

fn one_of(choices: impl IntoIterator<Item = impl Display>) -> String {
    let names: Vec<String> = choices.into_iter().map(|choice| choice.to_string()).collect();
    format!("one of {}", names.join(", "))
}

/// A JSON value as a user would type it.
pub(crate) fn as_typed(json: &Json) -> String {
    match (json.as_str(), json.as_f64()) {
        (Some(text), _) => text.to_owned(),
        (_, Some(real)) if json.is_f64() => real.to_string(),
        _ => json.to_string(),
    }
}

pub(crate) fn serialize<S: Serializer>(value: &impl Value, serializer: S) -> Result<S::Ok, S::Error> {
    value.to_json().serialize(serializer)
}

pub(crate) fn deserialize<'de, T: Value, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let json = Json::deserialize(deserializer)?;
    let refusal = || D::Error::custom(format_args!("{json} is not {}", T::expected()));
    if json.is_null() { T::NULL } else { T::parse(as_typed(&json).as_ref()) }.ok_or_else(refusal)
}
