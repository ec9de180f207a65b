//! Engines that judge positions side by side, for reviews and puzzles.

use std::num::NonZero;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Context, Result, anyhow};

use crate::engine::Engine;
use crate::game::{Game, Rules};
use crate::review::JUDGING_OPTIONS;
use crate::search::{Limits, Verdict};
use crate::system::check_interrupt;
use crate::tables::Tables;
use crate::tables::tools::default_directory;

pub(crate) struct Crew {
    engines: Vec<Engine>,
    /// `None` for the per-user folder, which need have no tables.
    given_folder: Option<String>,
    /// The rules that the engines are set up for, and their tables.
    prepared: Option<(Rules, Option<Arc<Tables>>)>,
}

impl Crew {
    /// Without a size, it has an engine for each core.
    pub fn new(size: Option<usize>, tables: Option<&Path>) -> Result<Self> {
        let size = size.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZero::get));
        let given_folder = tables.map(|folder| folder.to_string_lossy().into_owned());
        let hire = |_| {
            let mut engine = objective_engine()?;
            engine.set_option("TablePath", given_folder.as_deref().unwrap_or_default())?;
            Ok(engine)
        };
        Ok(Self { engines: (0..size).map(hire).collect::<Result<_>>()?, given_folder, prepared: None })
    }

    pub(super) fn size(&self) -> usize {
        self.engines.len()
    }

    /// Gives the engines the tables for these rules, if there are any, and returns them.
    pub(super) fn prepare(&mut self, rules: &Rules) -> Result<Option<Arc<Tables>>> {
        if self.prepared.as_ref().is_none_or(|(known, _)| known != rules) {
            let folder = self.given_folder.as_ref().map(Into::into).or_else(default_directory);
            let tables = folder.as_ref().and_then(|folder| Tables::open(folder, rules).ok()).map(Arc::new);
            if self.given_folder.is_none() {
                let path = folder.filter(|_| tables.is_some()).unwrap_or_default();
                self.engines
                    .iter_mut()
                    .try_for_each(|engine| engine.set_option("TablePath", &path.to_string_lossy()))?;
            }
            self.prepared = Some((*rules, tables));
        }
        Ok(self.prepared.as_ref().and_then(|(_, tables)| tables.clone()))
    }

    /// One search, by one of the engines.
    pub fn search(&mut self, game: &Game, limits: Limits) -> Result<Verdict> {
        self.prepare(game.start().rules())?;
        Ok(self.engines.first_mut().context("there is no engine")?.search(game, limits)?)
    }

    /// What `work` makes of each item, in their order.
    pub(super) fn map<Item: Sync, Made: Send>(
        &mut self,
        items: &[Item],
        work: impl Fn(&mut Engine, &Item) -> Result<Made> + Sync,
    ) -> Result<Vec<Made>> {
        share_out(&mut self.engines, items, work)
    }

    /// Trouble that the engines have met, such as a damaged table. Each engine may tell of the same.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let mut warnings: Vec<String> = self.engines.iter_mut().filter_map(Engine::take_warning).collect();
        warnings.dedup();
        warnings
    }
}

/// An engine whose scores favour neither side.
pub(super) fn objective_engine() -> Result<Engine> {
    let mut engine = Engine::new()?;
    JUDGING_OPTIONS.iter().try_for_each(|(name, value)| engine.set_option(name, value))?;
    Ok(engine)
}

/// What `work` makes of each item, in their order, with a thread for each engine.
pub(super) fn share_out<Worker: Send, Item: Sync, Made: Send>(
    engines: &mut [Worker],
    items: &[Item],
    work: impl Fn(&mut Worker, &Item) -> Result<Made> + Sync,
) -> Result<Vec<Made>> {
    let next = AtomicUsize::new(0);
    let take_items = |engine: &mut Worker| {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let taken = indices.map_while(|index| Some((index, items.get(index)?)));
        taken
            .map(|(index, item)| Ok((check_interrupt().map(|()| index)?, work(engine, item)?)))
            .collect::<Result<Vec<_>>>()
    };
    let mut made = Vec::new();
    thread::scope(|scope| {
        let spawn = |engine| thread::Builder::new().spawn_scoped(scope, || take_items(engine));
        for worker in engines.iter_mut().map(spawn).collect::<Result<Vec<_>, _>>()? {
            made.extend(worker.join().map_err(|_| anyhow!("a searching thread has died"))??);
        }
        anyhow::Ok(())
    })?;
    made.sort_by_key(|&(index, _)| index);
    Ok(made.into_iter().map(|(_, made)| made).collect())
}
