//! Commands for the learner graph and the tutor.

use crate::learner::views::{ConceptDetail, ConceptEdit, EntryKey, Imported, Knowledge, KnowledgeFilter};

commands! {
    knowledge(filter: KnowledgeFilter) -> Knowledge;
    /// Absent if it has been deleted. The id of a node that has merged gives the concept that it is now part of.
    concept(concept: String) -> Option<ConceptDetail>;
    /// Replies with what `undo_correction` takes; not for a state, which is evidence and can be disregarded.
    correct_concept(concept: String, edit: ConceptEdit) -> Option<EntryKey>;
    undo_correction(entry: EntryKey) -> ();
    /// All or nothing.
    import_ledger(path: String) -> Imported;
    export_ledger(path: String) -> ();
    /// Deletes the ledger and the quizzes for good.
    erase_ledger() -> ();
}
