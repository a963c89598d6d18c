//! What a view comes to.

use roster_core::costs::{CostError, NotOne};

use crate::frame::Page;

/// A view, in the format that its address asks for.
#[derive(Debug)]
pub enum Rendered {
    /// To read.
    Page(Page),
    /// To download. The amounts are exact, and no list is cut into pages.
    Csv(Vec<u8>),
}

/// Why there is no view.
#[derive(Debug, thiserror::Error)]
pub enum Unanswered {
    /// The name of a parameter, and what is wrong with it.
    #[error("`{0}` cannot be read: {1}")]
    Parameter(String, String),
    /// The address names no one team.
    #[error(transparent)]
    Team(#[from] NotOne),
    /// The books gave no answer.
    #[error(transparent)]
    Cost(#[from] CostError),
}

impl Rendered {
    /// Cells with other people's text have to be [`inert`](crate::inert).
    pub(super) fn csv<const N: usize>(
        header: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        // Without the mark, Excel reads the file in the local code page.
        let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
        let written = writer
            .write_record(header)
            .and_then(|()| rows.into_iter().try_for_each(|row| writer.write_record(row)));
        Self::Csv(
            written.ok().and_then(|()| writer.into_inner().ok()).expect("memory takes rows of one width"),
        )
    }
}
