//! Counts far past what a byte or a 16-bit word holds.

use super::{Backend, CostModel, Counts, Joiner, Placements, SparseJoiner, Tree, TreeBuilder};
use crate::tests::never;

const PROBE: u64 = 1 | 1 << 40;
const PLACEMENT: u64 = 1 << 31 | 1 << 62;

fn assert_counted(counts: &Counts) {
    assert_eq!([(1, 63), (1, 62), (0, 63)].map(|(row, lane)| counts.get(row, lane)), [3_003_000, 0, 0]);
    assert!(counts.digits().flatten().all(|digits| digits.0.iter().all(|&digit| digit < 128)));
}

#[test]
fn no_counter_wraps_in_layers_or_as_stragglers() {
    // A sample in which every pair fits leads to layers. One in which none does makes stragglers of a lone lane.
    for (backend, sample) in itertools::iproduct!(Backend::available(), [PLACEMENT, PROBE]) {
        let (mut builder, mut tree) = (TreeBuilder::default(), Tree::default());
        builder.probes.add(1, &[PROBE; 3000]);
        let model = CostModel::new(backend.tariff(), builder.probes.masks(), &[sample], 0.0);
        backend.build(&mut builder, (&model, 0), &mut tree);
        let prices = tree.nodes[0].prices;
        assert_eq!(8.0 * prices.straggler > prices.layer, sample == PLACEMENT);

        let (mut joiner, mut counts) = (Joiner::default(), Counts::default());
        counts.reset(0, 2);
        joiner.slab().set(63, &[PLACEMENT; 1001]);
        backend.join(&mut joiner, &[tree], &mut counts, &never).unwrap();
        assert_counted(&counts);
    }
}

#[test]
fn the_sparse_join_names_the_last_groups_of_both_sides() {
    for backend in Backend::available() {
        let (mut probes, mut lanes, mut hits): (Placements, Placements, usize) = Default::default();
        probes.add(65_534, &[PROBE; 3000]);
        lanes.add(62, &[PROBE; 2500]);
        lanes.add(65_535, &[PLACEMENT; 1001]);
        let mut take = |found: &[u32]| {
            assert!(found.iter().all(|&hit| hit == 0xffff_fffe));
            hits += found.len();
        };
        backend
            .sparse_join(&mut SparseJoiner::default(), [&mut probes, &mut lanes], &mut take, &never)
            .unwrap();
        assert_eq!(hits, 3_003_000);
    }
}

/// Without this, a build that lost its flag would test only the portable back end.
#[cfg(target_family = "wasm")]
#[test]
fn webassembly_has_its_own_back_end() {
    assert_eq!(Backend::default().name(), "simd128");
}
