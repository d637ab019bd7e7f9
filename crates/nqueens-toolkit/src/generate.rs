//! Making a series of puzzles.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter::FusedIterator;

use nqueens_board::{
    Board, Diagonal, Observer, Outcome, Puzzle, Size, Square, Symmetry, Unfinished, Unobserved,
};
use nqueens_complete::{Clues, Difficulty, GenerateError};
use serde::{Serialize, Serializer};

use crate::error::Error;
use crate::message::{Message, Remedy};
use crate::puzzle_json::PuzzleJson;
use crate::registry::Algorithm;
use crate::report::Columns;
use crate::series::Series;
use crate::solver::Solver;
use crate::watcher::Watcher;

/// After this many repeats in a row, a size is taken to have no more different puzzles.
const MAX_REPEATS: u32 = 1000;
/// If this many seeds give no first puzzle, the size is taken to have none of that kind.
const MAX_MISSES: u32 = 2000;
/// From one puzzle's seed to the next. It is long, so that the series of neighboring seeds do not overlap.
const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

/// A puzzle that has exactly one solution. For many, or for other kinds, see [`Solver::generate`].
///
/// ```
/// use nqueens_toolkit::{Clues, count, generate};
///
/// let made = generate(8, Clues::Blocks, 1)?;
/// assert!(made.puzzle.is_solved_by(&made.solution.unwrap()) && count(&made.puzzle)? == 1);
/// # Ok::<(), nqueens_toolkit::Error>(())
/// ```
pub fn generate(size: impl Into<Size>, clues: Clues, seed: u64) -> Result<Generated, Error> {
    Solver::new().seed(seed).generate(Series::new(size).clues(clues))?.make()
}

/// A puzzle of a [`Series`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its solution, which a search of the finished puzzle has confirmed as the only one. A
    /// [random](Series::random) puzzle comes without.
    pub solution: Option<Board>,
    /// A name such as `15-diagonals-12-7` or `8-blocks-hard-7`. It ends in the seed that makes this puzzle first.
    pub id: String,
}

impl Generated {
    /// How many givens, blocks and diagonals it has.
    pub fn clues(&self) -> usize {
        self.puzzle.placed().len() + self.puzzle.blocked().len() + self.puzzle.excluded().len()
    }

    /// The reasoning that it needs, if it has exactly one solution. For a random puzzle a short search has to
    /// show that. See [`difficulty`](crate::difficulty).
    pub fn difficulty(&self) -> Option<Difficulty> {
        nqueens_complete::difficulty(&self.puzzle).or(self.solution.as_ref().map(|_| Difficulty::Hard))
    }
}

impl<O: Observer + Clone + Send + Sync> Solver<O> {
    /// The puzzles of a series, lazily. Of the solver's options it takes the seed, the time and the observer.
    ///
    /// ```
    /// use nqueens_toolkit::{Series, Solver};
    ///
    /// for made in Solver::new().seed(1).generate(Series::new(8).count(3))? {
    ///     println!("{}\n", made?.puzzle);
    /// }
    /// # Ok::<(), nqueens_toolkit::Error>(())
    /// ```
    pub fn generate(&self, series: Series) -> Result<GeneratedPuzzles<O>, Error> {
        series.check()?;
        let (watcher, seed) = (self.watcher(), self.options.seed());
        Ok(GeneratedPuzzles { series, watcher, seed, made: 0, seen: HashSet::new(), repeats: 0 })
    }

    /// After the last of them, a warning says so if the different puzzles ran out.
    pub(crate) fn puzzle_reports(
        &self,
        series: &Series,
    ) -> Result<impl Iterator<Item = Result<PuzzleReport, Error>> + Send + use<O>, Error> {
        let (mut puzzles, &Series { count, distinct, prompt, .. }) = (self.generate(series.clone())?, series);
        let (listener, seed, one_based) =
            (self.listener.clone(), self.options.seed(), self.options.one_based);
        let next = move || {
            let next = puzzles.next();
            if let (None, Some(found)) = (&next, puzzles.ran_out_after()) {
                listener.warn(Message::new(match distinct {
                    true => format!("it made only {found} of the {count} puzzles: no more were found that differ up to symmetry"),
                    false => format!("only {found} different puzzles were found, so the rest repeat them"),
                }));
            }
            next.map(|made| made.map(|made| PuzzleReport { made, seed, one_based, has_prompt: prompt }))
        };
        Ok(std::iter::from_fn(next).fuse())
    }
}

/// A new puzzle. It serializes as a puzzle of the format `json`, with its `solution`, `seed`, `id`, `clues` and
/// `difficulty`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PuzzleReport {
    /// The puzzle.
    pub made: Generated,
    /// The seed of its series.
    pub seed: u64,
    one_based: bool,
    has_prompt: bool,
}

/// The difficulty takes a search, so it is left until it is wanted.
impl Serialize for PuzzleReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Record<'a> {
            #[serde(flatten)]
            puzzle: PuzzleJson,
            solution: Option<Columns>,
            seed: u64,
            id: &'a str,
            clues: usize,
            #[serde(with = "crate::value")]
            difficulty: Option<Difficulty>,
            #[serde(skip_serializing_if = "Option::is_none")]
            prompt: Option<String>,
        }
        let &Self { ref made, seed, one_based, has_prompt } = self;
        let prompt = has_prompt.then(|| crate::prompt(&made.puzzle, one_based, made.solution.is_none()));
        let (puzzle, solution) = (PuzzleJson::new(&made.puzzle, one_based), made.solution.clone());
        let solution = solution.map(|board| Columns { board, one_based });
        Record {
            puzzle,
            solution,
            seed,
            id: &made.id,
            clues: made.clues(),
            difficulty: made.difficulty(),
            prompt,
        }
        .serialize(serializer)
    }
}

