//! The published way to estimate the number of solutions (after Zhang and Ma, 2009), in plain code: swap two
//! queens of a permutation by Metropolis's rule, cool in steps, and multiply the ratios of the partition functions.

struct Chain {
    columns: Vec<usize>,
    rising: Vec<i32>,
    falling: Vec<i32>,
    attacks: i32,
    random: u64,
}

impl Chain {
    fn random(&mut self) -> u64 {
        self.random = self.random.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let product = u128::from(self.random) * u128::from(self.random ^ 0xE703_7ED1_A0B4_28DB);
        (product >> 64) as u64 ^ product as u64
    }

    /// Adds a queen (1) or takes her off (-1).
    fn change(&mut self, row: usize, by: i32) {
        let (n, column) = (self.columns.len(), self.columns[row]);
        for line in [&mut self.rising[row + column], &mut self.falling[row + n - column]] {
            self.attacks += if by > 0 { *line } else { 1 - *line };
            *line += by;
        }
    }

    fn swap(&mut self, one: usize, other: usize) {
        [one, other].into_iter().for_each(|row| self.change(row, -1));
        self.columns.swap(one, other);
        [one, other].into_iter().for_each(|row| self.change(row, 1));
    }

    /// `accept[rise]` is the chance, out of 2⁶⁴, of a swap that adds that many attacks.
    fn step(&mut self, accept: &[u64; 16]) {
        let (n, bits, before) = (self.columns.len() as u64, self.random(), self.attacks);
        let (one, other) = ((((bits >> 32) * n) >> 32) as usize, (((bits & 0xffff_ffff) * n) >> 32) as usize);
        if one != other {
            self.swap(one, other);
            let rise = self.attacks - before;
            if rise > 0 && self.random() >= accept[rise.min(15) as usize] {
                self.swap(one, other);
            }
        }
    }
}

/// The natural logarithm of an estimate. Its spread over seeds is its error.
pub(super) fn estimate(size: usize, swaps: usize, seed: u64) -> f64 {
    let lines = vec![0; 2 * size];
    let columns = (0..size).collect();
    let mut chain = Chain { columns, rising: lines.clone(), falling: lines, attacks: 0, random: seed << 40 };
    (0..size).for_each(|row| chain.change(row, 1));
    let (stages, coldest) = (8 * (size as f64).sqrt() as usize, (size as f64).ln() + 2.0);
    let beta = |stage: usize| coldest * (stage as f64 / stages as f64).powi(2);
    let (each, mut logarithm) = (swaps / stages, (1..=size).map(|i| (i as f64).ln()).sum::<f64>());
    for stage in 0..=stages {
        let accept = std::array::from_fn(|rise| ((-beta(stage) * rise as f64).exp() * 2f64.powi(64)) as u64);
        (0..each / 10).for_each(|_| chain.step(&accept));
        let mut seen = vec![0u64; size * size / 2 + 1];
        for _ in 0..each {
            chain.step(&accept);
            seen[chain.attacks as usize] += 1;
        }
        let factor = |attacks: usize| match stage == stages {
            true => f64::from(attacks == 0),
            false => ((beta(stage) - beta(stage + 1)) * attacks as f64).exp(),
        };
        let sum: f64 = seen
            .iter()
            .enumerate()
            .filter(|(_, times)| **times > 0)
            .map(|(at, &times)| times as f64 * factor(at))
            .sum();
        logarithm += (sum / each as f64).ln();
    }
    logarithm
}
