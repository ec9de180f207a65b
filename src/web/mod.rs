//! The board in the browser. The page is in `page/`, and [`api`] answers what it asks.

pub(crate) mod api;
#[cfg(feature = "web")]
pub(crate) mod server;
pub(crate) mod serverless;
#[cfg(feature = "web")]
pub(crate) mod tournament;

/// One of the page's files, which are built into the binary.
#[cfg(feature = "web")]
fn page_text(path: &str) -> Option<&'static str> {
    static PAGE: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src/web/page");
    PAGE.get_file(path)?.contents_utf8()
}
