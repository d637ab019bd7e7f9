//! A square that parses is on the board, and both of its names parse to it.

#![no_main]

use nqueens_formats::{Size, algebraic_name, pair_name, parse_square};

libfuzzer_sys::fuzz_target!(|input: (u32, bool, &str)| {
    let (size, one_based, text) = (Size::new(input.0), input.1, input.2);
    if let Ok(square) = parse_square(text, size, one_based) {
        for name in [algebraic_name(square, size).unwrap(), pair_name(square, one_based)] {
            assert_eq!(parse_square(&name, size, one_based), Ok(square));
        }
    }
});
