//! What a line looks like, apart from what it says.

use super::markup::{latex, without_emphasis};
use super::words::{is_prose, tokens};

/// Drops colors, markup and comments, and maps look-alikes to the ASCII that they stand for. Quoted text stays as it is.
pub(super) fn tidy(text: String) -> String {
    if !text.bytes().fold(false, |found, byte| {
        found | matches!(byte, 0..=8 | 11..=31 | b'#'..=b'%' | b'*' | b'\\' | b'/' | b'>' | 128..)
    }) {
        return text;
    }
    let text = if text.contains('"') { text } else { without_emphasis(text) };
    let (mut tidied, mut chars, mut in_quotes) = (String::with_capacity(text.len()), text.chars(), false);
    let has_keys = text.contains("\":");
    let is_maths = text.matches('$').count() > 1
        && (!text.trim_start().starts_with("$ ") || text.trim_end().ends_with(" $"));
    while let Some(c) = chars.next() {
        let rest = chars.as_str();
        let starts_word = !tidied.ends_with(|c: char| c.is_alphanumeric() || "#.:".contains(c));
        in_quotes ^= c == '"';
        let plain = match c {
            '\\' if in_quotes => {
                tidied.push(c);
                chars.next().unwrap_or(' ')
            }
            _ if in_quotes && c != '\u{1b}' && (c.is_ascii() || has_keys) => c,
            '\\' => {
                let (plain, length) = latex(rest).unwrap_or(("\\", 0));
                tidied.push_str(plain);
                chars = rest[length..].chars();
                continue;
            }
            '$' if is_maths => ' ',
            '%' | '$' if starts_word => break,
            '/' if starts_word && rest.starts_with('/') => break,
            // `#` is also a mark, and `#REF!` is a spreadsheet's broken cell.
            '#' if starts_word && is_comment(rest) => break,
            '\u{1b}' if rest.starts_with('[') => {
                chars.by_ref().skip(1).find(|c| !matches!(c, '0'..='?'));
                continue;
            }
            '-' if rest.starts_with("->") => continue,
            '-' | '=' if rest.starts_with('>') => chars.next().map_or(c, |_| ':'),
            '\u{c}' | '\u{1a}' | '\u{FEFF}' | '\u{200B}' | '\u{FE0E}' | '\u{FE0F}' => continue,
            '！'..='～' => char::from((c as u32 - 0xFEE0) as u8),
            '│' | '┃' | '║' | '¦' | '┆' | '┊' => '|',
            '−' | '–' | '—' => '-',
            '→' | '↦' => ':',
            '“' | '”' => '"',
            '‘' | '’' => '\'',
            '、' => ',',
            '⟨' | '〈' => '(',
            '⟩' | '〉' => ')',
            _ if c.is_whitespace() && c != '\t' && c != '\n' => ' ',
            _ => c,
        };
        tidied.push(plain);
    }
    tidied
}

fn is_comment(after_hash: &str) -> bool {
    let first = tokens(after_hash.trim_start_matches([' ', '\u{a0}'])).next().unwrap_or("");
    let is_spaced = after_hash.starts_with([' ', '\u{a0}']);
    is_prose(first) && (is_spaced || first.contains(char::is_lowercase)) || first == "["
}
