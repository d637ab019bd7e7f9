//! The toolkit's algorithms and refusals, in the words of the command line.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use nqueens_toolkit::{Algorithm, Backend, Error, Setting, Task};

use crate::number::grouped;

/// Reads `--algorithm`. The help shows those that `offered` accepts. The others are read too, so that the
/// toolkit can say what they cannot do.
pub(crate) fn parser(offered: fn(Algorithm) -> bool) -> impl TypedValueParser<Value = Algorithm> {
    let value = |&one: &Algorithm| PossibleValue::new(one.name()).help(one.summary()).hide(!offered(one));
    PossibleValuesParser::new(Algorithm::ALL.iter().map(value)).try_map(|name| name.parse::<Algorithm>())
}

/// Reads `--backend`.
pub(crate) fn backend(name: &str) -> Result<Backend, String> {
    let is_named =
        |backend: &Backend| ["auto", backend.name()].iter().any(|known| known.eq_ignore_ascii_case(name));
    Backend::available().find(is_named).ok_or_else(|| {
        let names: Vec<&str> = Backend::available().map(Backend::name).collect();
        format!("this processor has no such back end. It can run: auto, {}", names.join(", "))
    })
}

/// A refusal, with the way out.
pub(crate) fn explain(error: &Error) -> String {
    match *error {
        Error::NoSuchSetting { algorithm, setting, .. } => {
            let (option, able) =
                (setting.to_string().replace('_', "-"), Algorithm::names(|it| it.takes(setting)));
            match setting {
                Setting::MaxSteps => format!(
                    "--{option} needs one of these as --algorithm: {able}. Limit {algorithm} with --timeout."
                ),
                Setting::Textbook => {
                    format!(
                        "--{option} is a variant of {able}, not of {algorithm}. Leave out one of the two."
                    )
                }
                _ => format!("{algorithm} does not take --{option}. These do: {able}."),
            }
        }
        Error::UniqueWithPuzzle | Error::BadSetting(_) => format!("--{error}."),
        Error::TooLarge { of: "count", size, .. } if size <= nqueens_toolkit::MAX_APPROXIMATED => format!(
            "{error}. For about how many, use `nqueens count {size} --approximate`, and for one solution, \
             `nqueens solve {size}`."
        ),
        Error::TooLarge { of: "difficulty", .. } => format!("--{error}."),
        Error::TooLarge { of, size, limit, .. }
            if limit <= Task::List.max_size() || of.parse::<Algorithm>().is_ok() =>
        {
            format!("{error}. For one solution of a larger board, use `nqueens solve {size}`.")
        }
        Error::DiagonalsNeedRandom => format!("{error}. Say how many with --random K."),
        Error::TooManyCandidates { algorithm, size, .. } => {
            let boards = match algorithm.candidates(size).unwrap_or(u128::MAX) {
                u128::MAX => "more than 10^36".to_owned(),
                boards if boards.is_power_of_two() => format!("2^{}", boards.ilog2()),
                boards => grouped(boards),
            };
            format!(
                "{algorithm} would test {boards} boards for n = {size}. Try --algorithm backtrack, or add --force."
            )
        }
        Error::TooLargeToCompare { .. } => {
            format!("{}, with --algorithm.", error.to_string().replace("give it the task", "add --task"))
        }
        _ => format!("{error}."),
    }
}
