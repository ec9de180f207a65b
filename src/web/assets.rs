//! The page's files, built into the binary.

use axum::http::{Uri, header};
use axum::response::IntoResponse;

use super::problem::Problem;

macro_rules! embed {
    ($($name:literal)+) => { &[$(($name, include_str!(concat!("page/", $name)))),+] };
}

static FILES: &[(&str, &str)] = embed! {
    "api.js" "dom.js" "engine.js" "icon.svg" "index.html" "main.js" "notice.js" "theme.js" "words.js"
    "results.html" "results.js" "style/results.css"
    "board/board.js" "board/geometry.js" "board/gestures.js" "board/marks.js" "board/men.js" "board/mover.js"
    "board/surface.js"
    "dialogs/dialog.js" "dialogs/exchange.js" "dialogs/help.js" "dialogs/new-game.js"
    "game/address.js" "game/entry.js" "game/session.js" "game/tree.js"
    "panel/analysis.js" "panel/controls.js" "panel/editor.js" "panel/graph.js" "panel/moves.js" "panel/play.js"
    "panel/players.js" "panel/status.js" "panel/values.js"
    "style/base.css" "style/board.css" "style/dialogs.css" "style/layout.css" "style/panel.css"
};

pub(super) async fn file(address: Uri) -> Result<impl IntoResponse, Problem> {
    let wanted = match address.path() {
        "/" => "index.html",
        "/results" => "results.html",
        path => path.strip_prefix('/').unwrap_or(path),
    };
    let found = FILES.iter().find(|(name, _)| *name == wanted);
    let (name, text) = found.ok_or_else(|| Problem::not_found("there is no such page"))?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], *text))
}
