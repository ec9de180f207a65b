//! Builds tables by retrograde analysis, from the fewest men up. Each finished table is a file, so a build that is
//! cut short goes on from the last of them.

mod alquerque;
mod barred;
mod frontier;
mod huffing;
mod resources;
mod retrograde;
mod slot_state;
mod solver;
mod steps;
mod surakarta;
#[cfg(test)]
mod tests;
mod whole;

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use self::alquerque::{AlquerqueSolver, SimdLevel};
use self::barred::BarredSolver;
use self::huffing::HuffingSolver;
use self::resources::Sizes;
use self::retrograde::{Solution, solve_pair};
use self::solver::Solver;
use self::surakarta::SurakartaSolver;
use super::ToolError;
use super::write::{write_barred_table, write_table};
use crate::game::Rules;
use crate::system::{Memory, check_interrupt, clear_abandoned_drafts};
use crate::tables::error::FileError;
use crate::tables::family::Family;
use crate::tables::file::TableFile;
use crate::tables::index::Indexing;
use crate::tables::{Material, TableError, Tables};

/// What a build tells of its progress.
pub(crate) enum Progress {
    /// This much more of [`Build::effort`] has been spent.
    Advanced(u64),
    Written(Material),
}

/// Keeps other builds out of a folder while it lives.
pub(crate) struct FolderLock {
    _file: File,
}

/// A build that is planned. Planning writes nothing.
pub(crate) struct Build {
    rules: Rules,
    family: Family,
    directory: PathBuf,
    men: u32,
    sizes: Sizes,
    /// The pairs that lack a sound file.
    unsolved: Vec<Material>,
    /// Files that are there but unusable, and will be replaced.
    pub bad_files: Vec<TableError>,
    simd: SimdLevel,
    /// Alquerque only: the most men in the bitbase that holds positions with a capture too.
    bitbase_men: u32,
}

impl Build {
    /// Plans the tables of up to `men` men, at least two, and checks those that `directory` already has.
    /// The build is faster with more memory, and takes up to `memory` bytes if it can do with that.
    pub fn plan(directory: &Path, rules: &Rules, men: u32, memory: u64) -> Result<Self, ToolError> {
        let family = Family::of(rules)?;
        let sizes = Sizes::measure(&family, men)?;
        let (mut unsolved, mut bad_files) = (Vec::new(), Vec::new());
        for pair in Material::pairs_up_to(men) {
            for material in pair.with_reverse() {
                check_interrupt()?;
                let path = family.file(directory, material);
                let Err(cause) = TableFile::open(&path, &family, material).and_then(|file| file.check_pages()) else {
                    continue;
                };
                if !matches!(cause, FileError::Missing) {
                    bad_files.push(TableError::BadFile { path, cause });
                }
                unsolved.push(pair);
            }
        }
        unsolved.dedup();
        let directory = directory.to_owned();
        let memory = Memory::now().map_or(memory, |now| memory.min(now.available));
        let bitbase_men =
            (1..=men.min(AlquerqueSolver::MAX_BITBASE_MEN)).rfind(|&most| sizes.memory(most) <= memory).unwrap_or(0);
        Ok(Self {
            rules: *rules,
            family,
            directory,
            men,
            sizes,
            unsolved,
            bad_files,
            simd: SimdLevel::Widest,
            bitbase_men,
        })
    }

    pub fn folder(&self) -> PathBuf {
        self.family.folder(&self.directory)
    }

    /// The tables that are still to be made.
    pub fn tables(&self) -> impl Iterator<Item = Material> {
        self.unsolved.iter().flat_map(|pair| pair.with_reverse())
    }

    pub fn positions(&self) -> u64 {
        self.tables().map(|material| self.sizes.slots(material)).sum()
    }

    pub fn effort(&self) -> u64 {
        let effort = |table: Material| self.sizes.effort_per_slot(table.men(), self.bitbase_men);
        self.tables().map(|table| self.sizes.slots(table) * effort(table)).sum()
    }

    /// The bytes of disk that the new tables will take, roughly.
    pub fn disk(&self) -> u64 {
        self.tables().map(|material| self.sizes.disk(material)).sum()
    }

    /// The most bytes of memory that the build will use.
    pub fn memory(&self) -> u64 {
        self.sizes.memory(self.bitbase_men)
    }

