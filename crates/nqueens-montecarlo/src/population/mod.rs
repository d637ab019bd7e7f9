//! Sequential Monte Carlo: a population of weighted partial boards, grown row by row.
//!
//! A board's weight is the number of partial boards that it stands for: whenever a board goes on by chance, its
//! weight is divided by that chance. So every solution's expected weight is 1, whatever the guide says, and the
//! weights of the full boards add up to an unbiased estimate of the number of solutions.

mod block;
mod chances;
mod cull;
mod guide;
mod planes;

use nqueens_board::Observer;

use self::cull::{CERTAIN, Cull};
pub(crate) use self::guide::Guide;
use self::guide::{Row, Stage};
use self::planes::Planes;
use crate::error::Error;
use crate::lanes::{LANES, Lanes, keep_lanes_whole};
use crate::random::Random;
use crate::vectors::Vectors;

/// The memory that one thread grows its populations in.
#[derive(Debug)]
pub(crate) struct Population<'a> {
    guide: &'a Guide,
    vectors: Vectors,
    /// Blocks, end to end.
    boards: Vec<Lanes>,
    children: Vec<Lanes>,
    cull: Cull,
    squares: Vec<Lanes>,
    before: Vec<Lanes>,
    /// If it is kept: for each stage, each board's parent, and for each block the columns of its rows.
    history: Option<Vec<(Vec<u32>, Vec<Lanes>)>>,
}

impl<'a> Population<'a> {
    pub(crate) fn new(guide: &'a Guide) -> Self {
        let vectors = Vectors::fastest();
        let words = vec![Lanes::ZERO; guide.words];
        let (boards, children, cull) = Default::default();
        Self { guide, vectors, boards, children, cull, squares: words.clone(), before: words, history: None }
    }

    /// A population that can also [`draw`](Self::draw) a board.
    pub(crate) fn with_history(self) -> Self {
        Self { history: Some(Vec::new()), ..self }
    }

    /// Grows a population, and returns the natural logarithm of its estimate: −∞ if it dies out.
    pub(crate) fn grow(&mut self, random: &mut Random, observer: &dyn Observer) -> Result<f64, Error> {
        self.boards.clear();
        self.boards.extend(block::empty_board(self.guide.words));
        self.history.iter_mut().for_each(Vec::clear);
        let mut exhaustive = true;
        for stage in &self.guide.stages {
            go_on(observer)?;
            let kept_all = self.vectors.run(
                #[inline(always)]
                || self.advance(stage, random, observer),
            )?;
            if self.boards.is_empty() {
                return if exhaustive && kept_all { Err(Error::NoSolution) } else { Ok(f64::NEG_INFINITY) };
            }
            exhaustive &= kept_all && stage.rows.len() == 1;
        }
        let (exponent, weights) = self.weights();
        Ok(libm::log(weights.sum()) + f64::from(exponent) * std::f64::consts::LN_2)
    }

    /// The weights, all divided by 2 to the power that comes first.
    fn weights(&self) -> (u32, impl Iterator<Item = f64> + Clone) {
        let weights = self.boards.chunks_exact(block::length(self.guide.words)).flat_map(block::weights);
        let most = weights.clone().map(|(_, exponent)| exponent).max().unwrap_or(0);
        let power =
            move |exponent: u32| f64::from_bits(u64::from((1023 + exponent).saturating_sub(most)) << 52);
        (most, weights.map(move |(mantissa, exponent)| f64::from(mantissa) * power(exponent)))
    }

    /// Draws a full board of a population that did not die out, in proportion to its weight, and writes the
    /// column of each of the guide's rows.
    pub(crate) fn draw(&self, random: &mut Random, columns: &mut [u32]) {
        let (weights, mut total, mut board) = (self.weights().1, 0.0, 0);
        for (at, weight) in weights.enumerate() {
            total += weight;
            if random.fraction() * total < weight {
                board = at;
            }
        }
        let history = self.history.as_ref().expect("only a population with a history is drawn from");
        for (stage, (parents, queens)) in self.guide.stages.iter().zip(history).rev() {
            let rows = &self.guide.rows[stage.rows.clone()];
            for (row, queens) in rows.iter().zip(&queens[board / LANES * rows.len()..]) {
                columns[row.number] = queens.0[board % LANES];
            }
            board = parents[board] as usize;
        }
    }

