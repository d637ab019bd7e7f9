//! Where in a reply its answer stands. What is inside `<think>` never counts, and the last marked answer wins.

use std::borrow::Cow;

const THOUGHTS: [&str; 2] = ["think>", "thinking>"];

fn starts_with(text: &[u8], start: &str) -> bool {
    text.get(..start.len()).is_some_and(|text| text.eq_ignore_ascii_case(start.as_bytes()))
}

/// Each `<name>` and `</name>` of these names: where it starts and ends, and whether it closes.
fn tags<'a>(text: &'a str, names: &'a [&str]) -> impl DoubleEndedIterator<Item = (usize, usize, bool)> + 'a {
    memchr::memchr_iter(b'<', text.as_bytes()).filter_map(move |at| {
        let name_at = at + 1 + usize::from(text[at + 1..].starts_with('/'));
        let name = names.iter().find(|name| starts_with(&text.as_bytes()[name_at..], name))?;
        Some((at, name_at + name.len(), name_at > at + 1))
    })
}

/// A reply without its thoughts. Their lines stay, empty.
pub(super) struct Spoken<'a> {
    pub(super) text: Cow<'a, str>,
    /// Whether it began in the middle of a thought, so that all before it was one too.
    pub(super) began_in_thought: bool,
}

pub(super) fn spoken(reply: &str) -> Spoken<'_> {
    let mut all = tags(reply, &THOUGHTS).peekable();
    if all.peek().is_none() {
        return Spoken { text: reply.into(), began_in_thought: false };
    }
    // A closing tag without an opening one ends a thought that the prompt began.
    let (mut kept, mut from, mut began_in_thought) = (Vec::new(), Some(0), false);
    for (start, end, closes) in all {
        match (from, closes) {
            (Some(at), false) => kept.push(at..start),
            (Some(_), true) => (kept, began_in_thought) = (Vec::new(), true),
            (None, _) => {}
        }
        from = closes.then_some(end);
    }
    kept.extend(from.map(|at| at..reply.len()));
    let (mut text, mut at) = (String::new(), 0);
    for part in kept {
        text.extend(reply[at..part.start].matches('\n'));
        text.extend([&reply[part.clone()], " "]);
        at = part.end;
    }
    Spoken { text: text.into(), began_in_thought }
}

/// The text that a mark sets apart.
#[derive(Clone, Copy, Debug)]
pub(super) struct Marked<'a> {
    pub(super) text: &'a str,
    /// Where it starts in the reply.
    pub(super) start: usize,
    /// Whether nothing closes it, so that it is only the first block of the text.
    pub(super) is_open: bool,
}

/// What follows the `final answer` whose `f` is at `at`, if it announces one.
fn after_final_answer(text: &str, at: usize) -> Option<usize> {
    starts_with(&text.as_bytes()[at..], "final answer").then_some(())?;
    let is_markup = |c: char| matches!(c, ' ' | '\t' | '\r' | '*' | '_' | '}' | '"');
    let rest = text[at + "final answer".len()..].trim_start_matches(is_markup);
    let is_heading =
        || text[..at].trim_end_matches([' ', '*', '#', '_']).chars().next_back().is_none_or(|c| c == '\n');
    let rest = match rest.strip_prefix("is").map(|rest| rest.trim_start_matches(is_markup)) {
        // `The final answer is correct` announces nothing.
        Some(rest)
            if rest.chars().take(3).all(char::is_alphabetic)
                && !["no ", "imp", "uns"].iter().any(|no| starts_with(rest.as_bytes(), no)) =>
        {
            return None;
        }
        Some(rest) => rest.strip_prefix(':').unwrap_or(rest),
        None if rest.starts_with('\n') && is_heading() => rest,
        None => rest.strip_prefix([':', '=', '：'])?,
    };
    Some(text.len() - rest.strip_prefix("**").unwrap_or(rest).len())
}

/// The last `<answer>`, `\boxed{}` or `Final answer:`.
pub(super) fn last_mark(text: &str) -> Option<Marked<'_>> {
    let bytes = text.as_bytes();
    let tagged = tags(text, &["answer>"]).rfind(|&(.., closes)| !closes).map(|(_, start, _)| {
        let end = tags(&text[start..], &["answer>"]).next().map_or(text.len(), |(end, ..)| start + end);
        Marked { text: &text[start..end], start, is_open: false }
    });
    let boxed =
        memchr::memrchr_iter(b'\\', bytes).find(|&at| bytes[at..].starts_with(br"\boxed{")).map(|at| {
            let (start, mut depth) = (at + r"\boxed{".len(), 1);
            let end = bytes[start..].iter().position(|byte| {
                depth += i64::from(*byte == b'{') - i64::from(*byte == b'}');
                depth == 0
            });
            // A box that is never closed was cut short, and holds nothing that can be trusted.
            Marked { text: &text[start..start + end.unwrap_or(0)], start, is_open: false }
        });
    let announced =
        memchr::memrchr2_iter(b'f', b'F', bytes).find_map(|at| after_final_answer(text, at)).map(|start| {
            let end = tags(&text[start..], &["answer>"]).next().map_or(text.len(), |(end, ..)| start + end);
            Marked { text: &text[start..end], start, is_open: true }
        });
    [tagged, boxed, announced].into_iter().flatten().max_by_key(|marked| marked.start)
}

/// What follows each `####` that starts a line, from the last.
pub(super) fn after_hashes(text: &str) -> impl Iterator<Item = Marked<'_>> {
    memchr::memmem::rfind_iter(text.as_bytes(), "#### ")
        .filter(|&at| at == 0 || text.as_bytes()[at - 1] == b'\n')
        .map(|at| {
            let start = at + "#### ".len();
            Marked { text: text[start..].lines().next().unwrap_or(""), start, is_open: false }
        })
}

/// Whether a line has a mark or a thought's tag.
pub(super) fn has_mark(line: &str) -> bool {
    let is_heading = starts_with(line.trim_matches([' ', '*', '#', '_']).as_bytes(), "final answer");
    is_heading || last_mark(line).is_some() || tags(line, &THOUGHTS).next().is_some()
}
