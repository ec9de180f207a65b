//! The exact knowledge that is built into the program. WebAssembly goes without, to stay quick to load.

cfg_select! {
    target_family = "wasm" => {
        use std::sync::Arc;

        use crate::game::{Game, Move, Rules};
        use crate::tables::Tables;

        pub(crate) fn tables(_: &Rules) -> Option<Arc<Tables>> {
            None
        }

        pub(crate) fn winning_move(_: &Game, _: &[Move]) -> Option<Move> {
            None
        }
    }
    _ => {
        pub(crate) mod book;
        mod books;
        mod tables;

        pub(crate) use self::books::winning_move;
        pub(crate) use self::tables::tables;
    }
}
