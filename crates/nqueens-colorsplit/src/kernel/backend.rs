//! The choice of instruction set.

use std::fmt;

#[cfg(target_arch = "aarch64")]
use super::neon::{HasNeon, Neon};
use super::portable::Portable;
use super::{Block, Joiner, LANES, Planes, dot, planes};
#[cfg(target_arch = "x86_64")]
use super::{avx2::HasAvx2, avx512::HasAvx512, ymm::Ymm};
use crate::Stop;
use crate::counts::Counts;
use crate::probes::Probes;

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
}

macro_rules! dispatch {
    ($backend:expr, $($function:ident)::+($($argument:expr),*)) => {
        match $backend.0 {
            Kind::Portable => $($function)::+::<Portable>((), $($argument),*),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(proof) => $($function)::+::<Ymm<HasAvx2>>(proof, $($argument),*),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(proof) => $($function)::+::<Ymm<HasAvx512>>(proof, $($argument),*),
            #[cfg(target_arch = "aarch64")]
            Kind::Neon(proof) => $($function)::+::<Neon>(proof, $($argument),*),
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
            Some(Kind::Portable),
        ];
        kinds.into_iter().flatten().map(Self)
    }

    /// `portable`, `avx2`, `avx512` or `neon`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Kind::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Kind::Neon(_) => "neon",
        }
    }

    /// See [`Joiner::join`].
    pub(crate) fn join(
        self,
        joiner: &mut Joiner,
        probes: &Probes,
        counts: &mut [Counts],
        stop: Stop<'_>,
    ) -> Option<()> {
        dispatch!(self, Joiner::join(joiner, probes, counts, stop))
    }

    /// See [`planes::slice`].
    pub(crate) fn slice(
        self,
        masks: &[u64],
        starts: &[u32; LANES],
        ends: &[u32; LANES],
        planes: &mut Planes,
    ) {
        dispatch!(self, planes::slice(masks, starts, ends, planes))
    }

    /// See [`dot::transposed`].
    pub(crate) fn dot(self, one: &[Block; LANES], other: &[Block; LANES]) -> u32 {
        dispatch!(self, dot::transposed(one, other))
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
