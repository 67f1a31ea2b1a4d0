//! Erasing for good what has been deleted.

use lectern_store::Erasure;
use lectern_types::{CanvasId, NodeId, Result};

use super::views::Erased;
use crate::App;

impl App {
    /// Erases a deleted chat or note or, with no node, the deleted canvas. The turns that a branch shares stay.
    pub fn erase(&self, canvas: CanvasId, node: Option<NodeId>) -> Result<Erased> {
        self.store.erase(node.map_or(Erasure::Canvas(canvas), Erasure::Node))?;
        self.publish_workspace()?;
        self.publish_learning()?;
        Ok(self.erased())
    }

    pub(crate) fn erased(&self) -> Erased {
        Erased { may_remain_in: self.store.damaged_folder().map(|folder| folder.display().to_string()) }
    }
}
