//! Takes the markup off a line: LaTeX, terminal colors, bold queens, and typographic forms of plain characters.

use std::borrow::Cow;

/// The line in plain characters. A row break of LaTeX, or a `\n` that is spelt out, becomes a real one.
pub(super) fn plain(line: &str) -> Cow<'_, str> {
    if line.bytes().all(|byte| !matches!(byte, b'\\' | b'*' | 0x1B | 0x80..)) {
        return line.into();
    }
    let (mut text, mut rest) = (String::with_capacity(line.len()), line);
    // For each brace that is open, whether it belongs to a command.
    let mut braces = Vec::new();
    let has_empty_squares = line.contains(['.', '_', '|']);
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        match c {
            '\\' => rest = command(rest, &mut text, &mut braces),
            '{' => {
                braces.push(false);
                text.push(c);
            }
            '}' if braces.pop() == Some(true) => {}
            '\u{1b}' => {
                rest = rest.trim_start_matches(|c: char| !c.is_ascii_alphabetic()).get(1..).unwrap_or("")
            }
            '*' if has_empty_squares && rest.starts_with("*Q**") => {
                text.push('Q');
                rest = &rest[4..];
            }
            ':' if rest.starts_with("** ") => {
                text.push(c);
                rest = &rest[2..];
            }
            '→' | '↦' => text.push_str("->"),
            '\u{feff}' | '\u{200b}' | '\u{fe0f}' => {}
            _ => text.push(match c {
                '！'..='～' => char::from((c as u32 - 0xFEE0) as u8),
                '⟨' => '(',
                '⟩' => ')',
                '“' | '”' | '‘' | '’' => '"',
                '−' | '–' | '—' => '-',
                '、' => ',',
                '│' | '┃' | '║' => '|',
                _ if c.is_whitespace() && c != '\t' && c != '\n' => ' ',
                _ => c,
            }),
        }
    }
    text.into()
}

/// Writes what the LaTeX command at the start of `rest` stands for, and gives what follows it.
fn command<'a>(rest: &'a str, text: &mut String, braces: &mut Vec<bool>) -> &'a str {
    let (name, mut after) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
    match name {
        "" => {
            let Some(c) = after.chars().next() else { return after };
            text.push(match c {
                '\\' => '\n',
                '{' | '}' | '_' | '#' | '*' | '.' | '-' | '"' => c,
                _ => ' ',
            });
            return &after[c.len_utf8()..];
        }
        "begin" | "end" => {
            // The environment's name, and the layout of its columns.
            for _ in 0..1 + usize::from(after.starts_with("{array}") || after.starts_with("{tabular}")) {
                let end =
                    after.bytes().take(200).position(|byte| byte == b'}').filter(|_| after.starts_with('{'));
                after = &after[end.map_or(0, |end| end + 1)..];
            }
            return after;
        }
        "cdot" | "square" => text.push('.'),
        "to" | "mapsto" | "rightarrow" => text.push_str("->"),
        "times" => text.push('x'),
        "langle" => text.push('('),
        "rangle" => text.push(')'),
        "left" | "right" | "hline" | "quad" | "qquad" | "displaystyle" => text.push(' '),
        _ if after.starts_with('{') => {
            braces.push(true);
            return &after[1..];
        }
        _ if name.starts_with('n') && name.len() <= 2 => {
            text.push('\n');
            return &rest[1..];
        }
        _ => text.push_str(name),
    }
    after
}
