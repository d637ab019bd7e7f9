//! Counts far past what a byte or a 16-bit word holds.

use super::never;
use crate::Backend;
use crate::counts::Counts;
use crate::kernel::Joiner;
use crate::outlook::Outlook;
use crate::probes::{Placed, Probes, Scratch};

#[test]
fn no_counter_wraps_on_either_path() {
    let (probe, placement) = (1 | 1 << 40, 1 << 31 | 1 << 62);
    // A sample in which every pair fits leads to the dense path. One in which none does sends a lone lane down the sparse.
    for (backend, sample) in Backend::available().flat_map(|backend| [(backend, placement), (backend, probe)])
    {
        let mut placed = [Placed { diagonals: probe, row: 1 }; 3000];
        let (outlook, mut probes) = (Outlook::new(&placed, &[sample], 0.0), Probes::default());
        probes.compile(&mut placed, &outlook, &mut Scratch::default(), backend);
        let prices = probes.nodes()[0].prices;
        assert_eq!(8.0 * prices.straggler > prices.layer, sample == placement);

        let (mut joiner, mut counts) = (Joiner::default(), [Counts::default()]);
        counts[0].reset(0, 2);
        joiner.slabs()[0].set(31, &[placement; 1001]);
        backend.join(&mut joiner, &probes, &mut counts, &never).unwrap();
        assert_eq!(
            [(1, 31), (1, 30), (0, 31)].map(|(row, lane)| counts[0].get(row, lane)),
            [3_003_000, 0, 0]
        );
    }
}
