//! Markdown and LaTeX, as language models write them around a board.

use super::vocabulary::{is_among, is_answer_field};
use super::words::{OPENERS, words};

/// The text without the `**` around words and numbers. In a row of marks, `*` is a square.
pub(super) fn without_emphasis(text: String) -> String {
    if !text.contains("**") {
        return text;
    }
    let (mut plain, mut rest) = (String::new(), &*text);
    while let Some((before, from)) = rest.split_once("**")
        && let Some((inner, after)) = from.split_once("**")
    {
        let is_text = inner.starts_with(|c: char| c.is_alphanumeric() || OPENERS.contains(&c))
            && inner.contains(|c: char| c.is_ascii_digit() || c.is_lowercase() && !"qxo".contains(c));
        let stars = if is_text { "" } else { "**" };
        plain.extend([before, stars, inner, stars]);
        rest = after;
    }
    plain + rest
}

/// What stands for the LaTeX command after a backslash, and the length of that command.
pub(super) fn latex(after_backslash: &str) -> Option<(&'static str, usize)> {
    let name =
        after_backslash.split(|c: char| !c.is_ascii_alphabetic()).next().filter(|name| !name.is_empty());
    let name = name.or(after_backslash.get(..1))?;
    let plain = match name {
        "boxed" => " boxed",
        "{" => "{",
        "}" => "}",
        "left" | "right" => "",
        "(" | ")" | "[" | "]" | " " | "," | ";" | "!" | "quad" => " ",
        _ => return None,
    };
    Some((plain, name.len()))
}

/// The words of a heading that names the answer, such as `# Answer: [1, 3, 0, 2]`. It is no comment.
pub(super) fn answer_heading(text: &str) -> Option<&str> {
    let title = text.trim_start().strip_prefix('#')?.trim_start_matches('#').strip_prefix(' ')?;
    let mut label = words(title).take(3).map(|word| word.trim_matches('*'));
    label.any(|word| is_answer_field(word) || is_among(word, "solution output result")).then_some(title)
}
