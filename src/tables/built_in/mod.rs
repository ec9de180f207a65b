//! The tables that come with the program: modern alquerque with up to five men on each side. WebAssembly goes
//! without, to stay quick to load.

use std::sync::{Arc, Mutex, PoisonError};

use crate::game::{Rules, Variant};
use crate::tables::{Material, Tables};

macro_rules! files {
    ($($mover:literal)*) => { [$(files!($mover v 1 2 3 4 5)),*] };
    ($mover:literal v $($opponent:literal)*) => { [$(include_bytes!(concat!($mover, "v", $opponent, ".qtb"))),*] };
}

/// By the number of the mover's men and then the opponent's, from one.
static FILES: [[&[u8]; 5]; 5] = files!(1 2 3 4 5);

/// `None` for rules that they do not fit. The engines of one process share the pages that they read.
pub(crate) fn built_in(rules: &Rules) -> Option<Arc<Tables>> {
    if cfg!(target_family = "wasm") {
        return None;
    }
    static LATEST: Mutex<Option<(Rules, Option<Arc<Tables>>)>> = Mutex::new(None);
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    if latest.as_ref().is_none_or(|(opened_for, _)| opened_for != rules) {
        let file = |table: Material| FILES.get(table.mover as usize - 1)?.get(table.opponent as usize - 1).copied();
        let opened = Tables::in_memory(&Rules::new(Variant::Alquerque), rules, file);
        *latest = Some((*rules, opened.map(Arc::new)));
    }
    latest.as_ref()?.1.clone()
}
