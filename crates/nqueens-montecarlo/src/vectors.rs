//! Compiles a piece of work once for each kind of vector, and picks one at run time. All give the same bits.
#![allow(unsafe_code)]

/// Instructions that this processor has: only [`Self::available`] makes one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vectors(Kind);

#[derive(Clone, Copy, Debug)]
enum Kind {
    /// Whatever the build's target has, which is NEON on 64-bit Arm.
    Plain,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Vectors {
    /// The slowest comes first.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let kinds = [
            (Kind::Plain, true),
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (
                Kind::Avx512,
                is_x86_feature_detected!("avx512vl") && is_x86_feature_detected!("avx512vpopcntdq"),
            ),
        ];
        kinds.into_iter().filter(|&(_, detected)| detected).map(|(kind, _)| Self(kind))
    }

    pub(crate) fn fastest() -> Self {
        Self::available().last().unwrap_or(Self(Kind::Plain))
    }

    /// The closure, and all that it calls, must be `#[inline(always)]`, or it gets the plain instructions.
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            Kind::Plain => work(),
            // SAFETY: `available` detected the features that the function enables.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { with_avx2(work) },
            // SAFETY: `available` detected the features that the function enables.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { with_avx512(work) },
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512vl,avx512vpopcntdq")]
fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}
