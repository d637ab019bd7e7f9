//! The choice of instruction set.

use std::fmt;
use std::ops::Range;

#[cfg(target_arch = "x86_64")]
use super::avx2::{Avx2, HasAvx2};
#[cfg(target_arch = "x86_64")]
use super::avx512::{Avx512, HasAvx512};
use super::cost_model::{CostModel, Tariff};
use super::counts::Counts;
use super::join::Joiner;
#[cfg(target_arch = "aarch64")]
use super::neon::{HasNeon, Neon};
use super::placements::Placements;
use super::portable::Portable;
use super::product::{self, Pair};
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use super::simd128::Simd128;
use super::sparse::SparseJoiner;
use super::tree::{Tree, TreeBuilder};
use super::vector::{Block, LANES};
use super::{listing, transpose};
use crate::Stop;

/// A vector kernel that this processor can run. All give the same counts. The default is the fastest.
///
/// ```
/// use nqueens_colorsplit::Backend;
///
/// assert_eq!(Backend::available().next(), Some(Backend::default()));
/// assert_eq!(Backend::PORTABLE.name(), "portable");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backend(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(HasAvx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(HasAvx512),
    #[cfg(target_arch = "aarch64")]
    Neon(HasNeon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
}

macro_rules! dispatch {
    ($backend:expr, $($function:ident)::+($($argument:expr),*)) => {
        match $backend.0 {
            Kind::Portable => $($function)::+::<Portable>((), $($argument),*),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(proof) => $($function)::+::<Avx2>(proof, $($argument),*),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(proof) => $($function)::+::<Avx512>(proof, $($argument),*),
            #[cfg(target_arch = "aarch64")]
            Kind::Neon(proof) => $($function)::+::<Neon>(proof, $($argument),*),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Kind::Simd128 => $($function)::+::<Simd128>((), $($argument),*),
        }
    };
}

impl Backend {
    /// Plain integer arithmetic, which runs anywhere.
    pub const PORTABLE: Self = Self(Kind::Portable);

    /// The back ends that this processor can run, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let kinds = [
            #[cfg(target_arch = "x86_64")]
            HasAvx512::detect().map(Kind::Avx512),
            #[cfg(target_arch = "x86_64")]
            HasAvx2::detect().map(Kind::Avx2),
            #[cfg(target_arch = "aarch64")]
            HasNeon::detect().map(Kind::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Kind::Simd128),
            Some(Kind::Portable),
        ];
        kinds.into_iter().flatten().map(Self)
    }

    /// `portable`, `avx2`, `avx512`, `neon`, or in WebAssembly `simd128`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Kind::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Kind::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Kind::Simd128 => "simd128",
        }
    }

    /// About how many times as long as AVX2 it takes.
    pub(crate) fn slowness(self) -> f64 {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(_) => 1.0,
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(_) => 0.6,
            _ => 3.0,
        }
    }

    pub(crate) fn tariff(self) -> Tariff {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(_) => Tariff::WIDE,
            _ => Tariff::NARROW,
        }
    }

    /// See [`listing::add_queens`].
    pub(crate) fn add_queens(
        self,
        placements: &mut [u64],
        steps: &[(Range<usize>, u64)],
        end: usize,
    ) -> usize {
        dispatch!(self, listing::add_queens(placements, steps, end))
    }

    /// See [`listing::survivors`].
    pub(crate) fn survivors(self, group: &[u64], diagonals: &[u64; 8]) -> [u64; 8] {
        dispatch!(self, listing::survivors(group, diagonals))
    }

    /// See [`Placements::sorted`].
    pub(crate) fn sort(self, placements: &Placements, diagonals: u64) -> (Placements, Vec<u32>) {
        dispatch!(self, Placements::sorted(placements, diagonals))
    }

    /// See [`TreeBuilder::build`].
    pub(crate) fn build(self, builder: &mut TreeBuilder, model: (&CostModel, u64), tree: &mut Tree) {
        dispatch!(self, TreeBuilder::build(builder, model, tree));
    }

    /// See [`Joiner::join`].
    pub(crate) fn join(
        self,
        joiner: &mut Joiner,
        forest: &[Tree],
        counts: &mut Counts,
        stop: Stop<'_>,
    ) -> Option<()> {
        dispatch!(self, Joiner::join(joiner, forest, counts, stop))
    }

    /// See [`SparseJoiner::join`].
    pub(crate) fn sparse_join(
        self,
        joiner: &mut SparseJoiner,
        sides: [&mut Placements; 2],
        take: &mut dyn FnMut(&[u32]),
        stop: Stop<'_>,
    ) -> Option<()> {
        dispatch!(self, SparseJoiner::join(joiner, sides, take, stop))
    }

    /// See [`transpose::scatter`].
    pub(crate) fn scatter(self, rows: &[Block], to: &mut [&mut [u8]]) {
        dispatch!(self, transpose::scatter(rows, to));
    }

    /// See [`transpose::gather`].
    pub(crate) fn gather(self, table: &[u8], starts: &[usize], out: &mut [[Block; LANES]]) {
        dispatch!(self, transpose::gather(table, starts, out));
    }

    /// See [`product::transposed`].
    pub(crate) fn transposed_product(self, one: &[Block; LANES], other: &[Block; LANES]) -> u64 {
        dispatch!(self, product::transposed(one, other))
    }

    /// See [`product::paired`].
    pub(crate) fn paired_product(self, one: &[Block], other: &[Block], pairs: &[Pair]) -> u64 {
        dispatch!(self, product::paired(one, other, pairs))
    }
}

impl Default for Backend {
    fn default() -> Self {
        Self::available().next().unwrap_or(Self::PORTABLE)
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
