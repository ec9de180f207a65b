//! The page's modules for a site that opens from the disk, where a browser fetches no module.
//!
//! They are not bundled. An import map holds each as a `data:` address, and the browser links them as usual.

use std::collections::BTreeMap;

use crate::web::{page_files, page_text};

/// Where the modules are said to be. The map has all of them, so nothing is ever fetched from there.
const ROOT: &str = "file:///qirkat/";
/// The module that asks the server, and the one that reads a site's files in its place.
const REPLACED: (&str, &str) = ("results/source.js", "results/stored-source.js");

/// The elements that run the module `entry`.
pub(super) fn scripts(entry: &str) -> String {
    let module = |path: String| {
        let source = page_text(if path == REPLACED.0 { REPLACED.1 } else { &path })?;
        Some((format!("{ROOT}{path}"), data_address(&path, source)))
    };
    let imports = BTreeMap::from_iter(page_files().into_iter().filter(|path| path.ends_with(".js")).filter_map(module));
    let map = serde_json::json!({ "imports": imports });
    format!("<script type=\"importmap\">{map}</script>\n<script type=\"module\">import \"{ROOT}{entry}\";</script>")
}

fn data_address(path: &str, source: &str) -> String {
    // Nothing is relative to a `data:` address, so the module's own folder is put before its imports.
    let folder = path.trim_end_matches(|symbol| symbol != '/');
    let mut text = source.to_owned();
    for keyword in ["from", "import"] {
        text = text.replace(&format!("{keyword} \"."), &format!("{keyword} \"{ROOT}{folder}."));
    }
    // These would end the address or the element round it, or be dropped from it.
    for symbol in ['%', '#', '<', '\n', '\r', '\t'] {
        text = text.replace(symbol, &format!("%{:02X}", symbol as u8));
    }
    format!("data:text/javascript;charset=utf-8,{text}")
}
