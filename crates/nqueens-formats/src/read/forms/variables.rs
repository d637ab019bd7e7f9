//! Numbered variables: `q[1] = 2`, `Q_0=1, Q_1=3`, `{0: 1, 1: 3}`, `Row 0: 1`, or `x_0_1 = 1` for each square.

use std::collections::{BTreeMap, HashSet};

use nqueens_board::Size;

use crate::read::form::*;
use crate::read::marks::Marks;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Name {
    stem: String,
    indices: Vec<u32>,
}

type Family = Vec<(Vec<u32>, String, u64)>;

pub(super) fn read(lines: &mut Input<'_>, known: &Known) -> Taken {
    let first = lines.peek(0)?;
    let head = assignments(&first)?;
    // `1: 2413` numbers a list of digits, unless a shorter value follows it.
    let is_digit_list = |all: &[(Name, String)]| matches!(all, [(_, value)] if digits_fit(value));
    if is_digit_list(&head)
        && (1..4).map_while(|at| assignments(&*lines.peek(at)?)).all(|all| is_digit_list(&all))
    {
        return None;
    }
    // A name that comes a second time starts the next board.
    let (mut seen, mut families) = (HashSet::new(), BTreeMap::<(String, usize), Family>::new());
    while let Some((line, all)) = lines.take_with(|line| {
        let is_new = |all: &Vec<(Name, String)>| {
            !seen.contains(&all[0].0) && (line.gap == Gap::None || seen.len() < 4) || seen.is_empty()
        };
        assignments(line).filter(is_new).map(|all| (line.number, all))
    }) {
        for (name, value) in all {
            seen.insert(name.clone());
            families.entry((name.stem, name.indices.len())).or_default().push((name.indices, value, line));
        }
    }
    families.values_mut().for_each(|family| family.sort());
    if families.values().map(Vec::len).sum::<usize>() > seen.len() {
        return refuse(malformed(
            first.number,
            "a variable has two values here. Give each board a line of its own",
        ));
    }
    let most = families.values().map(Vec::len).max()?;
    let mut largest: Vec<(&str, &Family)> = families
        .iter()
        .filter(|(_, family)| family.len() == most)
        .map(|(key, family)| (&*key.0, family))
        .collect();
    if largest.len() > 1 && largest.iter().any(|(stem, _)| is_among(stem, "q queen queens")) {
        largest.retain(|(stem, _)| is_among(stem, "q queen queens"));
    }
    let draft = match largest[..] {
        [(stem, family)] if family[0].0.len() == 2 => {
            matrix(family, first.number, known).filter(|_| !stem.is_empty())
        }
        [(stem, family)] => {
            values(family).map(|values| list(stem, family, values, first.number, known)).transpose()
        }
        [(a, columns), (b, rows)] if is_column(a) && is_row(b) || (a, b) == ("x", "y") => {
            Some(values(rows).and_then(|rows| {
                let pairs = rows.into_iter().zip(values(columns)?).flat_map(<[u32; 2]>::from);
                Ok(Draft::new(first.number, Format::Pairs, Queens::Pairs(pairs.collect())))
            }))
        }
        [(a, _), (b, _), ..] if most >= 4 => Some(Err(ambiguous(
            first.number,
            format!("the variables {a} and {b} could each be the board. Print one of them"),
        ))),
        _ => None,
    };
    if let (Some(Ok(draft)), &[(stem, family)]) = (&draft, &largest[..])
        && family[0].0.len() == 1
        && most > 2
    {
        let is_whole = matches!(draft.queens, Queens::Values { .. });
        let misspelt = families.values().filter(|_| !is_whole).find_map(|other| match &other[..] {
            [(at, _, line)] if at.iter().any(|&at| is_lacking(family, at)) => Some(*line),
            _ => None,
        });
        let broken = lines.take_with(|next| {
            index_after(stem, next).filter(|&index| is_lacking(family, index)).map(|_| next.number)
        });
        if let Some(line) = misspelt.or(broken) {
            return refuse(unlike_the_others(line));
        }
    }
    let is_likely = |draft: &Result<Draft>| {
        draft.is_ok()
            || most >= 4
                && largest.iter().any(|(_, family)| {
                    2 * family.iter().filter(|(_, value, _)| number(value).is_some()).count() > most
                })
    };
    Some(vec![draft.filter(is_likely).map_or(Piece::Skipped(first.number), Piece::from)])
}

/// The numbered variables of a line that has nothing but assignments, after a label at most.
fn assignments(line: &Line) -> Option<Vec<(Name, String)>> {
    line.numbers.is_none().then_some(())?;
    line.text.contains(['=', ':']).then_some(())?;
    let (mut all, mut name) = (Vec::new(), Vec::new());
    let mut tokens = tokens(&line.text).filter(|token| !["\"", "'", "\t", "."].contains(token)).peekable();
    while let Some(token) = tokens.next() {
        if token != "=" && token != ":" {
            name.extend(is_word(token).then_some(token));
            (name.len() <= 4).then_some(())?;
            continue;
        }
        tokens.next_if_eq(&"=");
        let is_value = |word: &&str| {
            word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
                || is_among(word, "true false")
        };
        // In `Answer: 0 -> 1`, the 0 is a name.
        let is_name = matches!(tokens.clone().nth(1), Some(":" | "="));
        match tokens.next_if(|word| is_value(word) && !is_name) {
            Some(value) => {
                all.extend(named(&name)?.map(|name| (name, value.trim_end_matches('.').to_owned())))
            }
            None if all.is_empty() && name.first().is_some_and(|word| is_prose(word)) => {}
            None => return None,
        }
        name.clear();
    }
    (name.is_empty() && !all.is_empty()).then_some(all)
}

