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

/// Where the text after the `final answer` at `at` starts, and whether those words announce it. In `the final answer
/// is correct` or `is the following` they may not.
fn after_final_answer(text: &str, at: usize) -> Option<(usize, bool)> {
    let is_phrase =
        starts_with(&text.as_bytes()[at..], "final answer") && !text[..at].ends_with(char::is_alphabetic);
    let is_markup = |c: char| matches!(c, ' ' | '\t' | '\r' | '*' | '_' | '}' | '"');
    let mut rest = is_phrase.then(|| text[at + "final answer".len()..].trim_start_matches(is_markup))?;
    // A remark, as in `Final answer (corrected):`.
    if let Some(end) = rest.bytes().take(60).position(|byte| byte == b')').filter(|_| rest.starts_with('('))
        && rest[end + 1..].trim_start_matches(is_markup).starts_with([':', '\n'])
    {
        rest = rest[end + 1..].trim_start_matches(is_markup);
    }
    let is_heading = || {
        let before = text[..at].trim_end_matches(|c: char| !c.is_alphanumeric() && !matches!(c, '\n' | ':'));
        before.is_empty() || before.ends_with(['\n', ':']) || before.ends_with(|c: char| c.is_ascii_digit())
    };
    let (rest, is_sure) = match rest.strip_prefix("is").filter(|rest| !rest.starts_with(char::is_alphabetic))
    {
        Some(rest) => {
            let rest = rest.trim_start_matches(is_markup);
            let word = rest.split(|c: char| !c.is_alphanumeric() && c != '-').next().unwrap_or("");
            let is_word = word.ends_with(|c: char| c.is_alphabetic() && !c.is_ascii_uppercase());
            let denies =
                ["no sol", "no valid", "imp", "uns"].iter().any(|no| starts_with(rest.as_bytes(), no));
            (rest.strip_prefix(':').unwrap_or(rest), !is_word || denies)
        }
        None if rest.is_empty() || rest.starts_with('\n') => (rest, is_heading()),
        None => (rest.strip_prefix([':', '=', '：'])?, true),
    };
    Some((text.len() - rest.strip_prefix("**").unwrap_or(rest).len(), is_sure))
}

/// Each `final answer`, from the last: where its text starts, and whether it announces that.
fn final_answers(text: &str) -> impl Iterator<Item = (usize, bool)> {
    memchr::memrchr2_iter(b'f', b'F', text.as_bytes()).filter_map(|at| after_final_answer(text, at))
}

/// What stands from `start` to the next answer tag.
fn to_next_tag(text: &str, start: usize, is_open: bool) -> Marked<'_> {
    let end = tags(&text[start..], &["answer>"]).next().map_or(text.len(), |(end, ..)| start + end);
    Marked { text: &text[start..end], start, is_open }
}

/// The last `<answer>`, `\boxed{}` or `Final answer:`.
pub(super) fn last_mark(text: &str) -> Option<Marked<'_>> {
    let bytes = text.as_bytes();
    // A tag that is never closed counts only if none is, since it may be one that is spoken of.
    let closed = tags(text, &["answer>"]).rfind(|&(.., closes)| closes).map_or(text.len(), |(end, ..)| end);
    let opening = |text| tags(text, &["answer>"]).rfind(|&(.., closes)| !closes);
    let tagged = opening(&text[..closed])
        .or_else(|| opening(text))
        .map(|(_, start, _)| to_next_tag(text, start, false));
    let inside_box = |at: usize| {
        let rest = text[at..].strip_prefix(r"\boxed").or_else(|| text[at..].strip_prefix(r"\fbox"))?;
        Some(text.len() - rest.trim_start_matches(' ').strip_prefix('{')?.len())
    };
    let boxed = memchr::memrchr_iter(b'\\', bytes).find_map(inside_box).map(|start| {
        let mut depth = 1;
        let end = bytes[start..].iter().position(|byte| {
            depth += i64::from(*byte == b'{') - i64::from(*byte == b'}');
            depth == 0
        });
        // A box that is never closed was cut short, and holds nothing that can be trusted.
        Marked { text: &text[start..start + end.unwrap_or(0)], start, is_open: false }
    });
    let announced =
        final_answers(text).find(|&(_, is_sure)| is_sure).map(|(start, _)| to_next_tag(text, start, true));
    [tagged, boxed, announced].into_iter().flatten().max_by_key(|marked| marked.start)
}

/// The last few places after a mark that may be marks too. An answer that stands at one must agree with it.
pub(super) fn doubts_after<'a>(text: &'a str, mark: &Marked<'_>) -> impl Iterator<Item = Marked<'a>> {
    let from = mark.start;
    let tags = tags(text, &["answer>"]).rev().filter(|&(.., closes)| !closes).map(|(_, start, _)| start);
    let phrases = final_answers(text).map(|(start, _)| start).take_while(move |&start| start > from).take(3);
    phrases
        .chain(tags.take_while(move |&start| start > from).take(1))
        .map(|start| to_next_tag(text, start, true))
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
    last_mark(line).is_some() || tags(line, &THOUGHTS).next().is_some()
}
