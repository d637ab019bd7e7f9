//! An XCSP3 solution: `<instantiation> <list> q[] </list> <values> 1 3 0 2 </values> </instantiation>`.

use crate::read::form::*;

pub(super) fn read(lines: &mut Input<'_>, _: &Known) -> Taken {
    let first =
        lines.peek(0).filter(|line| line.numbers.is_none() && line.text.contains("<instantiation"))?;
    let mut xml = String::new();
    while let Some(line) = lines.take() {
        xml.extend([line.text.strip_prefix("v ").unwrap_or(&line.text), " "]);
        if line.text.contains("</instantiation") {
            break;
        }
    }
    let between = |start, end| Some(xml.split_once(start)?.1.split_once(end)?.0);
    let Some(values) = between("<values>", "</values>") else {
        return refuse(malformed(first.number, "this instantiation has no <values>. Is the file cut short?"));
    };
    // `0x3` is three zeros.
    let repeats = |word| {
        str::split_once(word, 'x').and_then(|(value, times)| Some((value, times.parse::<u16>().ok()?)))
    };
    let runs = values.split_whitespace().map(|word| repeats(word).unwrap_or((word, 1)));
    let values: Vec<&str> = runs.flat_map(|(value, times)| vec![value; times.into()]).collect();
    // Variables that are named one by one may come in any order.
    let names: Vec<&str> = between("<list>", "</list>").unwrap_or("").split_whitespace().collect();
    let named: Vec<String> =
        names.iter().zip(&values).map(|(name, value)| format!("{name}={value}")).collect();
    let are_named = names.len() == values.len() && names.iter().all(|name| name.contains(char::is_numeric));
    lines.retry_alone(&first, &if are_named { named.join(" ") } else { format!("[{}]", values.join(" ")) });
    nothing()
}
