//! The engine that is being checked, and what can be wrong with it.

use std::time::Duration;

use crate::engine_process::{Client, Fault, Launch, Message};
use crate::game::Rules;

/// What was found wrong, in words that follow "it".
pub(super) enum Flaw {
    /// As grave as the check is.
    Lack(String),
    /// It would lose a game, whatever the check.
    Forfeit(String),
}

impl From<Fault> for Flaw {
    fn from(fault: Fault) -> Self {
        Self::Lack(fault.to_string())
    }
}

/// A fresh process for each check, so that one flaw does not show as many.
pub(super) struct EngineUnderTest {
    pub client: Client,
    pub rules: Rules,
    pub timeout: Duration,
}

impl EngineUnderTest {
    pub fn start(launch: &Launch, rules: Rules) -> Result<Self, String> {
        let mut client = Client::start(launch).map_err(|fault| fault.to_string())?;
        // As in a tournament, an error during the handshake refuses nothing.
        client.take_complaints();
        client.set_rules(&rules).map_err(|lack| lack.to_string())?;
        client.new_game().map_err(|fault| fault.to_string())?;
        if let Some(error) = client.take_complaints().iter().find(|complaint| complaint.is_error) {
            return Err(format!("refuses the rules: {error}"));
        }
        Ok(Self { client, rules, timeout: launch.timeout })
    }

    /// Whether a `bestmove` comes before the answer to an `isready`.
    pub fn has_moved(&mut self) -> Result<bool, Fault> {
        self.client.send("isready")?;
        self.client.wait_for("readyok", self.timeout, |message| match message {
            Message::BestMove(_) => Some(true),
            _ => (message == Message::ReadyOk).then_some(false),
        })
    }
}
