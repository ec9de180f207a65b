//! Engines that judge positions side by side, for reviews and puzzles.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::engine::{EngineState, Pool, jobs_or_cores};
use crate::game::{Game, Rules};
use crate::review::JUDGING_OPTIONS;
use crate::search::{Limits, Verdict};
use crate::system::check_interrupt;
use crate::tables::Tables;
use crate::tables::tools::default_directory;

pub(crate) struct Judges {
    pub(super) pool: Pool<EngineState>,
    /// `None` for the per-user folder, which need have no tables.
    given_folder: Option<String>,
    /// The rules that the engines are set up for, and their tables.
    prepared: Option<(Rules, Option<Arc<Tables>>)>,
}

impl Judges {
    /// Without a size, there is an engine for each core.
    pub fn new(size: Option<usize>, tables: Option<&Path>) -> Result<Self> {
        let given_folder = tables.map(|folder| folder.to_string_lossy().into_owned());
        let start = |_| {
            let mut engine = objective_engine()?;
            engine.set_option("TablePath", given_folder.as_deref().unwrap_or_default())?;
            Ok(engine)
        };
        let engines = (0..jobs_or_cores(size)).map(start).collect::<Result<_>>()?;
        Ok(Self { pool: Pool::new(engines)?, given_folder, prepared: None })
    }

    /// Gives the engines the tables for these rules, if there are any, and returns them.
    pub(super) fn prepare(&mut self, rules: &Rules) -> Result<Option<Arc<Tables>>> {
        if self.prepared.as_ref().is_none_or(|(known, _)| known != rules) {
            let folder = self.given_folder.as_ref().map(Into::into).or_else(default_directory);
            let tables = Tables::available(folder.as_deref(), rules).ok().map(Arc::new);
            if self.given_folder.is_none() {
                let path =
                    folder.filter(|_| tables.as_ref().is_some_and(|tables| tables.has_files())).unwrap_or_default();
                self.pool.engines().try_for_each(|engine| engine.set_option("TablePath", &path.to_string_lossy()))?;
            }
            self.prepared = Some((*rules, tables));
        }
        Ok(self.prepared.as_ref().and_then(|(_, tables)| tables.clone()))
    }

    /// One search, by one of the engines.
    pub fn search(&mut self, game: &Game, limits: Limits) -> Result<Verdict> {
        self.prepare(game.start().rules())?;
        let found = self.pool.map(&[game], |engine, game| engine.analyse(game, &limits, check_interrupt))?;
        found.into_iter().next().context("the search gave nothing")
    }

    /// Trouble that the engines have met, such as a damaged table. Each engine may tell of the same.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let mut warnings: Vec<String> = self.pool.engines().filter_map(EngineState::take_warning).collect();
        warnings.dedup();
        warnings
    }
}

/// An engine whose scores favour neither side.
pub(super) fn objective_engine() -> Result<EngineState> {
    let mut engine = EngineState::new()?;
    JUDGING_OPTIONS.iter().try_for_each(|(name, value)| engine.set_option(name, value))?;
    Ok(engine)
}
