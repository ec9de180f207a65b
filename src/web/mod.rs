//! The board in the browser. The page is in `page/`, and [`api`] answers what it asks.

mod api;
#[cfg(feature = "web")]
pub(crate) mod server;
pub(crate) mod serverless;
