//! The page's files.

use axum::http::{Uri, header};
use axum::response::IntoResponse;

use crate::web::api::ApiError;
use crate::web::page_text;

pub(super) async fn file(address: Uri) -> Result<impl IntoResponse, ApiError> {
    let name = match address.path() {
        "/" => "index.html",
        "/results" => "results.html",
        path => path.strip_prefix('/').unwrap_or(path),
    };
    let found = content_type(name).zip(page_text(name));
    let (kind, file) = found.ok_or_else(|| ApiError::not_found("there is no such page"))?;
    Ok(([(header::CONTENT_TYPE, kind)], file))
}

/// `None` for a file that is not the browser's, such as the type declarations.
fn content_type(name: &str) -> Option<&'static str> {
    match name.rsplit_once('.')?.1 {
        "html" => Some("text/html; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "jsonl" => Some("application/jsonl"),
        "svg" => Some("image/svg+xml"),
        _ => None,
    }
}
