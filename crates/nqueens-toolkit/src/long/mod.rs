//! The count of an empty board by the color split, unit by unit, so that it can be resumed, shared out and merged.
//!
//! Ledgers are the only files that the toolkit opens. Their format is `nqueens_ledger`'s.

mod gap;
mod ledger_file;
mod lock;
mod merge;
mod plan;
mod read;
mod record;
mod shard;
mod time_left;
mod total;
mod unit;

use nqueens_board::Size;
use nqueens_colorsplit::Shard;

pub use self::merge::MergeReport;
pub use self::plan::shard_file_name;
pub use self::read::is_ledger;
pub use self::shard::ShardReport;
pub(crate) use self::total::compare_with_published;
pub use self::unit::UnitReport;
use crate::message::Call;
use crate::options::Options;

/// The call that counts a shard, or all, with these settings.
fn count_call(size: Size, shard: Shard, options: &Options) -> Call {
    let settings = options.settings_as_text();
    match shard {
        Shard::WHOLE => Call::new("count", size, settings),
        _ => Call::new("count_shard", size, [vec![("shard", shard.to_string())], settings].concat()),
    }
}
