//! What the server answers. All under `/api` is private to the page, and changes with it.

use std::sync::Arc;

use axum::extract::rejection::JsonRejection;
use axum::extract::{DefaultBodyLimit, Path, State as Shared, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router, middleware};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::guard::{LARGEST_REQUEST, guard};
use super::line::Line;
use super::pgn::{Annotated, Pasted};
use super::problem::Problem;
use super::rulebook::rulebook;
use super::{Results, Site, assets, catalogue};
use crate::game::State;

pub(super) fn router(site: Arc<Site>) -> Router {
    Router::new()
        .route("/api/site", question(|site, ()| Ok(describe(site))))
        .route("/api/state", question(|_, line: Line| Ok(State::of(&line.replay()?))))
        .route("/api/values", question(|site, line: Line| Ok(site.oracle.values(line.replay()?))))
        .route("/api/rules", question(|_, line: Line| Ok(rulebook(&line.options()?.rules()))))
        .route("/api/read-pgn", question(|_, pasted: Pasted| pasted.read()))
        .route("/api/write-pgn", question(|_, game: Annotated| game.into_pgn()))
        .route("/api/standings", question(|site, viewing| results(site)?.standings(&viewing)))
        .route("/api/replay", question(|site, number| results(site)?.replay(number)))
        .route("/api/engines/{number}", get(lend_engine))
        .fallback_service(get(assets::file))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
        .layer(middleware::from_fn(guard))
        .with_state(site)
}

/// A route that takes JSON and gives JSON. It works on a thread of its own, so that a long one holds up no other.
fn question<Q, A>(answer: fn(&Site, Q) -> Result<A, Problem>) -> MethodRouter<Arc<Site>>
where
    Q: DeserializeOwned + Send + 'static,
    A: Serialize + Send + 'static,
{
    post(async move |Shared(site): Shared<Arc<Site>>, body: Result<Json<Q>, JsonRejection>| {
        let Json(asked) = body.map_err(|rejection| Problem::new(rejection.status(), rejection.body_text()))?;
        let answered = tokio::task::spawn_blocking(move || answer(&site, asked)).await;
        answered.map_err(|error| Problem::new(StatusCode::INTERNAL_SERVER_ERROR, error))?.map(Json)
    })
}

fn describe(site: &Site) -> Value {
    json!({ "games": catalogue::games(), "engines": site.engines.names(), "results": site.results.is_some() })
}

fn results(site: &Site) -> Result<&Results, Problem> {
    site.results.as_ref().ok_or_else(|| Problem::not_found("there is no tournament; use qirkat serve --results DIR"))
}

async fn lend_engine(
    Shared(site): Shared<Arc<Site>>,
    Path(number): Path<usize>,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Problem> {
    let loan = site.engines.loan(number).ok_or_else(|| Problem::not_found("there is no such engine"))?;
    let upgrade = upgrade.max_message_size(LARGEST_REQUEST).max_frame_size(LARGEST_REQUEST);
    Ok(upgrade.on_upgrade(|socket| loan.attend(socket)))
}
