//! The tables that come with the program: modern alquerque with up to five men on each side. WebAssembly has
//! only the small ones.

use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use super::family::Family;
use super::file::TableFile;
use super::material::Material;
use crate::game::{Position, Rules, Variant};
use crate::system::built_in_file;

pub(super) const MEN_PER_SIDE: u32 = 5;
/// The larger tables are nine tenths of the bytes.
const MOST_MEN: u32 = if cfg!(target_family = "wasm") { 7 } else { 2 * MEN_PER_SIDE };

/// By the number of the mover's men and then the opponent's, from one.
type ByMaterial<T> = [[T; MEN_PER_SIDE as usize]; MEN_PER_SIDE as usize];

macro_rules! files {
    ($($mover:literal)*) => { [$(files!($mover v 1 2 3 4 5)),*] };
    ($mover:literal v $($opponent:literal)*) => {
        [$(|| if $mover + $opponent > MOST_MEN { None } else { built_in_file!(concat!($mover, "v", $opponent, ".qtb")) }),*]
    };
}

type Load = fn() -> Option<&'static [u8]>;

static FILES: ByMaterial<Load> = files!(1 2 3 4 5);
static OPENED: ByMaterial<OnceLock<Option<Arc<TableFile>>>> = [const { [const { OnceLock::new() }; _] }; _];

/// `None` for other rules or more men.
pub(super) fn file(family: &Family, material: Material) -> Option<Arc<TableFile>> {
    let (mover, opponent) = (material.mover as usize - 1, material.opponent as usize - 1);
    let opened = OPENED.get(mover)?.get(opponent)?;
    if Family::of(&Rules::new(Variant::Alquerque)).ok()? != *family {
        return None;
    }
    let open = || TableFile::from_source(Box::new(Cursor::new(FILES[mover][opponent]()?)), family, material).ok();
    opened.get_or_init(|| open().map(Arc::new)).clone()
}

/// Whether to open them for a position. In WebAssembly that is a download, which waits until the game is in them.
pub(crate) fn built_in_worth_opening(position: &Position) -> bool {
    !cfg!(target_family = "wasm") || position.men().all().len() <= MOST_MEN
}
