//! The baseline for `swap`: Sosič and Gu's search with no tuning. It lays a greedy random permutation against
//! counters of the diagonals, and then makes random swaps that lower the collisions.

/// Finds a board of n ≥ 4 rows, and says whether it passed a plain checker.
pub(super) fn solve_and_check(n: usize, seed: u64) -> bool {
    let mut rng = Rng(seed);
    loop {
        if let Some(columns) = attempt(n, &mut rng) {
            return verify(&columns);
        }
    }
}

struct Rng(u64);
impl Rng {
    fn below(&mut self, n: usize) -> usize {
        // SplitMix64.
        self.0 = self.0.wrapping_add(0x9E3779B97F4A7C15);
        let mut z = self.0;
        z = (z ^ (z >> 30)).wrapping_mul(0xBF58476D1CE4E5B9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94D049BB133111EB);
        (((z ^ (z >> 31)) as u128 * n as u128) >> 64) as usize
    }
}

struct Board {
    n: usize,
    columns: Vec<u32>,
    rising: Vec<u32>,
    falling: Vec<u32>,
    collisions: u64,
}

impl Board {
    fn diagonals(&self, row: usize) -> (usize, usize) {
        let c = self.columns[row] as usize;
        (row + c, row + self.n - 1 - c)
    }

    fn add(&mut self, row: usize) {
        let (a, b) = self.diagonals(row);
        self.collisions += (self.rising[a] + self.falling[b]) as u64;
        self.rising[a] += 1;
        self.falling[b] += 1;
    }

    fn remove(&mut self, row: usize) {
        let (a, b) = self.diagonals(row);
        self.rising[a] -= 1;
        self.falling[b] -= 1;
        self.collisions -= (self.rising[a] + self.falling[b]) as u64;
    }

    fn attacked(&self, row: usize) -> bool {
        let (a, b) = self.diagonals(row);
        self.rising[a] > 1 || self.falling[b] > 1
    }

    fn swap(&mut self, i: usize, j: usize) {
        self.remove(i);
        self.remove(j);
        self.columns.swap(i, j);
        self.add(i);
        self.add(j);
    }
}

fn attempt(n: usize, rng: &mut Rng) -> Option<Vec<u32>> {
    let mut board = Board {
        n,
        columns: (0..n as u32).collect(),
        rising: vec![0; 2 * n],
        falling: vec![0; 2 * n],
        collisions: 0,
    };
    // Initial search: about 3.08 n random draws place nearly all queens free of conflict.
    let mut placed = 0;
    for _ in 0..(3.08 * n as f64) as usize {
        if placed == n {
            break;
        }
        let j = placed + rng.below(n - placed);
        board.columns.swap(placed, j);
        let (u, d) = board.diagonals(placed);
        if board.rising[u] == 0 && board.falling[d] == 0 {
            board.add(placed);
            placed += 1;
        } else {
            board.columns.swap(placed, j);
        }
    }
    for row in placed..n {
        let j = row + rng.below(n - row);
        board.columns.swap(row, j);
        board.add(row);
    }
    // Final search: swap an attacked queen with a random one if that lowers the collisions.
    let mut suspects: Vec<usize> = (placed..n).collect();
    while let Some(i) = suspects.pop() {
        let mut failures = 0;
        while board.attacked(i) {
            failures += 1;
            if failures > 7000.min(8 * n) {
                // Stalled.
                return None;
            }
            let j = rng.below(n);
            if j == i {
                continue;
            }
            let before = board.collisions;
            board.swap(i, j);
            if board.collisions < before {
                suspects.push(j);
                failures = 0;
            } else {
                board.swap(i, j);
            }
        }
    }
    (board.collisions == 0).then_some(board.columns)
}

fn verify(columns: &[u32]) -> bool {
    let n = columns.len();
    let (mut c, mut u, mut d) = (vec![false; n], vec![false; 2 * n], vec![false; 2 * n]);
    for (row, &x) in columns.iter().enumerate() {
        let x = x as usize;
        if x >= n || c[x] || u[row + x] || d[row + n - x] {
            return false;
        }
        c[x] = true;
        u[row + x] = true;
        d[row + n - x] = true;
    }
    true
}
