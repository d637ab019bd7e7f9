//! The vector code: written once over `Vector`, with a thin file for each instruction set.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod backend;
mod cost_model;
mod counts;
mod dense;
mod hits;
mod join;
mod listing;
#[cfg(target_arch = "aarch64")]
mod neon;
mod placements;
mod planes;
mod portable;
mod product;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod slab;
mod sparse;
mod stragglers;
#[cfg(test)]
mod tests;
mod transpose;
mod tree;
mod vector;

pub use backend::Backend;
pub(crate) use cost_model::{CostModel, usage};
pub(crate) use counts::{Counts, DIGIT_BITS};
pub(crate) use join::Joiner;
pub(crate) use placements::Placements;
pub(crate) use product::Pair;
pub(crate) use sparse::SparseJoiner;
pub(crate) use tree::{Tree, TreeBuilder};
pub(crate) use vector::{Block, LANES, prefetch};
