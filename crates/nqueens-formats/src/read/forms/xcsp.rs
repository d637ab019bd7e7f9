//! An XCSP3 solution: `<instantiation> <list> q[] </list> <values> 1 3 0 2 </values> </instantiation>`.

use crate::read::error::malformed;
use crate::read::known::Known;
use crate::read::lines::Input;
use crate::read::piece::{Taken, nothing, refuse};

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
    let Some((values, _)) = xml.split_once("<values>").and_then(|(_, rest)| rest.split_once("</values>"))
    else {
        return refuse(malformed(first.number, "this instantiation has no <values>. Is the file cut short?"));
    };
    // `0x3` is three zeros.
    let spelt_out =
        |word: &str| match word.split_once('x').map(|(value, times)| (value, times.parse::<u16>())) {
            Some((value, Ok(times))) => format!("{value} ").repeat(times.into()),
            _ => format!("{word} "),
        };
    let list: String = values.split_whitespace().map(spelt_out).collect();
    lines.retry_apart(&first, [(first.number, format!("[{list}]"))].into_iter());
    nothing()
}