/// `Some(None)` for a plain name such as `time`, and `None` for words that are no name.
fn named(words: &[&str]) -> Option<Option<Name>> {
    let mut parts = words
        .iter()
        .flat_map(|word| word.split('_'))
        .flat_map(|part| {
            <[&str; 2]>::from(part.split_at(part.trim_end_matches(|c: char| c.is_ascii_digit()).len()))
        })
        .filter(|part| !part.is_empty())
        .peekable();
    let stem: Vec<&str> = std::iter::from_fn(|| parts.next_if(|part| !is_digits(part))).collect();
    let indices: Vec<u32> = parts.map(number).collect::<Option<_>>()?;
    let is_name = stem.len() <= words.len() + 1
        && indices.len() <= 2
        && (indices.len() < 2 || !stem.is_empty())
        && stem.iter().all(|part| part.starts_with(char::is_alphabetic));
    is_name.then(|| (!indices.is_empty()).then(|| Name { stem: stem.join("_").to_lowercase(), indices }))
}

/// Whether the index would fill a gap among the variables, or go on at either end.
fn is_lacking(family: &Family, index: u32) -> bool {
    family.iter().map(|(at, ..)| at[0].abs_diff(index)).min() == Some(1)
}

/// The 5 of a line such as `q5 = ?`, which starts as the variables above it do.
fn index_after(stem: &str, line: &Line) -> Option<u32> {
    (!stem.is_empty() && line.gap == Gap::None && assignments(line).is_none()).then_some(())?;
    let start: Vec<&str> = words(&line.text).take(2).collect();
    let name = (1..=start.len()).find_map(|count| named(&start[..count])?)?;
    (name.stem == stem).then_some(name.indices[0])
}

fn values(family: &Family) -> Result<Vec<u32>> {
    family.iter().map(|(_, value, line)| number(value).ok_or_else(|| stray(*line, value))).collect()
}

/// A variable for each row, or for some of them.
fn list(stem: &str, family: &Family, values: Vec<u32>, line: u64, known: &Known) -> Option<Draft> {
    let (first, n, (least, most)) = (family[0].0[0], values.len(), range(&values));
    let is_full = first <= 1 && family.iter().zip(first..).all(|((indices, ..), index)| indices[0] == index);
    let is_queens = is_among(stem, "q x queen queens row col column") || stem.is_empty();
    let is_counter = is_among(
        stem,
        "solution answer step iteration generation gen epoch run trial try attempt restart thread worker n level depth",
    );
    let is_sized = known.stated.is_some() || known.wants_puzzles();
    (!is_counter
        && (is_queens && is_sized
            || could_be_columns(&values)
                && (is_full && n >= 4 || is_queens && n > 1 && (first <= 1 || !stem.is_empty()))))
    .then_some(())?;
    let is_transposed = is_among(stem, "col column") && !is_full;
    let queens = if is_full
        && known.size().is_none_or(|size| size == n)
        && most as usize + usize::from(least == 0) <= n
    {
        Queens::Values { first, columns: values }
    } else {
        Queens::Pairs(
            family
                .iter()
                .zip(values)
                .flat_map(|((at, ..), value)| if is_transposed { [value, at[0]] } else { [at[0], value] })
                .collect(),
        )
    };
    Some(Draft::new(line, Format::Pairs, queens))
}

/// A variable for each square, or for those that have a queen.
fn matrix(family: &Family, line: u64, known: &Known) -> Option<Result<Draft>> {
    let truth = |value: &str| {
        number(value.trim_start_matches('-'))
            .filter(|&value| value <= 1)
            .map(|value| value == 1)
            .or(value.to_lowercase().parse().ok())
    };
    let truths: Vec<bool> = family.iter().map(|(_, value, _)| truth(value)).collect::<Option<_>>()?;
    let (n, first) = (family.len().isqrt() as u32, family[0].0[0]);
    let all = Size::new(n)
        .rows()
        .flat_map(|row| (0..n).map(move |column| [row.get(), column].map(|at| at.wrapping_add(first))));
    if family.iter().map(|(indices, ..)| [indices[0], indices[1]]).eq(all) && n > 1 {
        let marks: Vec<char> = truths.iter().map(|&is_queen| if is_queen { 'Q' } else { '.' }).collect();
        return Some(Marks::of(&marks).resolve(n as usize, known.wanted, line));
    }
    let pairs: Vec<u32> = family
        .iter()
        .zip(truths)
        .filter(|(_, is_queen)| *is_queen)
        .flat_map(|((at, ..), _)| at.clone())
        .collect();
    (pairs.len() > 2).then(|| Ok(Draft::new(line, Format::Pairs, Queens::Pairs(pairs))))
}
