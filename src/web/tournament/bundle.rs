//! Joins the page's modules into one plain script, since a browser loads no module from a `file:` address.
//!
//! It reads only what the page's own code uses: an `import { names }` on one line, and `export` before a declaration.

use std::collections::HashSet;

use anyhow::{Context, Result};

use crate::web::page_text;

/// The module that asks the server, and the one that reads a site's files in its place.
const REPLACED: (&str, &str) = ("results/source.js", "results/stored-source.js");

pub(super) fn bundle(entry: &str) -> Result<String> {
    let mut script = "\"use strict\";\nconst modules = {};\n".to_owned();
    add_module(entry, &mut HashSet::new(), &mut script).map(|()| script)
}

/// After all that it imports.
fn add_module(path: &str, added: &mut HashSet<String>, script: &mut String) -> Result<()> {
    if !added.insert(path.to_owned()) {
        return Ok(());
    }
    let source = page_text(if path == REPLACED.0 { REPLACED.1 } else { path });
    let (mut body, mut exports) = (String::new(), Vec::new());
    for line in source.with_context(|| format!("the page has no {path}"))?.lines() {
        if let Some(import) = line.strip_prefix("import ") {
            let parts = import.strip_suffix("\";").and_then(|import| import.split_once(" from \""));
            let (names, relative) = parts.with_context(|| format!("{path} has an import of several lines"))?;
            let imported = resolve(path, relative);
            add_module(&imported, added, script)?;
            body += &format!("const {names} = modules[\"{imported}\"];\n");
        } else {
            let declaration = line.strip_prefix("export ");
            let words = declaration.map(|declared| declared.trim_start_matches("async ").split([' ', '(']));
            exports.extend(words.and_then(|mut words| words.nth(1)));
            body.extend([declaration.unwrap_or(line), "\n"]);
        }
    }
    *script += &format!("modules[\"{path}\"] = (() => {{\n{body}return {{ {} }};\n}})();\n", exports.join(", "));
    Ok(())
}

fn resolve(importer: &str, relative: &str) -> String {
    let mut names: Vec<&str> = importer.split('/').collect();
    names.pop();
    for name in relative.split('/').filter(|&name| name != ".") {
        if name == ".." {
            names.pop();
        } else {
            names.push(name);
        }
    }
    names.join("/")
}
