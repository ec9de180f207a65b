//! Alquerque: its lines, chains of jumps, and two generators. [`Alquerque`] is the fast one for
//! rules without marks or directions; [`MarkedAlquerque`] plays every option.

mod chains;
mod layout;
pub(crate) mod lines;
mod marked;
mod refusals;
mod unmarked;
mod walls;

pub(crate) use chains::routes;
pub(super) use layout::LAYOUT;
pub(crate) use marked::MarkedAlquerque;
pub(super) use refusals::explain_refusal;
pub(crate) use unmarked::Alquerque;
pub(crate) use walls::has_walled_men;
