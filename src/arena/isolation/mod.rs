//! Keeping the entries of `engines_from` from each other and from the teacher's files.
//!
//! Each runs in a copy of what was handed in. So no rival's file lies beside it to be taken for a module, and it may
//! write in its working directory without changing the submission.

mod installations;
mod readable;
mod working_copy;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;

use installations::Installations;

use super::settings::{Entrant, Tournament};
use super::store::file_name_for;
use super::wording::display_path;
use crate::engine_process::{Confinement, Launch};

const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];

pub(super) struct Isolation {
    working_copies: PathBuf,
    /// What every entry may use; `None` if they are not confined.
    shared: Option<(Confinement, Installations)>,
}

impl Isolation {
    /// Removes the `working_copies` of the run before. They lie in the results directory, `out`.
    pub fn new(tournament: &Tournament, out: &Path, working_copies: &Path) -> anyhow::Result<Self> {
        let mut isolation = Self { working_copies: std::path::absolute(working_copies)?, shared: None };
        let Some(class) = &tournament.engines_from else { return Ok(isolation) };
        // What stays keeps only its own entry from starting.
        let _ = fs::remove_dir_all(working_copies);
        if let Some(allowed) = &tournament.confinement {
            Confinement::check_system()
                .context("the entries cannot be confined here (--unconfined runs them with your own rights)")?;
            for path in allowed.readable.iter().chain(&allowed.writable) {
                path.metadata().with_context(|| format!("cannot allow {}", display_path(path)))?;
            }
            let (mut confinement, installations) = (allowed.clone(), Installations::find()?);
            let home = std::env::home_dir();
            let private = [Some(&**class), Some(out), tournament.file.as_deref(), home.as_deref()];
            confinement.readable.extend(readable::system_and(&installations.paths, private.into_iter().flatten()));
            confinement.writable.extend(DEVICES.map(PathBuf::from));
            isolation.shared = Some((confinement, installations));
        }
        Ok(isolation)
    }

    /// How to start the entrant with this `number`. An error concerns it alone.
    pub fn launch_of(&self, number: usize, entrant: &Entrant) -> anyhow::Result<Launch> {
        let mut launch = entrant.launch.clone();
        let needs_copy = |submission: &&PathBuf| self.shared.is_some() || !submission.is_dir();
        let Some(submission) = entrant.submission.as_ref().filter(needs_copy) else { return Ok(launch) };
        let copy = self.working_copies.join(file_name_for(number, &entrant.name));
        working_copy::make(submission, &copy)
            .with_context(|| format!("it cannot be copied to {}", display_path(&copy)))?;
        let origin = launch.folder.replace(copy.clone()).unwrap_or_default();
        let own_program = launch.program.strip_prefix(origin).map(|path| copy.join(path));
        if let Some(program) = own_program.ok().filter(|program| program.exists()) {
            launch.program = program;
        } else if let Some((_, installations)) = &self.shared {
            let interpreter = entrant.settings.command.first().and_then(|name| installations.interpreter(name));
            launch.program = interpreter.unwrap_or(launch.program);
        }
        if let Some((shared, installations)) = &self.shared {
            let mut confinement = shared.clone();
            // A virtual environment among its files names them by their first place.
            confinement.readable.push(submission.clone());
            confinement.writable.push(copy.clone());
            launch.confinement = Some(Arc::new(confinement));
            let own_folders = ["HOME", "TMPDIR"].map(|key| (key.into(), copy.clone().into()));
            launch.environment.splice(..0, installations.environment.iter().cloned().chain(own_folders));
            // Java takes no notice of those two.
            launch.add_java_option("-Djava.io.tmpdir=. -Duser.home=. -XX:-UsePerfData");
        }
        Ok(launch)
    }
}
