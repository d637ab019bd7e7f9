//! The board that a local search starts from. It stays text until it is needed, since `one_based` decides what it says.

use nqueens_board::{Board, Size};
use nqueens_formats::Reader;

use crate::error::Error;
use crate::options::{Options, Setting};

impl Options {
    /// The board of [`start`](Self::start), which may be in any format that is read.
    ///
    /// ```
    /// let mut options = nqueens_toolkit::Options::default();
    /// options.set("start", "1 3 0 0")?;
    /// assert_eq!(options.start_board()?.unwrap().columns(), [1, 3, 0, 0]);
    /// # Ok::<(), nqueens_toolkit::Error>(())
    /// ```
    pub fn start_board(&self) -> Result<Option<Board>, Error> {
        let Some(text) = &self.start else { return Ok(None) };
        let refusal = |cause: String| {
            let rule = "must be one board with a queen in each row, such as \"1 3 0 0\"";
            Error::of_option(Setting::Start.name(), format_args!("{rule}: {cause}"))
        };
        let boards = Reader::new().one_based(self.one_based).positions(text.as_bytes()).take(2);
        let mut boards = boards.collect::<Result<Vec<_>, _>>().map_err(|error| refusal(error.to_string()))?;
        match (boards.pop(), boards.pop()) {
            (Some(only), None) => {
                only.item.into_board().map(Some).map_err(|error| refusal(error.to_string()))
            }
            (None, _) => Err(refusal("it is empty".to_owned())),
            _ => Err(refusal("it has several".to_owned())),
        }
    }

    /// Refuses a start that is no board of this size.
    pub(crate) fn check_start(&self, size: Size) -> Result<(), Error> {
        let Some(rows) = self.start_board()?.map(|board| board.size()).filter(|&rows| rows != size) else {
            return Ok(());
        };
        Err(Error::of_option(
            Setting::Start.name(),
            format_args!("is a board for n = {rows}, and n is {size}"),
        ))
    }
}
