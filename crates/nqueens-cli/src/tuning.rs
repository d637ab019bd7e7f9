//! The options of the local searches, which `solve` and `compare` share.

use nqueens_toolkit::Solver;

use crate::number;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Local search")]
pub(crate) struct Tuning {
    /// Let a local search give up after this many steps
    #[arg(long, value_name = "STEPS", value_parser = number::whole, allow_negative_numbers = true)]
    pub(crate) max_steps: Option<u64>,
    /// Run min-conflicts as textbooks give it: a random start, and any queen picked, attacked or not
    #[arg(long)]
    pub(crate) textbook: bool,
    /// How often hill-climbing, annealing or genetic may start again; 0 for one attempt [default: 10000]
    #[arg(long, value_name = "K", value_parser = number::whole, allow_negative_numbers = true)]
    restarts: Option<u64>,
    /// How many moves in a row hill-climbing may make that are no better [default: 0]
    #[arg(long, value_name = "K", value_parser = number::whole, allow_negative_numbers = true)]
    sideways: Option<u64>,
    /// The temperature that annealing starts at. An attempt ends at 0.05 [default: 1]
    #[arg(long, value_name = "T", value_parser = real, allow_negative_numbers = true)]
    temperature: Option<f64>,
    /// What annealing multiplies the temperature by at each step [default: 1 - 1/(20n²)]
    #[arg(long, value_name = "FACTOR", value_parser = real, allow_negative_numbers = true)]
    cooling: Option<f64>,
    /// How many boards a generation of genetic has [default: 100]
    #[arg(long, value_name = "BOARDS", value_parser = number::whole, allow_negative_numbers = true)]
    population: Option<u64>,
    /// The probability that a child has two parents, and is not a copy of one [default: 0.9]
    #[arg(long, value_name = "P", value_parser = real, allow_negative_numbers = true)]
    crossover: Option<f64>,
    /// The probability that one of a child's queens makes a random move [default: 0.3]
    #[arg(long, value_name = "P", value_parser = real, allow_negative_numbers = true)]
    mutation: Option<f64>,
}

impl Tuning {
    pub(crate) fn solver(&self) -> Solver {
        Solver::new()
            .max_steps(self.max_steps)
            .textbook(self.textbook)
            .restarts(self.restarts)
            .sideways(self.sideways)
            .temperature(self.temperature)
            .cooling(self.cooling)
            .population(self.population)
            .crossover(self.crossover)
            .mutation(self.mutation)
    }
}

/// Reads `0.3` or `30%`. The algorithm knows the range.
fn real(text: &str) -> Result<f64, String> {
    number::real(text).ok_or_else(|| format!("{text:?} is not a number. Type one such as 0.5, with a point"))
}
