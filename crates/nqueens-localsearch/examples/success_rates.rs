//! The homework: how often does one attempt of each search solve the chessboard, and in how many steps?

use nqueens_localsearch::{Annealing, Genetic, HillClimbing, Method, Size, Solver};

const TRIALS: u64 = 1000;

fn main() {
    let methods: [(&str, Method); 4] = [
        ("hill climbing", HillClimbing::new().into()),
        ("with 100 sideways moves", HillClimbing::new().sideways(100).into()),
        ("annealing", Annealing::new().into()),
        ("genetic", Genetic::new().into()),
    ];
    for (name, method) in methods {
        let runs =
            (0..TRIALS).map(|seed| Solver::new().method(method).restarts(0).seed(seed).run(Size::new(8)));
        let steps: Vec<u64> = runs.filter(|run| run.outcome.is_solved()).map(|run| run.steps).collect();
        let mean = steps.iter().sum::<u64>() as f64 / steps.len() as f64;
        println!("{name}: {} of {TRIALS} solved, in {mean:.1} steps on average", steps.len());
    }
}
