//! An SPRT over the games of all the shards that lie in one folder. They share nothing but their files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::run_options::RunOptions;
use super::scoreboard::Scoreboard;
use crate::arena::settings::Tournament;
use crate::arena::store::{GAMES, GameLines, MANIFEST, Manifest};
use crate::arena::tally::Tally;
use crate::record::GameRecord;

const BOTH_ENGINES: &[usize] = &[0, 1];

pub(super) struct SharedTest<'a> {
    tournament: &'a Tournament,
    manifest: &'a Manifest,
    folder: PathBuf,
    allow_rebuilt: bool,
    /// That of a single run, which gives the same verdict from the same games.
    merged: Scoreboard<'a>,
    /// Our own directory is among them.
    neighbours: HashMap<PathBuf, Neighbour>,
}

struct Neighbour {
    manifest_written: SystemTime,
    /// How many bytes of its games have been read; `None` if it is no shard of this test.
    read: Option<u64>,
}

impl<'a> SharedTest<'a> {
    /// `None` unless the run is a shard of an SPRT. The manifest has been written.
    pub fn of(
        tournament: &'a Tournament,
        manifest: &'a Manifest,
        options: &RunOptions,
    ) -> anyhow::Result<Option<Self>> {
        if options.shard.is_none() || tournament.sprt.is_none() {
            return Ok(None);
        }
        let mut folder = options.out.canonicalize()?;
        folder.pop();
        let (merged, allow_rebuilt) = (no_games(tournament, manifest)?, options.allow_rebuilt);
        let mut test = Self { tournament, manifest, folder, allow_rebuilt, merged, neighbours: HashMap::new() };
        test.catch_up()?;
        Ok(Some(test))
    }

    pub fn is_decided(&self) -> bool {
        self.merged.is_decided()
    }

    pub fn record(&mut self, game: &GameRecord) -> anyhow::Result<()> {
        let is_entered = |name: &String| self.tournament.entrants.iter().any(|entrant| entrant.name == *name);
        if is_entered(&game.white) && is_entered(&game.black) { self.merged.record(game) } else { Ok(()) }
    }

    /// Reads the games that have been added since it last did.
    pub fn catch_up(&mut self) -> anyhow::Result<()> {
        // A shard that has been started again may have set games aside.
        let has_restarted = |(path, known): (&PathBuf, &Neighbour)| {
            known.read.is_some() && manifest_written(path) != Some(known.manifest_written)
        };
        if self.neighbours.iter().any(has_restarted) {
            (self.merged, self.neighbours) = (no_games(self.tournament, self.manifest)?, HashMap::new());
        }
        for entry in self.folder.read_dir().into_iter().flatten().flatten() {
            // Another shard's trouble is for that shard to report. What was not read is tried again next time.
            let _ = self.read_neighbour(&entry.path());
        }
        Ok(())
    }

    fn read_neighbour(&mut self, path: &Path) -> anyhow::Result<()> {
        let Some(manifest_written) = manifest_written(path) else { return Ok(()) };
        let is_known = |known: &&Neighbour| known.read.is_some() || known.manifest_written == manifest_written;
        let read = match self.neighbours.get(path).filter(is_known) {
            Some(known) => known.read,
            None => {
                let is_shard = |theirs: Manifest| self.manifest.shares_test_with(&theirs, self.allow_rebuilt);
                let read = Manifest::read(path)?.is_some_and(is_shard).then_some(0);
                self.neighbours.insert(path.to_owned(), Neighbour { manifest_written, read });
                read
            }
        };
        let Some(read) = read else { return Ok(()) };
        let mut lines = GameLines::open(&path.join(GAMES))?;
        lines.skip_to(read)?;
        while let Some(game) = lines.next_game::<GameRecord>()? {
            self.record(&game)?;
            self.neighbours.get_mut(path).into_iter().for_each(|known| known.read = Some(lines.sound_length()));
        }
        Ok(())
    }
}

fn no_games<'a>(tournament: &'a Tournament, manifest: &Manifest) -> anyhow::Result<Scoreboard<'a>> {
    Ok(Scoreboard::new(tournament, BOTH_ENGINES, None, None, Tally::new(Some(manifest))?))
}

fn manifest_written(directory: &Path) -> Option<SystemTime> {
    directory.join(MANIFEST).metadata().ok()?.modified().ok()
}
