//! The engines, one for each scale. An arrow hands a position over, and takes it back once it is exhausted.
//!
//! ```text
//!          solve, list                                          count
//!               │                                                 │
//!             race ◄────────────── too many squares to list ──────┤
//!      ┌────────┼───────────────────┐                             │
//!  too many   up to 4,096       excluded diagonals, n ≤ 40        │
//!  to list    open squares          ▼                             │
//!      ▼        │             diagonal_sets ◄───── few pairs ─────┤
//! line_lengths  │                   │ each pair of sets           │
//!      │        ▼                   │                             │
//!      └─► square_list ◄────────────┴──────────── otherwise ──────┤
//!               │ each square is on a line of at most 16          │ mostly open, n ≤ 32
//!               ▼                                                 ▼
//!         vector_lanes                                      bitmask_count
//! ```
//!
//! All but `bitmask_count` are a [`search::Search`]. `docs/performance.md` says what each one earns.

pub(crate) mod bitmask_count;
pub(crate) mod diagonal_sets;
pub(crate) mod line_lengths;
pub(crate) mod race;
pub(crate) mod search;
pub(crate) mod square_list;
pub(crate) mod vector_lanes;
