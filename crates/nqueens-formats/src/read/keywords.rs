//! Every word that means something to the reader.
//!
//! A keyword is syntax, and the manual lists it. A suspect word can only cause a refusal, and never a pass or a skip.

/// Whether `word` is one of `words`, in any case, with a space or a dash for `_`.
pub(super) fn is_among(word: &str, words: &[&str]) -> bool {
    let is_same = |a: u8, b: u8| a.to_ascii_lowercase() == b || b == b'_' && matches!(a, b' ' | b'-');
    words
        .iter()
        .any(|known| known.len() == word.len() && word.bytes().zip(known.bytes()).all(|(a, b)| is_same(a, b)))
}

/// Whether a name such as `Student ID`, `model_output` or `boardSize` has one of `words` in it.
pub(super) fn has_word(name: &str, words: &[&str]) -> bool {
    name.split(|c: char| !c.is_alphabetic()).any(|part| {
        let (bytes, mut start) = (part.as_bytes(), 0);
        let is_lower = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_lowercase);
        let humps = (1..bytes.len())
            .filter(|&at| bytes[at].is_ascii_uppercase() && (is_lower(at - 1) || is_lower(at + 1)));
        humps.chain([bytes.len()]).any(|end| is_among(&part[std::mem::replace(&mut start, end)..end], words))
    })
}

// Keywords of the grammars.

pub(super) const ROW: &[&str] = &["row", "rows"];
pub(super) const COLUMN: &[&str] = &["column", "columns", "col", "cols"];
pub(super) const QUEEN: &[&str] = &["queen", "queens", "q"];
pub(super) const GIVEN: &[&str] = &["queen", "queens", "q", "at", "given", "givens", "placed", "init"];
pub(super) const BLOCK: &[&str] = &["block", "blocks", "blocked"];
pub(super) const NO_SOLUTION: &[&str] =
    &["no_solution", "impossible", "infeasible", "unsat", "unsatisfiable", "s_unsatisfiable"];
/// The words that a sentence may have around `no solution`.
pub(super) const NO_SOLUTION_FILLERS: &[&str] =
    &["there", "is", "are", "the", "this", "puzzle", "has", "valid", "exists", "exist"];
/// What stands before a puzzle's number.
pub(super) const PUZZLE: &[&str] = &["puzzle", "problem", "question", "exercise", "no"];
/// Labels that say what a board is, and not whose.
pub(super) const CAPTION: &[&str] = &["answer", "solution", "board", "result", "queens", "columns", "fen"];

// Keywords of headers and objects.

/// The columns that hold what somebody answered.
pub(super) const REPLY: &[&str] = &["answer", "response", "reply"];
pub(super) const BOARD: &[&str] = &["columns", "board"];
/// The fields in which programs keep boards.
pub(super) const DATA: &[&str] = &["queens", "q", "fen", "grid", "boards"];
pub(super) const SOLUTION: &[&str] = &["solution", "solutions"];
pub(super) const CLUES: &[&str] = &["placed", "blocked", "init", "blocks", "diags"];
pub(super) const ID: &[&str] = &["id", "task_id", "problem_id", "question_id", "instance_id"];
/// The columns that name the puzzle of an answer.
pub(super) const PUZZLE_ID: &[&str] = &["puzzle_id", "puzzle_number", "puzzle_no", "puzzle_no.", "puzzle_#"];
/// The columns that say whose record it is.
pub(super) const LABEL: &[&str] = &["name", "id", "student", "user", "username", "email", "team", "model"];
/// The other fields that this toolkit writes.
pub(super) const OURS: &[&str] = &[
    "n",
    "id",
    "one_based",
    "numdiags",
    "seed",
    "clues",
    "difficulty",
    "status",
    "algorithm",
    "seconds",
    "nodes",
    "steps",
    "restarts",
    "best",
    "attacking_pairs",
];

// Suspect words.

pub(super) const LIKE_PREDICTION: &[&str] = &[
    "pred",
    "preds",
    "predicted",
    "prediction",
    "predictions",
    "completion",
    "completions",
    "output",
    "outputs",
    "generation",
    "generations",
    "generated",
    "response",
    "responses",
    "resps",
    "reply",
    "replies",
    "guess",
    "submission",
    "submitted",
    "attempt",
    "answer",
    "answers",
    "content",
    "text",
    "messages",
    "choices",
];
pub(super) const LIKE_BLOCK: &[&str] = &[
    "block",
    "blocks",
    "blocked",
    "forbid",
    "forbidden",
    "exclude",
    "excluded",
    "obstacle",
    "obstacles",
    "wall",
    "walls",
    "hole",
    "holes",
    "banned",
    "closed",
];
pub(super) const LIKE_GIVEN: &[&str] = &[
    "given",
    "givens",
    "fixed",
    "preplaced",
    "placed",
    "initial",
    "start",
    "partial",
    "first",
    "clue",
    "hint",
];
pub(super) const LIKE_MISSING: &[&str] = &["nan", "na", "n/a", "null", "none"];
pub(super) const LIKE_SIZE: &[&str] =
    &["n", "size", "dim", "dimension", "dimensions", "order", "width", "height", "side", "queens", "rows"];
