//! From the ledger of what a student has answered to states, the context block and reviews. No I/O, and no clock.
