//! The tables that come with the program: modern alquerque with up to five men on each side. WebAssembly goes
//! without, to stay quick to load.

use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use super::family::Family;
use super::file::TableFile;
use super::material::Material;
use crate::game::{Rules, Variant};

pub(super) const MEN_PER_SIDE: u32 = 5;

/// By the number of the mover's men and then the opponent's, from one.
type ByMaterial<T> = [[T; MEN_PER_SIDE as usize]; MEN_PER_SIDE as usize];

macro_rules! files {
    ($($mover:literal)*) => { [$(files!($mover v 1 2 3 4 5)),*] };
    ($mover:literal v $($opponent:literal)*) => { [$(include_bytes!(concat!($mover, "v", $opponent, ".qtb"))),*] };
}

static BYTES: ByMaterial<&[u8]> = files!(1 2 3 4 5);
static OPENED: ByMaterial<OnceLock<Option<Arc<TableFile>>>> = [const { [const { OnceLock::new() }; _] }; _];

/// `None` for other rules or more men.
pub(super) fn file(family: &Family, material: Material) -> Option<Arc<TableFile>> {
    let (mover, opponent) = (material.mover as usize - 1, material.opponent as usize - 1);
    let opened = OPENED.get(mover)?.get(opponent)?;
    if cfg!(target_family = "wasm") || Family::of(&Rules::new(Variant::Alquerque)).ok()? != *family {
        return None;
    }
    let open = || TableFile::from_source(Box::new(Cursor::new(BYTES[mover][opponent])), family, material);
    opened.get_or_init(|| open().ok().map(Arc::new)).clone()
}
