//! Each domain against its twin in itertools.

use std::cell::Cell;

use itertools::{Itertools, iproduct};
use nqueens_domain::*;

fn all<D: Domain<u32, Candidate: Clone>>(domain: D, problem: u32) -> Vec<D::Candidate> {
    brute_force(domain, problem, |_, _| true).collect()
}

#[test]
fn selections_are_whole_and_lexicographic() {
    for n in 0..7u32 {
        assert_eq!(all(permutations(|&n| n), n), (0..n).permutations(n as usize).collect_vec());
        for k in 0..8 {
            assert_eq!(all(combinations(|&n| n, |_| k), n), (0..n).combinations(k as usize).collect_vec());
        }
        let flags = (0..1 << n).map(|set| (0..n).rev().map(|bit| set >> bit & 1 == 1).collect_vec());
        assert_eq!(all(subsets(|&n| n), n), flags.collect_vec());
    }
}

#[test]
fn integers_reach_the_ends_of_their_type() {
    assert_eq!(all(integers(|_| 125..i8::MAX), 0), [125, 126]);
    assert_eq!(all(integers(|&n| 3..n), 3), []);
}

#[test]
fn every_domain_wraps_inside_a_product() {
    let odd = filter(integers(|&n: &u32| 0..n), |_, number| number % 2 == 1);
    let (orders, pairs, sets) = (permutations(|_| 3), combinations(|&n| n, |_| 2), subsets(|_| 2));
    let expected = iproduct!(0..2, [1, 3], all(orders, 5), all(pairs, 5), all(sets, 5)).collect_vec();
    assert_eq!(all(product((integers(|_| 0..2), odd, orders, pairs, sets)), 5), expected);
}

#[test]
fn product_of_none_has_one_candidate_and_an_empty_factor_leaves_none() {
    let ranges =
        |ends: &[u32]| product(ends.iter().map(|&end| integers(move |_: &u32| 0..end)).collect_vec());
    assert_eq!(all(ranges(&[]), 0), [vec![]]);
    assert_eq!(all(ranges(&[2, 0, 2]), 0).len(), 0);
    assert_eq!(all(ranges(&[2, 1, 2]), 0), [[0, 0, 0], [0, 0, 1], [1, 0, 0], [1, 0, 1]]);
}

#[test]
fn brute_force_goes_no_further_than_asked() {
    let tested = Cell::new(0);
    let mut found = brute_force(integers(|_| 0..u64::MAX), (), |_, &number| {
        tested.set(tested.get() + 1);
        number == 9
    });
    assert_eq!(tested.get(), 0);
    assert_eq!((found.next(), tested.get()), (Some(9), 10));
}

#[test]
fn stepping_does_not_allocate() {
    let selections = product((subsets(|_| 2), combinations(|_| 4, |_| 2)));
    let domain = product((
        selections,
        filter(product_boards(), |_, board| board.columns()[0] == 1),
        permutation_boards(),
    ));
    let (size, mut steps) = (Size::new(3), 1);
    let mut candidate = domain.first(&size).unwrap();
    let allocations = allocation_counter::measure(|| {
        while domain.advance(&size, &mut candidate) {
            steps += 1;
        }
    });
    assert_eq!((steps, allocations.count_total), (4 * 6 * 9 * 6, 0));
}
