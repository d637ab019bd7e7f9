//! Sequential Monte Carlo: a population of weighted partial boards, grown row by row.
//!
//! A board's weight is the number of partial boards that it stands for. Each step keeps the expected weight of
//! every partial board at 1, whatever the guide says. So the weights of the full boards add up to an unbiased
//! estimate of the number of solutions.

use nqueens_board::Observer;

use crate::error::Error;
use crate::guide::{Guide, PROMISE_BITS, Step};
use crate::open::lines_through;
use crate::random::Random;
use crate::sums::Sums;

/// One generation of partial boards.
#[derive(Debug, Default)]
struct Boards {
    /// For each board, a bit for each free line: five sets as wide as the columns.
    lines: Vec<u32>,
    weights: Vec<f64>,
}

/// The memory that one thread grows its populations in.
#[derive(Debug, Default)]
pub(crate) struct Population {
    boards: Boards,
    children: Boards,
    /// The natural logarithm of a factor that all weights have been divided by.
    scale: f64,
    /// Whether the boards are all that there are.
    exhaustive: bool,
    square_sums: Sums,
    promise_sums: Sums,
    promises: Vec<i32>,
    /// Where each board's children start, when all lie end to end, and the length of a unit of square weight.
    spans: Vec<(f64, f64)>,
    parents: Vec<u32>,
}

impl Population {
    /// Grows a population, and returns the natural logarithm of its estimate: −∞ if it dies out.
    pub(crate) fn grow(
        &mut self,
        guide: &Guide,
        random: &mut Random,
        observer: &impl Observer,
    ) -> Result<f64, Error> {
        self.boards.lines.clear();
        self.boards.lines.resize(5 * guide.words, u32::MAX);
        self.boards.weights.clear();
        self.boards.weights.push(1.0);
        self.scale = 0.0;
        self.exhaustive = true;
        for step in &guide.steps {
            if observer.should_stop() {
                return Err(Error::Stopped);
            }
            self.square_sums.load(&step.weights);
            // With a width that the compiler knows, the loops over words unroll.
            match guide.words {
                1 => self.fill(step, random, &mut [0; 1], &mut [0; 1]),
                2 => self.fill(step, random, &mut [0; 2], &mut [0; 2]),
                3 => self.fill(step, random, &mut [0; 3], &mut [0; 3]),
                4 => self.fill(step, random, &mut [0; 4], &mut [0; 4]),
                words => self.fill(step, random, &mut vec![0; words], &mut vec![0; words]),
            }
            if self.boards.weights.is_empty() {
                return if self.exhaustive { Err(Error::NoSolution) } else { Ok(f64::NEG_INFINITY) };
            }
        }
        Ok(self.scale + libm::log(self.boards.weights.iter().sum()))
    }

    /// Puts a queen in the step's row of every board.
    #[inline(always)]
    fn fill(&mut self, step: &Step, random: &mut Random, open: &mut [u32], before: &mut [u32]) {
        self.exhaustive = self.exhaustive && self.branch(step, open);
        match &step.promise {
            _ if self.exhaustive => {}
            Some(promise) => self.resample(step, promise, random, open, before),
            None => self.extend(step, random, open, before),
        }
    }

    /// Replaces the boards by all their children, if there is room for them.
    fn branch(&mut self, step: &Step, open: &mut [u32]) -> bool {
        let (stride, children) = (5 * open.len(), &mut self.children);
        children.lines.clear();
        for lines in self.boards.lines.chunks_exact(stride) {
            free_squares(lines, step.row, open);
            for column in members(open).filter(|&column| step.weights[column] > 0) {
                let end = children.lines.len();
                if end == step.boards * stride {
                    return false;
                }
                children.lines.extend_from_slice(lines);
                place(&mut children.lines[end..], step.row, column);
            }
        }
        std::mem::swap(&mut self.boards.lines, &mut children.lines);
        self.boards.weights.resize(self.boards.lines.len() / stride, 1.0);
        true
    }

    /// Each board draws one square, and its weight is divided by the chance of that draw.
    #[inline(always)]
    fn extend(&mut self, step: &Step, random: &mut Random, open: &mut [u32], before: &mut [u32]) {
        let (Boards { lines, weights }, sums) = (&mut self.boards, &self.square_sums);
        for (lines, weight) in lines.chunks_exact_mut(5 * open.len()).zip(weights.iter_mut()) {
            free_squares(lines, step.row, open);
            let total = sums.running(open, before);
            if total == 0 {
                *weight = 0.0;
                continue;
            }
            let column = sums.find(open, before, random.below(total));
            place(lines, step.row, column);
            *weight *= f64::from(total) / f64::from(step.weights[column]);
        }
        let most = weights.iter().fold(f64::MIN_POSITIVE, |most, &weight| most.max(weight));
        weights.iter_mut().for_each(|weight| *weight *= 1.0 / most);
        self.scale += libm::log(most);
    }

