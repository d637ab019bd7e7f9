//! Published counts. They check a result, and never stand in for one.

use nqueens_colorsplit::Size;

/// OEIS A000170 up to n = 27. Q(28) is from ColorSplit and pnqueens, which agree, and Q(29) from pnqueens alone.
const ALL: [u128; 30] = [
    1,
    1,
    0,
    0,
    2,
    10,
    4,
    40,
    92,
    352,
    724,
    2680,
    14_200,
    73_712,
    365_596,
    2_279_184,
    14_772_512,
    95_815_104,
    666_090_624,
    4_968_057_848,
    39_029_188_884,
    314_666_222_712,
    2_691_008_701_644,
    24_233_937_684_440,
    227_514_171_973_736,
    2_207_893_435_808_352,
    22_317_699_616_364_044,
    234_907_967_154_122_528,
    2_564_269_152_506_723_832,
    28_898_919_943_828_158_328,
];

/// OEIS A002562, after the empty board.
const UNIQUE: [u128; 28] = [
    1,
    1,
    0,
    0,
    1,
    2,
    1,
    6,
    12,
    46,
    92,
    341,
    1787,
    9233,
    45_752,
    285_053,
    1_846_955,
    11_977_939,
    83_263_591,
    621_012_754,
    4_878_666_808,
    39_333_324_973,
    336_376_244_042,
    3_029_242_658_210,
    28_439_272_956_934,
    275_986_683_743_434,
    2_789_712_466_510_289,
    29_363_495_934_315_694,
];

const UNCONFIRMED: Size = Size::new(29);

/// A count differs from the published one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the count for n = {size} came to {count}, and the published value is {published}. {}", advice(*.size))]
#[non_exhaustive]
pub struct Mismatch {
    /// The board's size.
    pub size: Size,
    /// The count that was checked.
    pub count: u128,
    published: u128,
}

fn advice(size: Size) -> &'static str {
    if size == UNCONFIRMED {
        "That value is unconfirmed: it comes from one run of one program, so either may be wrong."
    } else {
        "Suspect the hardware or a bug."
    }
}

/// Checks a count of all solutions, or of the `unique` ones up to symmetry. `Ok(false)` means that none is
/// published to check it against.
///
/// ```
/// use nqueens_ledger::{Size, check_published};
///
/// assert_eq!(check_published(Size::new(8), true, 12), Ok(true));
/// assert_eq!(check_published(Size::new(30), false, 12), Ok(false));
/// assert!(check_published(Size::new(8), false, 93).is_err());
/// ```
pub fn check_published(size: Size, unique: bool, count: u128) -> Result<bool, Mismatch> {
    match (if unique { &UNIQUE[..] } else { &ALL[..] }).get(size.as_usize()) {
        Some(&published) if published != count => Err(Mismatch { size, count, published }),
        published => Ok(published.is_some()),
    }
}