    /// Culls the children in the stage's first row, and gives each survivor a queen in each of its other rows.
    /// Returns whether every child survived.
    #[inline(always)]
    fn advance(
        &mut self,
        stage: &Stage,
        random: &mut Random,
        observer: &dyn Observer,
    ) -> Result<bool, Error> {
        let Self { guide, boards, children, cull, squares, before, history, .. } = self;
        let (length, rows) = (block::length(guide.words), &guide.rows[stage.rows.clone()]);
        // A stage of a large board takes too long to wait for its end.
        let go_on_if_large = || if guide.words > 8 { go_on(observer) } else { Ok(()) };
        cull.judged.clear();
        for block in boards.chunks_exact(length) {
            go_on_if_large()?;
            cull.judged.push(block::judge(block, stage, &guide.rows[stage.rows.start..], squares));
        }
        let kept_all = cull.pick(stage.boards, random);

        let mut queens: Vec<Lanes> = Vec::new();
        children.resize(cull.parents.len().div_ceil(LANES) * length, Lanes::ZERO);
        for (at, (block, parents)) in
            children.chunks_exact_mut(length).zip(cull.parents.chunks(LANES)).enumerate()
        {
            go_on_if_large()?;
            let (mut ranks, mut chances, mut certain) = (Lanes::ZERO, Lanes::ZERO, Lanes::ZERO);
            for (lane, &parent) in parents.iter().enumerate().take(LANES) {
                let from = &boards[parent as usize / LANES * length..][..length];
                for (word, from) in block.iter_mut().zip(from) {
                    word.0[lane] = from.0[parent as usize % LANES];
                    keep_lanes_whole();
                }
                (ranks.0[lane], chances.0[lane]) = cull.child(LANES * at + lane);
                certain.0[lane] = CERTAIN;
            }
            block::reweigh(block, certain, chances);
            weigh_squares(block, &rows[0], &rows[0].allowed, squares, before);
            let (column, _) = rows[0].allowed.find(squares, before, ranks);
            block::place(block, &rows[0], column);
            queens.extend(history.is_some().then_some(column));

            for row in &rows[1..] {
                let total = weigh_squares(block, row, &row.weights, squares, before);
                let (column, weight) = row.weights.find(squares, before, Lanes(random.each_below(total.0)));
                block::reweigh(block, total, weight);
                block::place(block, row, column);
                queens.extend(history.is_some().then_some(column));
            }
        }
        if let Some(history) = history {
            history.push((cull.parents.clone(), queens));
        }
        std::mem::swap(boards, children);
        Ok(kept_all)
    }
}

fn go_on(observer: &dyn Observer) -> Result<(), Error> {
    if observer.should_stop() { Err(Error::Stopped) } else { Ok(()) }
}

/// Finds the free squares of a row, and their running and total weights.
#[inline(always)]
fn weigh_squares<const BITS: usize>(
    block: &[Lanes],
    row: &Row,
    weights: &Planes<BITS>,
    squares: &mut [Lanes],
    before: &mut [Lanes],
) -> Lanes {
    let free = block::free_squares(block, row);
    for (word, squares) in squares.iter_mut().enumerate() {
        *squares = free(word);
        keep_lanes_whole();
    }
    weights.running_total(squares, before)
}

#[cfg(test)]
mod tests {
    use nqueens_board::{Puzzle, Size, Unobserved};

    use super::*;
    use crate::open::OpenSquares;

    #[test]
    fn every_kind_of_vector_gives_the_same_bits() {
        let open = OpenSquares::new(&Puzzle::new(Size::new(70)).unwrap()).unwrap();
        let guide = Guide::new(&open, &Unobserved).unwrap();
        let grow = |vectors| {
            Population { vectors, ..Population::new(&guide) }.grow(&mut Random::new(1, 0), &Unobserved)
        };
        let plain = grow(Vectors::available().next().unwrap()).unwrap();
        assert!(plain.is_finite() && Vectors::available().all(|vectors| grow(vectors) == Ok(plain)));
    }
}
