//! Keeping no more engines alive than the games need.

use super::launcher::EngineLauncher;
use crate::client::{Client, Fault};

/// One worker's live engines, two at most. They stay for the next game if it is theirs too.
pub(super) struct EngineCache<'a> {
    launcher: &'a EngineLauncher<'a>,
    core: Option<usize>,
    waiting: Vec<(usize, Client)>,
}

impl<'a> EngineCache<'a> {
    pub fn new(launcher: &'a EngineLauncher, core: Option<usize>) -> Self {
        Self { launcher, core, waiting: Vec::new() }
    }

    pub fn keep_only(&mut self, engines: &[usize]) {
        self.waiting.extract_if(.., |(engine, _)| !engines.contains(engine)).for_each(|(_, client)| client.quit());
    }

    /// The engine, ready for a new game. The inner error is its own doing.
    pub fn take(&mut self, engine: usize) -> anyhow::Result<Result<Client, Fault>> {
        let client = match self.waiting.iter().position(|(waiting, _)| *waiting == engine) {
            Some(place) => Ok(self.waiting.remove(place).1),
            None => self.launcher.launch(engine, self.core)?,
        };
        Ok(client.and_then(|mut client| client.new_game().map(|()| client)))
    }

    /// Passes on what the engine complained of in its game, and keeps it for the next if it is sound.
    pub fn give_back(&mut self, engine: usize, mut client: Client, is_sound: bool) {
        self.launcher.show_complaints(engine, client.take_complaints());
        if is_sound {
            self.waiting.push((engine, client));
        }
    }
}

impl Drop for EngineCache<'_> {
    fn drop(&mut self) {
        self.keep_only(&[]);
    }
}
