//! Today's rows, for a question that needs neither the past nor an owner.

use crate::model::ledger::Extent;
use crate::model::state::State;
use crate::{Reader, Roster, StoreError};

impl Roster {
    /// Reads today's rows without their timeline, which is most of what [`Reader::roster`] reads.
    ///
    /// Its [resolver](Self::resolver) knows no alias or former key, so ask it only about the hierarchy.
    pub async fn load_rows(store: &dyn Reader) -> Result<Self, StoreError> {
        let (mut state, _) = State::load(store, Extent::Today).await?;
        state.mark_leaving();
        Ok(state.roster)
    }
}