    /// Makes and locks the folder, and clears away the half-written files of a build that was killed.
    pub fn lock_folder(&self) -> Result<FolderLock, ToolError> {
        let folder = self.folder();
        let failed = |cause| unwritable(&folder, cause);
        fs::create_dir_all(&folder).map_err(failed)?;
        let file = File::create(folder.join(".lock")).map_err(failed)?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => ToolError::Busy(folder.clone()),
            TryLockError::Error(cause) => failed(cause),
        })?;
        clear_abandoned_drafts(&folder);
        Ok(FolderLock { _file: file })
    }

    /// Refuses at once if the memory or the disk is not there.
    pub fn run(&self, _lock: FolderLock, report: &(dyn Fn(Progress) + Sync)) -> Result<(), ToolError> {
        let free_disk = fs4::available_space(self.folder()).map_err(|cause| unwritable(&self.folder(), cause))?;
        self.check_room(free_disk, Memory::now().map_or(u64::MAX, |memory| memory.available))?;
        match self.family.indexing {
            _ if self.family.has_bars => self.solve_with_bars(report),
            Indexing::QuietAlquerque => self.solve(
                AlquerqueSolver::new(self.men, self.bitbase_men, self.family.longest_capture, self.simd),
                report,
            ),
            Indexing::WholeAlquerque => self.solve(HuffingSolver::new(self.family, self.men), report),
            Indexing::Surakarta => self.solve(SurakartaSolver::new(self.men), report),
        }
    }

    fn check_room(&self, free_disk: u64, free_memory: u64) -> Result<(), ToolError> {
        let needs = [("disk", self.disk(), free_disk), ("memory", self.memory(), free_memory)];
        let lack = needs.into_iter().find(|(_, needed, free)| needed > free);
        lack.map_or(Ok(()), |(what, needed, free)| Err(ToolError::NoRoom { what, needed, free }))
    }

    fn solve<S: Solver>(&self, mut solver: S, report: &(dyn Fn(Progress) + Sync)) -> Result<(), ToolError> {
        for pair in Material::pairs_up_to(self.men) {
            if self.unsolved.contains(&pair) {
                solver.prepare(pair.men())?;
                let effort = self.sizes.effort_per_slot(pair.men(), self.bitbase_men);
                let initialised = |slots: u64| report(Progress::Advanced(slots * effort));
                let solutions = solve_pair(&solver, &self.family, pair, &initialised)?;
                for Solution { material, layout, entries } in solutions {
                    let write = |path: &Path| write_table(path, &self.family, material, S::blocks(&layout), &entries);
                    self.save(material, write, report)?;
                    solver.store(material, &layout, &entries);
                }
            } else if self.unsolved.iter().any(|later| later.leads_to(pair)) {
                pair.with_reverse().try_for_each(|material| self.load(&mut solver, material))?;
            }
        }
        Ok(())
    }

    fn solve_with_bars(&self, report: &(dyn Fn(Progress) + Sync)) -> Result<(), ToolError> {
        let mut solver = BarredSolver::new(self.family);
        for pair in Material::pairs_up_to(self.men) {
            if self.unsolved.contains(&pair) {
                let effort = self.sizes.effort_per_slot(pair.men(), self.bitbase_men);
                let finished = Tables::open_if_any(&self.directory, &self.rules)?;
                solver.solve(
                    pair,
                    &finished,
                    &|slots| report(Progress::Advanced(slots * effort)),
                    |material, table| {
                        self.save(material, |path| write_barred_table(path, &self.family, material, table), report)
                    },
                )?;
            } else if !self.family.has_huffing() && self.unsolved.iter().any(|later| later.leads_to(pair)) {
                pair.with_reverse().try_for_each(|material| self.read(material, |file| solver.load(material, file)))?;
            }
        }
        Ok(())
    }

    fn save(
        &self,
        material: Material,
        write: impl FnOnce(&Path) -> io::Result<()>,
        report: &dyn Fn(Progress),
    ) -> Result<(), ToolError> {
        let path = self.family.file(&self.directory, material);
        self.set_aside(material).and_then(|()| write(&path)).map_err(|cause| unwritable(&path, cause))?;
        report(Progress::Written(material));
        Ok(())
    }

    /// Opens a table of an earlier build for `read`.
    fn read(
        &self,
        material: Material,
        read: impl FnOnce(&TableFile) -> Result<(), FileError>,
    ) -> Result<(), ToolError> {
        check_interrupt()?;
        let path = self.family.file(&self.directory, material);
        let outcome = TableFile::open(&path, &self.family, material).and_then(|file| read(&file));
        Ok(outcome.map_err(|cause| TableError::BadFile { path, cause })?)
    }

    /// Renames a file that is in a table's way but may be sound for other rules or another program.
    fn set_aside(&self, material: Material) -> io::Result<()> {
        use FileError::{Foreign, Misplaced, Unreadable, Version};
        let path = self.family.file(&self.directory, material);
        if let Err(Foreign | Misplaced(_) | Unreadable(_) | Version(_)) = TableFile::open(&path, &self.family, material)
        {
            let mut kept = path.with_added_extension("old");
            while kept.try_exists()? {
                kept.add_extension("old");
            }
            fs::rename(path, kept)?;
        }
        Ok(())
    }

    /// Gives the solver a table from an earlier build.
    fn load<S: Solver>(&self, solver: &mut S, material: Material) -> Result<(), ToolError> {
        const BATCH: usize = 1 << 16;
        let layout = solver.layout(material);
        let mut codes = vec![0; S::blocks(&layout).slots()];
        self.read(material, |file| {
            codes.par_chunks_mut(BATCH).enumerate().try_for_each(|(number, codes)| {
                let entries = file.entries(number * BATCH..number * BATCH + codes.len())?;
                codes.iter_mut().zip(entries).for_each(|(code, entry)| *code = entry.code());
                Ok(())
            })
        })?;
        solver.store(material, &layout, &codes);
        Ok(())
    }
}

fn unwritable(path: &Path, cause: io::Error) -> ToolError {
    ToolError::Unwritable { path: path.to_owned(), cause }
}
