//! Keeping no more engines alive than the games need.

use super::launcher::{EngineLauncher, OptionValues};
use crate::engine_process::{Client, Fault};

/// One worker's live engines, two at most. They stay for the next game if it is theirs too.
pub(in crate::arena) struct EngineCache<'a> {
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

    /// The engine, ready for a new game with these `changes` to its options, and the seed that it was sent.
    /// The inner error is its own doing.
    pub fn take(
        &mut self,
        engine: usize,
        changes: &OptionValues,
        seed: Option<u64>,
    ) -> anyhow::Result<Result<(Client, Option<i64>), Fault>> {
        let client = match self.waiting.iter().position(|(waiting, _)| *waiting == engine) {
            Some(place) => Ok(self.waiting.remove(place).1),
            None => self.launcher.launch(engine, self.core)?,
        };
        match client {
            Ok(mut client) => {
                Ok(self.launcher.begin_game(engine, &mut client, changes, seed)?.map(|seed| (client, seed)))
            }
            Err(fault) => Ok(Err(fault)),
        }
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
