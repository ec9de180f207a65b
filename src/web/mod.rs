//! The board in the browser. The page is in `page/`, and [`api`] answers what it asks.

pub(crate) mod api;
#[cfg(feature = "web")]
pub(crate) mod server;
pub(crate) mod serverless;
#[cfg(feature = "web")]
pub(crate) mod tournament;

/// The page's files, which are built into the binary.
#[cfg(feature = "web")]
static PAGE: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src/web/page");

/// The paths of all of them, with `/` between the names.
#[cfg(feature = "web")]
fn page_files() -> Vec<String> {
    let (mut folders, mut paths) = (vec![&PAGE], Vec::new());
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        paths.extend(folder.files().map(|file| file.path().to_string_lossy().replace('\\', "/")));
    }
    paths
}

#[cfg(feature = "web")]
fn page_text(path: &str) -> Option<&'static str> {
    PAGE.get_file(path)?.contents_utf8()
}
