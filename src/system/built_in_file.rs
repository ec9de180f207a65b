//! The networks, tables and books that come with the engine. They are compiled in, except in WebAssembly with the
//! feature `hosted-files`, where the host is asked for each when it is first needed.

use std::sync::OnceLock;

/// Gives the file that has this name, without its folder, or `None` if it cannot be had. It may take long.
pub type FileHost = fn(&str) -> Option<&'static [u8]>;

/// Where a build with the feature `hosted-files` gets its networks, tables and books.
pub static FILE_HOST: OnceLock<FileHost> = OnceLock::new();

/// As `include_bytes!`, but gives an `Option<&'static [u8]>`. Use it only where the file is needed, since that may
/// start a download. No two such files may have the same name.
macro_rules! built_in_file {
    ($path:expr) => {{
        #[cfg(not(all(target_family = "wasm", feature = "hosted-files")))]
        let file: Option<&'static [u8]> = Some(include_bytes!($path));
        #[cfg(all(target_family = "wasm", feature = "hosted-files"))]
        let file = $crate::system::FILE_HOST.get().and_then(|host| host($path.rsplit('/').next()?));
        file
    }};
}
pub(crate) use built_in_file;
