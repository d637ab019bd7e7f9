//! No text makes a reader panic, how the bytes arrive makes no difference, and what is read can be written and
//! read again.

#![no_main]

use std::io::{self, Read};

use nqueens_formats::{Entry, Format, Found, Reader, Size, Writer};

/// Gives one byte at a time.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn entries(reader: Reader, input: impl Read) -> Vec<Result<Found<Entry>, String>> {
    reader.entries(input).map(|found| found.map_err(|error| error.to_string())).collect()
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    // The length picks the options, so that any sample file is a seed as it stands.
    let choice = text.len();
    let one_based = choice % 2 == 1;
    let chosen = Reader::new().one_based(one_based).format(Format::ALL.get(choice % 13).copied());
    let chosen = chosen.default_size((choice % 3 == 0).then_some(Size::new(8)));
    chosen.positions(text).for_each(drop);
    Reader::new().puzzles(text).keep_going().for_each(drop);
    for mut answer in chosen.clone().last(choice % 5 == 0).answers(text).flatten() {
        let puzzle = answer.puzzle(None).ok().flatten().map(|found| found.item);
        _ = (answer.reference(), answer.refuse_undeclared(Size::new(8), false));
        assert!(!answer.claims(None, puzzle.as_ref()).is_empty(), "an answer vanished");
    }
    _ = chosen.reply(&String::from_utf8_lossy(text), None);

    let all = entries(Reader::new(), text);
    assert_eq!(all, entries(Reader::new(), Trickle(text)));
    for Found { item, .. } in all.into_iter().flatten().take(3) {
        let (size, formats) = match &item {
            Entry::Position(position) => (position.size(), &Format::ALL[..7]),
            Entry::Puzzle(puzzle) => (puzzle.size(), &[Format::Json][..]),
        };
        let format =
            if (3..=30).contains(&size.get()) { formats[choice % formats.len()] } else { Format::Json };
        let (writer, mut written) = (Writer::new(format).one_based(one_based), Vec::new());
        let result = match &item {
            Entry::Position(position) => writer.write_position(&mut written, position),
            Entry::Puzzle(puzzle) => writer.write_puzzle(&mut written, puzzle),
        };
        if result.is_ok() {
            let again = entries(Reader::new().one_based(one_based), &written[..]);
            let again: Vec<_> = again.into_iter().map(|found| found.map(|found| found.item)).collect();
            assert_eq!(again, [Ok(item)], "{}", String::from_utf8_lossy(&written));
        }
    }
});
