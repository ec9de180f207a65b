//! Keeps other sites out. They can make a browser send requests to loopback, and can point their own name at it.

use axum::extract::Request;
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::http::{StatusCode, uri::Authority};
use axum::middleware::Next;
use axum::response::Response;

use super::error::rejection;

/// The most bytes in a request's body, or in a message to an engine.
pub(super) const MAX_REQUEST_BYTES: usize = 1 << 20;

const LOOPBACK_NAMES: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

/// The page loads only our own files, is never framed, and cannot turn text into markup.
const RESPONSE_HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-cache"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

pub(super) async fn guard(request: Request, next: Next) -> Response {
    let mut response = if !is_from_our_page(request.headers()) {
        rejection(StatusCode::FORBIDDEN, "this server answers only its own page, on localhost")
    } else if stated_length(request.headers()).is_some_and(|length| length > MAX_REQUEST_BYTES as u64) {
        rejection(StatusCode::PAYLOAD_TOO_LARGE, "the request is over 1 MiB")
    } else {
        next.run(request).await
    };
    response.headers_mut().extend(RESPONSE_HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Any port will do in `Host`, so that a forwarded port works.
fn is_from_our_page(headers: &HeaderMap) -> bool {
    let hosts: Vec<&HeaderValue> = headers.get_all(header::HOST).iter().collect();
    let [host] = hosts[..] else { return false };
    let Ok(host) = Authority::try_from(host.as_bytes()) else { return false };
    let own_origin = format!("http://{host}");
    !own_origin.contains('@')
        && LOOPBACK_NAMES.iter().any(|name| host.host().eq_ignore_ascii_case(name))
        && headers
            .get_all(header::ORIGIN)
            .iter()
            .all(|from| from.as_bytes().eq_ignore_ascii_case(own_origin.as_bytes()))
}

fn stated_length(headers: &HeaderMap) -> Option<u64> {
    headers.get(header::CONTENT_LENGTH)?.to_str().ok()?.parse().ok()
}
