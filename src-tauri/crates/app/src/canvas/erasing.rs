//! Erasing for good what has been deleted.

use lectern_store::Erasure;
use lectern_types::{CanvasId, NodeId, Result};

use super::Canvases;
use crate::changes::Changed;
use crate::erased::Erased;

impl Canvases {
    /// Erases a deleted chat or note or, with no node, the deleted canvas. The turns that a branch shares stay.
    pub fn erase(&self, canvas: CanvasId, node: Option<NodeId>) -> Result<Erased> {
        self.store.erase(node.map_or(Erasure::Canvas(canvas), Erasure::Node))?;
        self.changes.announce(Changed::Workspace)?;
        self.changes.announce(Changed::Learning)?;
        Ok(Erased::of(&self.store))
    }
}
