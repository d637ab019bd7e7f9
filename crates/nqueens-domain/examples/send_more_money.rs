//! SEND + MORE = MONEY, by trying every order of the ten digits.

use nqueens_domain::{brute_force, permutations};

const LETTERS: &str = "MSENDORY";

fn value(word: &str, digits: &[u32]) -> u32 {
    word.chars().filter_map(|letter| LETTERS.find(letter)).fold(0, |number, at| 10 * number + digits[at])
}

fn main() {
    let words = ["SEND", "MORE", "MONEY"];
    let adds_up = |words: &[&str; 3], digits: &Vec<u32>| {
        digits[0] != 0 && value(words[0], digits) + value(words[1], digits) == value(words[2], digits)
    };
    if let Some(digits) = brute_force(permutations(|_| 10), words, adds_up).next() {
        let [send, more, money] = words.map(|word| value(word, &digits));
        println!("{send} + {more} = {money}");
    }
}