    /// Lays the children of all boards end to end, each as long as its weight times its promise, and keeps
    /// those that evenly spaced points fall on. A child that is shorter than the spacing survives with a
    /// chance equal to its length, and its weight is divided by that. No child is kept twice.
    #[inline(always)]
    fn resample(
        &mut self,
        step: &Step,
        promise: &[u32],
        random: &mut Random,
        open: &mut [u32],
        before: &mut [u32],
    ) {
        let (boards, sums, stride) = (&self.boards, &self.square_sums, 5 * open.len());
        self.promise_sums.load(promise);
        self.promises.clear();
        self.promises
            .extend(boards.lines.chunks_exact(stride).map(|lines| self.promise_sums.of(lines).cast_signed()));
        let best = self.promises.iter().copied().max().unwrap_or(0);

        let mut length = 0.0;
        self.spans.clear();
        let each = boards.lines.chunks_exact(stride).zip(&boards.weights).zip(&self.promises);
        for ((lines, weight), promise) in each {
            free_squares(lines, step.row, open);
            let unit = weight * power_of_two(promise - best);
            self.spans.push((length, unit));
            length += unit * f64::from(sums.of(open));
        }
        if length == 0.0 {
            self.boards.weights.clear();
            return;
        }

        // Each board marks its first point. One that has none is overwritten by the next.
        let (spacing, offset) = (length / step.boards as f64, random.fraction());
        self.parents.clear();
        self.parents.resize(step.boards + 2, 0);
        for (board, (start, _)) in self.spans.iter().enumerate() {
            self.parents[(start / spacing + (1.0 - offset)) as u32 as usize] = board as u32;
        }

        let children = &mut self.children;
        children.lines.resize((step.boards + 1) * stride, 0);
        children.weights.resize(step.boards + 1, 0.0);
        let (mut kept, mut parent, mut last) = (0, 0, (usize::MAX, 0));
        for (point, &mark) in self.parents[..step.boards].iter().enumerate() {
            parent = parent.max(mark as usize);
            let ((start, unit), lines) = (self.spans[parent], &boards.lines[parent * stride..][..stride]);
            free_squares(lines, step.row, open);
            let total = sums.running(open, before);
            if total == 0 {
                continue;
            }
            let within = ((f64::from(point as u32) + offset) * spacing - start) / unit;
            let column = sums.find(open, before, (within as u32).min(total - 1));
            let child = &mut children.lines[kept * stride..][..stride];
            child.copy_from_slice(lines);
            place(child, step.row, column);
            let child_length = unit * f64::from(step.weights[column]);
            children.weights[kept] = boards.weights[parent] * (spacing / child_length).max(1.0);
            let new = last != (parent, column);
            kept += usize::from(new);
            last = (parent, column);
        }
        children.lines.truncate(kept * stride);
        children.weights.truncate(kept);
        std::mem::swap(&mut self.boards, &mut self.children);
    }
}

/// The squares of the row whose three lines are free.
#[inline(always)]
fn free_squares(lines: &[u32], row: usize, open: &mut [u32]) {
    let words = open.len();
    let [_, rising, falling] = lines_through(32 * words, row, 0);
    open.copy_from_slice(&lines[..words]);
    for first in [rising, falling] {
        let (from, shift) = (&lines[first / 32..][..words + 1], first % 32);
        for (at, open) in open.iter_mut().enumerate() {
            *open &= from[at] >> shift | from[at + 1] << 1 << (31 - shift);
        }
    }
}

fn members(set: &[u32]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(at, &word)| {
        let rest = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
        rest.take_while(|&word| word != 0).map(move |word| 32 * at + word.trailing_zeros() as usize)
    })
}

#[inline(always)]
fn place(lines: &mut [u32], row: usize, column: usize) {
    for line in lines_through(lines.len() / 5 * 32, row, column) {
        lines[line / 32] &= !(1 << (line % 32));
    }
}

/// 2 to the power of a promise of 0 or less, to within 6%, by writing it into a float's exponent.
#[inline(always)]
fn power_of_two(promise: i32) -> f64 {
    let biased = promise.max(-500 << PROMISE_BITS) + (1023 << PROMISE_BITS);
    f64::from_bits((biased as u64) << (52 - PROMISE_BITS))
}
