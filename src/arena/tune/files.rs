//! A tuning run's directory: `tune.json` holds its settings, and `iterations.jsonl` all that it has learned.

use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::parameter::Parameter;
use super::spsa::Spsa;
use super::state::{Iteration, TuneState};
use crate::arena::play::RunOptions;
use crate::arena::settings::SpsaSettings;
use crate::arena::store::{GameLines, LineFile, Manifest, is_filled, read_json, require_same, write_json};
use crate::arena::wording::{cannot_write, display_path};
use crate::record::Version;
use crate::system::{Quoted, check_interrupt, warn, write_atomically};

const SETTINGS: &str = "tune.json";
const ITERATIONS: &str = "iterations.jsonl";
pub(super) const PAGE: &str = "tune.html";

#[derive(Serialize, Deserialize)]
pub(super) struct StoredSettings {
    version: Version<1>,
    spsa: SpsaSettings,
    parameters: Vec<Parameter>,
    pub manifest: Manifest,
}

impl StoredSettings {
    pub fn new(spsa: &Spsa, manifest: Manifest) -> Self {
        Self { version: Version, spsa: spsa.settings, parameters: spsa.parameters.clone(), manifest }
    }

    /// Fails unless this run may go on from `earlier`.
    fn take_over(&mut self, earlier: Self, allow_rebuilt: bool) -> anyhow::Result<()> {
        // A long fraction may lose its last bit in JSON, so both sides must have been through it.
        let stored = serde_json::to_string(&(self.spsa, &self.parameters))?;
        let (spsa, parameters): (SpsaSettings, Vec<Parameter>) = serde_json::from_str(&stored)?;
        // This comes first, since the default of `A` changes with it.
        require_same("the number of iterations", earlier.spsa.iterations, spsa.iterations)?;
        require_same("the setting", earlier.spsa, spsa)?;
        let names =
            |parameters: &[Parameter]| Vec::from_iter(parameters.iter().map(|parameter| parameter.name.clone()));
        require_same("the list of parameters", names(&earlier.parameters), names(&parameters))?;
        for (was, is) in earlier.parameters.iter().zip(&parameters) {
            require_same(&format!("for parameter {},", Quoted(&was.name)), was, is)?;
        }
        require_same("the engine's name", earlier.manifest.names().next(), self.manifest.names().next())?;
        earlier.manifest.require_same_conditions(&self.manifest)?;
        self.manifest.take_over(earlier.manifest, allow_rebuilt).map(drop)
    }
}

pub(super) struct TuneFiles {
    pub iterations: LineFile,
    page: PathBuf,
}

impl TuneFiles {
    /// Adds the iterations that are here to `state`. No file is changed until all of them have been read.
    pub fn open(options: &RunOptions, settings: &mut StoredSettings, state: &mut TuneState) -> anyhow::Result<Self> {
        let [settings_path, lines_path, page] = [SETTINGS, ITERATIONS, PAGE].map(|name| options.out.join(name));
        let mut sound_length = 0;
        // Read in any case, since a file of that name which is not ours must not be replaced.
        let earlier = read_json(&settings_path)?;
        if is_filled(&lines_path) {
            let out = display_path(&options.out);
            let earlier =
                earlier.with_context(|| format!("{out} holds iterations but no {SETTINGS}; choose another --out"))?;
            let taken = settings.take_over(earlier, options.allow_rebuilt);
            taken.with_context(|| format!("{out} holds a run with other settings, so choose another --out"))?;
            sound_length = replay(&lines_path, state)?;
        }
        write_json(&settings_path, settings)?;
        let iterations = LineFile::open(lines_path)?;
        iterations.cut_to(sound_length, "iteration")?;
        Ok(Self { iterations, page })
    }

    /// The page can be made again from the iterations, so a failure ends no run.
    pub fn write_page(&self, html: &str) {
        if let Err(error) = write_atomically(&self.page, |file| file.write_all(html.as_bytes())) {
            warn(format_args!("{}: {error}", cannot_write(&self.page)));
        }
    }
}

/// Returns the file's length without any torn last line.
fn replay(path: &Path, state: &mut TuneState) -> anyhow::Result<u64> {
    let mut lines = GameLines::open(path)?;
    while let Some(iteration) = lines.next_line::<Iteration>("an iteration")? {
        check_interrupt()?;
        state.add(&iteration).map_err(|cause| lines.error(cause))?;
    }
    Ok(lines.sound_length())
}