/// The puzzles of a [`Series`]. If it is stopped, or the size has none of that kind, its last item is an error.
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct GeneratedPuzzles<O = Unobserved> {
    series: Series,
    watcher: Watcher<O>,
    /// The next puzzle's.
    seed: u64,
    made: u64,
    seen: HashSet<u64>,
    repeats: u32,
}

impl<O: Observer + Clone> GeneratedPuzzles<O> {
    /// How many different puzzles there were, if they have run out. A [distinct](Series::distinct) series ends
    /// there, and any other goes on with repeats.
    pub fn ran_out_after(&self) -> Option<usize> {
        (self.repeats == MAX_REPEATS).then_some(self.seen.len())
    }

    /// Tries seeds until one gives a puzzle of the right kind.
    fn make(&mut self) -> Result<Generated, Error> {
        let Series { size, clues, count, random, difficulty, .. } = self.series;
        let watcher = self.watcher.part(self.made as f64 / count as f64, 1.0 / count as f64);
        let (mut misses, mut most) = (0, 0);
        while !watcher.should_stop() {
            let seed = self.seed;
            self.seed = seed.wrapping_add(STRIDE);
            let miss = match random {
                Some(wanted) => match nqueens_complete::Solver::new()
                    .seed(seed)
                    .random_puzzle(size, clues, wanted)
                {
                    Ok(puzzle) => return Ok(Generated { puzzle, solution: None, id: self.series.id(seed) }),
                    Err(GenerateError::NoRoom { drawn, .. }) => {
                        most = drawn.max(most);
                        let cause = format!(
                            "n = {size} has no room for {wanted} random {clues}: the most that fitted was {most}"
                        );
                        Error::refused(cause).advise(Remedy::Lower { option: "random" })
                    }
                    Err(other) => return Err(reason(other)),
                },
                None => match (with_one_solution(&self.series, seed, &watcher)?, difficulty) {
                    (made, Some(difficulty)) if made.difficulty() != Some(difficulty) => {
                        Error::refused(format_args!(
                            "found no {difficulty} puzzle of {clues} for n = {size}. Choose another level, or a larger n"
                        ))
                    }
                    (made, _) => return Ok(made),
                },
            };
            misses += u32::from(self.made == 0);
            if misses == MAX_MISSES || self.series.has_more_clues_than_places() {
                return Err(miss);
            }
        }
        Err(Unfinished::Stopped.into())
    }

    /// Whether to pass a puzzle on: it is new, or it need not be.
    fn accept(&mut self, puzzle: &Puzzle) -> bool {
        let Series { distinct, random, .. } = self.series;
        if !distinct && (random.is_some() || self.repeats == MAX_REPEATS) {
            return true;
        }
        let symmetries = if distinct { &Symmetry::ALL[..] } else { &[Symmetry::Identity] };
        let prints = symmetries.iter().map(|&symmetry| fingerprint(puzzle, symmetry));
        let is_new = self.seen.insert(prints.fold(u64::MAX, u64::min));
        self.repeats = if is_new { 0 } else { self.repeats + 1 };
        is_new
    }
}

impl<O: Observer + Clone> Iterator for GeneratedPuzzles<O> {
    type Item = Result<Generated, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.made < self.series.count && !(self.series.distinct && self.repeats == MAX_REPEATS) {
            let made = self.make();
            match &made {
                Ok(made) if !self.accept(&made.puzzle) => continue,
                Ok(_) => self.made += 1,
                Err(_) => self.made = self.series.count,
            }
            return Some(made);
        }
        None
    }
}

impl<O: Observer + Clone> FusedIterator for GeneratedPuzzles<O> {}

/// A hash of the squares that a puzzle marks, once it is turned or flipped. All its clues are of one kind.
fn fingerprint(puzzle: &Puzzle, symmetry: Symmetry) -> u64 {
    let (size, excluded): (Size, HashSet<&Diagonal>) = (puzzle.size(), puzzle.excluded().iter().collect());
    let mut marked = [puzzle.placed(), puzzle.blocked()].concat();
    if !excluded.is_empty() {
        let squares = size.rows().flat_map(|row| size.columns().map(move |column| Square::new(row, column)));
        marked.extend(squares.filter(|square| square.diagonals().iter().any(|it| excluded.contains(it))));
    }
    let mut image: Vec<Option<Square>> =
        marked.into_iter().map(|square| symmetry.apply(square, size)).collect();
    image.sort_unstable();
    BuildHasherDefault::<DefaultHasher>::new().hash_one(image)
}

fn with_one_solution(series: &Series, seed: u64, observer: &dyn Observer) -> Result<Generated, Error> {
    let Outcome::Solved(solution) = nqueens_minconflicts::solve(series.size, seed) else {
        return Err(Error::failed_check(Algorithm::Swap));
    };
    let solver = nqueens_complete::Solver::new().seed(seed).observer(observer);
    let solver = series.difficulty.into_iter().fold(solver, nqueens_complete::Solver::max_difficulty);
    let puzzle = solver.generate(&solution, series.clues).map_err(reason)?;
    let found: Vec<Board> = solver.solutions(&puzzle)?.take(2).collect::<Result<_, _>>()?;
    if !puzzle.is_solved_by(&solution) || found != std::slice::from_ref(&solution) {
        return Err(Error::failed_check(Algorithm::Complete));
    }
    Ok(Generated { puzzle, solution: Some(solution), id: series.id(seed) })
}

fn reason(error: GenerateError) -> Error {
    match error {
        GenerateError::Unfinished(reason) => reason.into(),
        _ => Error::failed_check(Algorithm::Swap),
    }
}
