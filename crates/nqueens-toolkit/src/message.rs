//! What the toolkit has to say. Advice is data, since each front end has its own way to write an option.

use std::fmt;

use nqueens_board::Size;
use serde::Serialize;

/// A cause, and what the user can do about it.
///
/// ```
/// use nqueens_toolkit::{Algorithm, Remedy, Solver};
///
/// let message = Solver::new().algorithm(Algorithm::Swap).count(8).unwrap_err().message;
/// assert_eq!(message.text, "swap cannot count");
/// assert!(matches!(message.advice[0].remedy, Remedy::Choose { option: "algorithm", .. }));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Message {
    /// The option that is the subject of `text`, which then goes on from its name.
    pub option: Option<&'static str>,
    /// The cause. It names no option.
    pub text: String,
    /// The ways out.
    pub advice: Vec<Advice>,
}

/// One way out.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// The start of its sentence, such as "To resume". Without one, it is an alternative to the advice before it.
    pub goal: Option<String>,
    /// What to do.
    #[serde(flatten)]
    pub remedy: Remedy,
}

/// A change to the request. An option has its name in Rust and in JSON, such as `max_steps`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "remedy", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Remedy {
    /// Give `option`, with this `value` or else with one that only the user knows. A switch has `true`.
    Use { option: &'static str, value: Option<String> },
    /// Give `option` a value from `among` these.
    Choose { option: &'static str, among: Vec<String> },
    /// Leave `option` out.
    Remove { option: &'static str },
    /// Allow more with `option`.
    Raise { option: &'static str },
    /// Ask for less with `option`.
    Lower { option: &'static str },
    /// Make these `calls`.
    Run { calls: Vec<Call> },
}

/// Another request, in the outline that a front end needs to write it out.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Call {
    /// The [question](crate::Question), by its name in JSON.
    pub ask: &'static str,
    /// The size.
    pub n: u32,
    /// The names and values of its options.
    pub options: Vec<(&'static str, String)>,
}

/// Something that happened on the way to a report.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "level", rename_all = "snake_case")]
pub enum Notice {
    /// A user can do without it.
    Note(Message),
    /// A user should see it.
    Warning(Message),
}

/// How a front end writes options and calls.
pub trait Wording {
    /// An option by itself.
    fn option(&self, name: &str) -> String;

    /// An option with its value.
    fn assignment(&self, name: &str, value: &str) -> String;

    /// An option whose value is for the user to give.
    fn to_fill_in(&self, name: &str) -> String {
        self.option(name)
    }

    /// A whole call.
    fn call(&self, call: &Call) -> String;

    /// A remedy, as a command that starts with a small letter.
    fn remedy(&self, remedy: &Remedy) -> String {
        match remedy {
            Remedy::Use { option, value: Some(value) } => format!("use {}", self.assignment(option, value)),
            Remedy::Use { option, value: None } => format!("use {}", self.to_fill_in(option)),
            Remedy::Choose { option, among } => {
                format!("choose {} from {}", self.option(option), among.join(", "))
            }
            Remedy::Remove { option } => format!("leave out {}", self.option(option)),
            Remedy::Raise { option } => format!("allow more with {}", self.option(option)),
            Remedy::Lower { option } => format!("lower {}", self.option(option)),
            Remedy::Run { calls } => {
                calls.iter().fold("run:".to_owned(), |lines, call| lines + "\n  " + &self.call(call))
            }
        }
    }
}

impl Message {
    /// A message without advice.
    pub fn new(text: impl fmt::Display) -> Self {
        Self { option: None, text: text.to_string(), advice: Vec::new() }
    }

    /// A message that starts with the name of an option.
    pub(crate) fn about(option: &'static str, text: impl fmt::Display) -> Self {
        Self { option: Some(option), ..Self::new(text) }
    }

    /// Adds a way out.
    #[must_use]
    pub fn advise(mut self, remedy: Remedy) -> Self {
        self.advice.push(Advice { goal: None, remedy });
        self
    }

    /// Adds a way out, in a sentence that starts with its goal.
    #[must_use]
    pub fn advise_for(mut self, goal: impl Into<String>, remedy: Remedy) -> Self {
        self.advice.push(Advice { goal: Some(goal.into()), remedy });
        self
    }

    /// The cause and the advice, as a front end says them.
    pub fn in_words(&self, wording: &impl Wording) -> String {
        let subject = self.option.map(|name| wording.option(name) + " ").unwrap_or_default();
        let mut sentences = vec![subject + &self.text];
        for Advice { goal, remedy } in &self.advice {
            let mut words = wording.remedy(remedy);
            match (goal, &mut sentences[..]) {
                (Some(goal), _) => sentences.push(format!("{goal}, {words}")),
                (None, [_, .., last]) => *last += &format!(", or {words}"),
                (None, _) => {
                    words.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
                    sentences.push(words);
                }
            }
        }
        // One that ends in a list of lines gets no full stop, which would be pasted with them.
        let needs_stop = |sentence: &str| !sentence.contains('\n') && !self.advice.is_empty();
        let end = |sentence: &String| match needs_stop(sentence) {
            true => format!("{}. ", sentence.trim_end_matches('.')),
            false => format!("{sentence}\n"),
        };
        sentences.iter().map(end).collect::<String>().trim_end().to_owned()
    }
}

impl Remedy {
    pub(crate) fn set(option: &'static str, value: impl fmt::Display) -> Self {
        Self::Use { option, value: Some(value.to_string()) }
    }

    pub(crate) fn give(option: &'static str) -> Self {
        Self::Use { option, value: None }
    }

    pub(crate) fn run(ask: &'static str, size: Size) -> Self {
        Self::Run { calls: vec![Call::new(ask, size, Vec::new())] }
    }
}

impl Call {
    pub(crate) fn new(ask: &'static str, size: Size, options: Vec<(&'static str, String)>) -> Self {
        Self { ask, n: size.get(), options }
    }
}

/// With the options under their own names.
impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.in_words(&OwnNames))
    }
}

pub(crate) struct OwnNames;

impl Wording for OwnNames {
    fn option(&self, name: &str) -> String {
        name.to_owned()
    }

    fn assignment(&self, name: &str, value: &str) -> String {
        format!("{name} = {value}")
    }

    fn call(&self, Call { ask, n, options }: &Call) -> String {
        let with = options.iter().map(|(name, value)| format!(", {}", self.assignment(name, value)));
        format!("{ask} for n = {n}{}", with.collect::<String>())
    }
}
