//! Carries search requests and reports between a WebSocket and its worker. Only the latest of each is kept.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use tokio::sync::{Semaphore, watch};
use tokio::time::{Instant, sleep_until};

use super::engine::Engine;
use super::worker::Worker;
use crate::web::api::search::{REPORT_GAP, Report, SearchRequest};

/// The most processes at once, over all tabs.
pub(super) const MAX_RUNNING: usize = 16;
/// The code of closing on which the page offers to reload.
const OUTDATED_PAGE: u16 = 4000;

pub(in crate::web::server) struct Connection {
    pub(super) engine: Engine,
    pub(super) permits: Arc<Semaphore>,
}

/// Ends the worker's waits, also when the server shuts down.
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Connection {
    pub async fn serve(mut self, mut socket: WebSocket) {
        let Ok(permit) = self.permits.try_acquire_owned() else {
            let reason = format!("{MAX_RUNNING} engines are running already; close another tab");
            return close(socket, close_code::AGAIN, &reason).await;
        };
        let cancel = CancelOnDrop(Arc::default());
        self.engine.launch.cancel = Arc::clone(&cancel.0);
        let (requests, inbox) = watch::channel(None);
        let (outbox, mut reports) = watch::channel(Report::default());
        tokio::task::spawn_blocking(move || {
            Worker::new(self.engine, inbox, outbox).run();
            drop(permit);
        });
        let mut next_report = Instant::now();
        loop {
            tokio::select! {
                message = socket.recv() => match message {
                    Some(Ok(Message::Text(text))) => match serde_json::from_str::<Option<SearchRequest>>(&text) {
                        Ok(request) => drop(requests.send_replace(request)),
                        Err(_) => return close(socket, close_code::POLICY, "that is not an order").await,
                    },
                    Some(Ok(_)) => {}
                    Some(Err(_)) | None => return,
                },
                report = report_after(next_report, &mut reports) => {
                    let Some(report) = report else { return };
                    if socket.send(Message::text(report)).await.is_err() {
                        return;
                    }
                    next_report = Instant::now() + REPORT_GAP;
                }
            }
        }
    }
}

/// The page was loaded from an earlier server, and would show this one's engine under another's name.
pub(in crate::web::server) async fn refuse_outdated_page(socket: WebSocket) {
    close(socket, OUTDATED_PAGE, "the server has been restarted with other engines").await;
}

async fn report_after(time: Instant, reports: &mut watch::Receiver<Report>) -> Option<String> {
    sleep_until(time).await;
    reports.changed().await.ok()?;
    serde_json::to_string(&*reports.borrow_and_update()).ok()
}

async fn close(mut socket: WebSocket, code: u16, reason: &str) {
    if socket.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await.is_ok() {
        // Dropping a socket with unread input resets it, and the page would never see the reason.
        let drained = async { while let Some(Ok(_)) = socket.recv().await {} };
        let _ = tokio::time::timeout(Duration::from_secs(1), drained).await;
    }
}
