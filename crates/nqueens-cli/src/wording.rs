//! The toolkit's advice, in the words of the command line.

use nqueens_toolkit::{Call, Message, Wording};

pub(crate) struct CommandLine;

pub(crate) fn in_words(message: &Message) -> String {
    message.in_words(&CommandLine)
}

impl Wording for CommandLine {
    fn option(&self, name: &str) -> String {
        format!("--{}", name.replace('_', "-"))
    }

    fn assignment(&self, name: &str, value: &str) -> String {
        let is_switch = value == "true" && name != "ledger";
        if is_switch { self.option(name) } else { format!("{} {}", self.option(name), shell_word(value)) }
    }

    fn call(&self, Call { ask, n, options, .. }: &Call) -> String {
        let start = match *ask {
            "count_shard" => format!("nqueens count {n}"),
            "approximate_count" => format!("nqueens count {n} --approximate"),
            command => format!("nqueens {command} {n}"),
        };
        options.iter().fold(start, |line, (name, value)| line + " " + &self.assignment(name, value))
    }
}

/// A path or a value as one word of a POSIX shell, which no command takes for an option.
pub(crate) fn shell_word(text: &str) -> String {
    let text = if text.starts_with('-') { format!("./{text}") } else { text.to_owned() };
    let plain = |c: char| c.is_ascii_alphanumeric() || "_-./=".contains(c);
    if !text.is_empty() && !text.starts_with('=') && text.chars().all(plain) {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
