//! The server's paths. All under `/api` is private to the page, and changes with it.

use std::sync::Arc;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Path, Query, State, WebSocketUpgrade};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::engines::refuse_outdated_page;
use super::error::rejection;
use super::guard::{MAX_REQUEST_BYTES, guard};
use super::{Server, assets};
use crate::web::api::{ApiError, ENDPOINTS, ErrorKind, in_json};
use crate::web::tournament::Results;

pub(super) fn router(server: Arc<Server>) -> Router {
    let mut router = Router::new();
    for &(name, endpoint) in ENDPOINTS {
        router = router.route(&format!("/api/{name}"), json_route(move |server, request| endpoint(server, request)));
    }
    router
        .route("/api/standings", json_route(standings))
        .route("/api/replay", json_route(replay))
        .route("/api/replays", json_route(replays))
        .route("/api/engines/{number}", get(connect_engine))
        .fallback_service(get(assets::file))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(middleware::from_fn(guard))
        .with_state(server)
}

/// The endpoint works on a thread of its own, so that a long request holds up no other.
fn json_route(
    endpoint: impl Fn(&Server, &str) -> Result<String, ApiError> + Copy + Send + Sync + 'static,
) -> MethodRouter<Arc<Server>> {
    post(move |State(server): State<Arc<Server>>, body: Result<Json<Box<RawValue>>, JsonRejection>| async move {
        let request = match body {
            Ok(Json(request)) => request,
            Err(rejected) => return rejection(rejected.status(), &rejected.body_text()),
        };
        let reply = tokio::task::spawn_blocking(move || endpoint(&server, request.get())).await;
        let reply = reply.unwrap_or_else(|panic| Err(ApiError::new(ErrorKind::Internal, panic)));
        reply.map(|json| ([(header::CONTENT_TYPE, "application/json")], json)).into_response()
    })
}

fn standings(server: &Server, request: &str) -> Result<String, ApiError> {
    in_json(request, |query| results(server)?.overview(&query))
}

fn replay(server: &Server, request: &str) -> Result<String, ApiError> {
    in_json(request, |query| results(server)?.game(query))
}

fn replays(server: &Server, request: &str) -> Result<String, ApiError> {
    in_json(request, |query| results(server)?.replays(query))
}

fn results(server: &Server) -> Result<&Results, ApiError> {
    let missing = || ApiError::not_found("there is no tournament; use qirkat serve --results DIR");
    server.results.as_ref().ok_or_else(missing)
}

/// What the page calls the engine that it asks for.
#[derive(Deserialize)]
struct Expected {
    name: Option<String>,
}

async fn connect_engine(
    State(server): State<Arc<Server>>,
    Path(number): Path<usize>,
    Query(expected): Query<Expected>,
    upgrade: WebSocketUpgrade,
) -> Result<Response, ApiError> {
    let upgrade = upgrade.max_message_size(MAX_REQUEST_BYTES).max_frame_size(MAX_REQUEST_BYTES);
    if expected.name.is_some_and(|name| server.engines.names().get(number) != Some(&name)) {
        return Ok(upgrade.on_upgrade(refuse_outdated_page));
    }
    let connection = server.engines.connection(number).ok_or_else(|| ApiError::not_found("there is no such engine"))?;
    Ok(upgrade.on_upgrade(|socket| connection.serve(socket)))
}
