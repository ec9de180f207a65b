//! What a run takes over from the earlier runs in its directory.

use anyhow::{Context, ensure};

use super::run_options::RunOptions;
use crate::arena::settings::Schedule;
use crate::arena::store::{Directory, EntryList, Manifest};
use crate::arena::wording::display_path;
use crate::system::{Quoted, say};

pub(super) struct Resumption {
    /// That of the latest run, if there are games.
    pub earlier_schedule: Option<Schedule>,
    /// What the games that are already here may have.
    pub entry_list: EntryList,
    /// The engines whose games have to be set aside.
    pub replaced: Vec<String>,
}

impl Resumption {
    /// Adds what is to be kept to `manifest`, and changes no file.
    pub fn of(directory: &Directory, manifest: &mut Manifest, options: &RunOptions) -> anyhow::Result<Self> {
        for name in &options.replay {
            ensure!(manifest.names().any(|known| known == name), "there is no engine {} to replay", Quoted(name));
        }
        let Some(mut earlier) = directory.earlier_run()? else {
            return Ok(Self { earlier_schedule: None, entry_list: manifest.entry_list(), replaced: Vec::new() });
        };
        let (entry_list, earlier_schedule) = (earlier.entry_list(), Some(earlier.schedule));
        // One that never started may come back in any form, or leave without a trace.
        if earlier.absences().any(|(_, absence)| absence.not_started.is_some()) {
            earlier.forget_non_starters(&directory.players()?);
        }
        let replaced =
            options.replay.iter().filter(|name| manifest.begin_replay(name, &mut earlier)).cloned().collect();
        let unlike =
            || format!("{} holds games that are unlike these, so choose another --out", display_path(&options.out));
        earlier.require_same_conditions(manifest).with_context(unlike)?;
        for name in manifest.take_over(earlier, options.allow_rebuilt).with_context(unlike)? {
            say(format_args!("engine {} is no longer entered, and is shown as withdrawn", Quoted(&name)));
        }
        Ok(Self { earlier_schedule, entry_list, replaced })
    }
}
