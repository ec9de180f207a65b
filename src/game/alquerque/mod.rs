//! Alquerque: its lines, chains of jumps, and two generators. [`Alquerque`] is the fast one for
//! rules without marks or directions; [`MarkedAlquerque`] plays every option.

mod chains;
pub(crate) mod lines;
mod marked;
mod marks;
mod unmarked;
mod walls;

pub(crate) use chains::routes;
pub(crate) use marked::MarkedAlquerque;
pub(crate) use marks::Marks;
pub(crate) use unmarked::Alquerque;
