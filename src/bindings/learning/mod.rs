//! Games as arrays, for programs that learn. `docs/python.md` lists the actions and the planes.

#[cfg(feature = "parallel")]
mod batch;
#[cfg(feature = "parallel")]
mod opponent;
mod planes;
#[cfg(feature = "parallel")]
mod slot;
mod view;

#[cfg(feature = "parallel")]
pub use self::batch::{Batch, BatchError, Stepped};
#[cfg(feature = "parallel")]
pub use self::opponent::Opposition;
pub use self::planes::PLANES;
pub(super) use self::planes::observe;
pub use self::view::View;
