//! Grading a text of answers: a gradebook, a benchmark's results, or a solver's log.
//!
//! ```
//! use nqueens_toolkit::grade::{Event, Grader, Puzzles, Status};
//! use nqueens_toolkit::{Error, Unobserved};
//!
//! let class = "name,answer\nAda,2 4 1 3\nBo,1 2 3 4\nCai,\n";
//! let mut statuses = Vec::new();
//! let summary = Grader::default().grade(&class, &Puzzles::none(), &Unobserved, |event| {
//!     if let Event::Grade(grade) = event {
//!         statuses.push(grade.status);
//!     }
//!     Ok::<(), Error>(())
//! })?;
//! assert_eq!(statuses, [Status::Valid, Status::Invalid, Status::Empty]);
//! assert_eq!(summary.to_string(), "3 records: 1 valid, 1 not, 1 empty; graded the column \"answer\"");
//! # Ok::<(), Error>(())
//! ```

mod census;
mod gradebook;
mod grader;
mod grading;
mod groups;
mod json;
mod no_solution;
mod pairing;
mod puzzles;
mod request;
mod summary;
mod verdict;

pub use nqueens_formats::{Assumption, Field, Format, Found, Items, Layout, ReadError, Reader, Record};

pub use self::census::Census;
pub use self::gradebook::Gradebook;
pub use self::grader::{Grader, Text, with_fields};
pub use self::grading::Event;
pub use self::groups::{Group, Groups};
pub use self::puzzles::{Puzzles, are_many};
pub use self::request::{GradeReport, GradingReport};
pub use self::summary::{Counts, Summary};
pub use self::verdict::{Grade, Status};
