//! An SMT solver's model: `(define-fun q1 () Int 2)`, `((q1 2) (q2 4))` or `(= q1 2)`. It is read as `q1 = 2`.

use crate::read::form::*;

pub(super) fn read(lines: &mut Input<'_>, _: &Known) -> Taken {
    let first =
        lines.peek(0).filter(|line| line.numbers.is_none() && line.text.trim_start().starts_with('('))?;
    let is_opening = matches!(first.text.trim(), "(" | "(model");
    is_definition(&*lines.peek(usize::from(is_opening))?).then_some(())?;
    let (mut text, mut open) = (String::new(), 0);
    // Definitions without brackets around them all run on.
    while let Some(line) =
        lines.take_if(|line| text.is_empty() || open > 0 || !text.starts_with("((") && is_definition(line))
    {
        open += unclosed(&line.text);
        text.extend([line.text.trim(), " "]);
    }
    let assignments: Vec<String> =
        text.match_indices('(').filter_map(|(at, _)| assignment(&text[at..])).collect();
    lines.retry_alone(&first, &assignments.join(", "));
    nothing()
}

fn is_definition(line: &Line) -> bool {
    let is_name =
        |word: &str| word.starts_with(char::is_alphabetic) && word.ends_with(|c: char| c.is_ascii_digit());
    let mut tokens = tokens(&line.text).filter(|&token| token != "model" && token != "|");
    match [(); 4].map(|()| tokens.next().unwrap_or("")) {
        ["(", "define-fun" | "=", ..] | ["(", "(", "define-fun", _] => true,
        ["(", "(", name, value] => is_name(name) && value != "," && value != ")" && !is_name(value),
        _ => false,
    }
}

fn assignment(text: &str) -> Option<String> {
    text[1..].trim_start().starts_with(|c: char| c.is_alphabetic() || "=|".contains(c)).then_some(())?;
    let parts: Vec<&str> = tokens(group(text)?).filter(|token| !["(", ")", "|"].contains(token)).collect();
    let (name, value) = match parts[..] {
        ["define-fun", name, "_", "BitVec", _, ref value @ ..]
        | ["define-fun", name, _, ref value @ ..]
        | ["=", name, ref value @ ..]
        | [name, ref value @ ..] => (name, value),
        [] => return None,
    };
    let value = match *value {
        ["-", value] => format!("-{value}"),
        ["_", value, _] => value.strip_prefix("bv")?.to_owned(),
        [value] => match (value.strip_prefix("#x"), value.strip_prefix("#b")) {
            (Some(digits), _) => u32::from_str_radix(digits, 16).ok()?.to_string(),
            (_, Some(digits)) => u32::from_str_radix(digits, 2).ok()?.to_string(),
            _ => value.to_owned(),
        },
        _ => return None,
    };
    // z3 marks the variables that it made up with `!`.
    (!name.contains('!')).then(|| format!("{name} = {value}"))
}
