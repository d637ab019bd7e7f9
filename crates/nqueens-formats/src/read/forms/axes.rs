//! Squares whose axes are named: a table under `row,col`, a line of rows over a line of columns, or numpy's `where`.

use crate::read::form::*;

pub(super) fn read(lines: &mut Input<'_>, _: &Known) -> Taken {
    let head = lines.peek(0).filter(|line| line.numbers.is_none())?;
    let draft = |pairs| Draft::new(head.number, Format::Pairs, Queens::Pairs(pairs));
    if let Some((rows, columns, taken)) = two_arrays(&head)
        .or_else(|| two_lines(&head, lines))
        .filter(|(rows, columns, _)| rows.len() == columns.len())
    {
        lines.skip(taken);
        return board(draft(rows.into_iter().zip(columns).flat_map(<[u32; 2]>::from).collect()));
    }
    let separator = ['|', ',', ';', '\t']
        .into_iter()
        .find(|&separator| head.text.trim_end_matches(',').contains(separator));
    words(&head.text).all(|word| number(word).is_none()).then_some(())?;
    let (separator, names, axes) = [separator, None].into_iter().find_map(|separator| {
        let names = cells(head.text.rsplit(':').next()?.trim_end_matches(','), separator);
        let axes = places(&names).filter(|_| separator.is_some() || names.len() <= 3)?;
        Some((separator, names, axes))
    })?;
    // A header's separator is not always that of its rows.
    let named: Vec<String> = names.iter().filter(|name| !name.is_empty()).cloned().collect();
    let is_separated = |line: &Line| separator.is_some_and(|separator| line.text.contains(separator));
    lines.take();
    let is_row = |line: &Line| {
        line.is_rule()
            || words(&line.text).any(|word| number(word).is_some())
                && (is_separated(line)
                    || line.numbers.as_ref().is_some_and(|row| separator.is_none() || row.values.len() > 1)
                    || separator.is_none() && words(item(&line.text)).count() == names.len())
    };
    let pair = |line: &Line| match is_separated(line) {
        true => pair(line, separator, names.len(), axes),
        false => pair(line, None, named.len(), places(&named).unwrap_or(axes)),
    };
    let rows = std::iter::from_fn(|| lines.take_if(is_row));
    let pairs: Vec<Result<[u32; 2]>> = rows.filter(|line| !line.is_rule()).map(|line| pair(&line)).collect();
    let pairs = (!pairs.is_empty()).then(|| pairs.into_iter().collect::<Result<Vec<_>>>());
    Some(pairs.map(|pairs| pairs.map(|pairs| draft(pairs.into_flattened())).into()).into_iter().collect())
}

/// Which of a header's names are the row and the column.
fn places(names: &[String]) -> Option<(usize, usize)> {
    // In a longer header, single letters are more likely to label a wide grid.
    let find = |test: &dyn Fn(&str) -> bool| {
        names.iter().position(|name| test(name) && (name.len() > 1 || names.len() <= 5))
    };
    let by_letters = || find(&|name| is_among(name, "y")).zip(find(&|name| is_among(name, "x")));
    find(&is_row).zip(find(&is_column)).or_else(by_letters)
}

fn cells(text: &str, separator: Option<char>) -> Vec<String> {
    let text = inside(text).unwrap_or(text);
    let Some(separator) = separator else { return words(text).map(str::to_owned).collect() };
    if !text.contains('"') {
        return text.split(separator).map(|cell| cell.trim().trim_matches(QUOTES).to_owned()).collect();
    }
    let mut table =
        csv::ReaderBuilder::new().delimiter(separator as u8).has_headers(false).from_reader(text.as_bytes());
    table
        .records()
        .flatten()
        .take(1)
        .flat_map(|row| {
            row.iter().map(|cell| cell.trim().trim_matches(QUOTES).to_owned()).collect::<Vec<_>>()
        })
        .collect()
}

fn pair(
    line: &Line,
    separator: Option<char>,
    width: usize,
    (row, column): (usize, usize),
) -> Result<[u32; 2]> {
    let cells = cells(if separator.is_none() { item(&line.text) } else { &line.text }, separator);
    // pandas and R print an index that has no name.
    let index = usize::from(separator.is_none() && cells.len() == width + 1);
    if cells.iter().skip(width + index).any(|cell| !cell.is_empty()) {
        return Err(malformed(
            line.number,
            format!("this row does not have the {width} fields that its header names"),
        ));
    }
    let value = |at: usize| {
        let cell = cells.get(at + index).map_or("", |cell| cell.trim_end_matches(','));
        number(cell).ok_or_else(|| stray(line.number, cell))
    };
    Ok([value(row)?, value(column)?])
}

/// `(array([0, 1, 2, 3]), array([1, 3, 0, 2]))`
fn two_arrays(line: &Line) -> Option<(Vec<u32>, Vec<u32>, usize)> {
    let array = |text: &str| Some(Numbers::of(group(text.trim().strip_prefix("array(")?)?)?.values);
    line.text.starts_with("(array(").then_some(())?;
    let [rows, columns] = split(inside(&line.text)?, b',')[..] else { return None };
    Some((array(rows)?, array(columns)?, 1))
}

/// `Row: 1 2 3 4` and `Col: 2 4 1 3`, in either order.
fn two_lines(head: &Line, lines: &mut Input<'_>) -> Option<(Vec<u32>, Vec<u32>, usize)> {
    let axis = |line: &Line, test: fn(&str) -> bool| {
        let (_, rest) = line.text.split_once(words(&line.text).next().filter(|word| test(word))?)?;
        Some(Numbers::of(rest.trim_start_matches([' ', ':', '=']))?.values).filter(|values| values.len() > 2)
    };
    match axis(head, is_row) {
        Some(rows) => Some((rows, axis(&*lines.peek(1)?, is_column)?, 2)),
        None => axis(head, is_column).and_then(|columns| Some((axis(&*lines.peek(1)?, is_row)?, columns, 2))),
    }
}
