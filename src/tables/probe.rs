//! A directory of tables, open for look-ups from any thread.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::error::Flaw;
use super::family::Family;
use super::file::TableFile;
use super::material::MOST_ON_A_SIDE;
use super::{Entry, Material, TableError, Value};
use crate::game::{Men, Position, Rules};
use crate::system::for_each_cpu;

struct Table {
    file: TableFile,
    /// Set once a probe has found the file damaged.
    is_spoiled: AtomicBool,
}

/// The tables for one set of rules. A probe that needs a missing or damaged file gives `None`.
pub(crate) struct Tables {
    pub(super) family: Family,
    pub(super) rules: Rules,
    directory: PathBuf,
    most_men: u32,
    tables: Vec<Option<Table>>,
    /// For each table, whether the quiet limit leaves time for every forced result after a capture from it.
    is_clear_beneath: Vec<bool>,
    has_failed: AtomicBool,
    untold_fault: Mutex<Option<TableError>>,
}

impl Tables {
    /// Reads only the headers. Bad files are left out, and [`take_fault`](Self::take_fault) names the first.
    pub fn open(directory: &Path, rules: &Rules) -> Result<Self, TableError> {
        let family = Family::of(rules)?;
        let open = |material| (material, TableFile::open(&family.file(directory, material), &family, material));
        let files: Vec<_> = Material::up_to(2 * MOST_ON_A_SIDE).map(open).collect();
        let largest = files.iter().rfind(|(_, file)| !matches!(file, Err(Flaw::Missing)));
        let most_men = largest.ok_or_else(|| TableError::Absent(directory.to_owned()))?.0.men();
        let mut tables = Self {
            family,
            rules: *rules,
            directory: directory.to_owned(),
            most_men,
            tables: (0..Material::NUMBERS).map(|_| None).collect(),
            is_clear_beneath: vec![false; Material::NUMBERS],
            has_failed: AtomicBool::new(false),
            untold_fault: Mutex::new(None),
        };
        for (material, file) in files.into_iter().filter(|(material, _)| material.men() <= most_men) {
            match file {
                Ok(file) => tables.tables[material.number()] = Some(Table { file, is_spoiled: AtomicBool::new(false) }),
                Err(flaw) => tables.note(material, flaw),
            }
            let fits =
                |lower| tables.file(lower).is_some_and(|file| file.header.longest_distance() <= rules.quiet_limit);
            let is_clear = Material::up_to(material.men() - 1).filter(|&lower| material.leads_to(lower)).all(fits);
            tables.is_clear_beneath[material.number()] = is_clear;
        }
        Ok(tables)
    }

    /// The most men in any of the tables.
    pub fn most_men(&self) -> u32 {
        self.most_men
    }

    /// The first missing or damaged file that was met. It is handed out once, and later ones never.
    pub fn take_fault(&self) -> Option<TableError> {
        self.untold_fault.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// The value for the side to move, whatever the history and the quiet counter.
    pub fn value(&self, position: &Position) -> Option<Value> {
        self.entry(position.men()).map(Entry::value)
    }

    /// For the search: the mover's value, if it holds with `quiet` plies on the counter and the limit in force.
    /// Gives `None` at once where the mover must capture.
    #[inline]
    pub fn probe(&self, men: Men, quiet: u32) -> Option<Value> {
        if men.all().len() > self.most_men || !self.family.board.stores(men) {
            return None;
        }
        let (entry, material) = (self.entry(men)?, Material::of(men));
        let is_plain_draw = entry.value() == Value::Draw && self.family.stalls_are_draws();
        let plies_left = self.rules.quiet_limit.saturating_sub(quiet);
        let is_in_time = plies_left > 0 && entry.distance() <= plies_left && self.is_clear_beneath(material);
        (is_plain_draw || is_in_time).then_some(entry.value())
    }

    /// The entry of any position within the tables, with compulsory captures played out.
    pub fn entry(&self, men: Men) -> Option<Entry> {
        let material = Material::of(men);
        if material.mover == 0 || material.opponent == 0 {
            return Some(Entry::new(Value::from_sign(material.lead()), 0));
        }
        if material.men() > self.most_men {
            return None;
        }
        if self.family.board.stores(men) {
            return self.stored(material, men);
        }
        let mut best = Value::Loss;
        for &capture in &self.family.moves(men) {
            best = best.max(-self.entry(men.after(capture))?.value());
            if best == Value::Win {
                break;
            }
        }
        Some(Entry::new(best, u32::from(best != self.family.endless(material))))
    }

    fn stored(&self, material: Material, men: Men) -> Option<Entry> {
        let table = self.tables.get(material.number())?.as_ref().filter(|table| !table.is_spoiled.load(Relaxed))?;
        let spoil = |flaw| {
            table.is_spoiled.store(true, Relaxed);
            self.note(material, flaw);
        };
        read_entry(&table.file, men).map_err(spoil).ok()
    }

    pub(super) fn is_clear_beneath(&self, material: Material) -> bool {
        material.mover == 0 || material.opponent == 0 || self.is_clear_beneath[material.number()]
    }

    pub(super) fn file(&self, material: Material) -> Option<&TableFile> {
        self.tables[material.number()].as_ref().map(|table| &table.file)
    }

    /// Every table up to the most men, or the fault that leaves one out.
    pub(super) fn all_files(&self) -> Result<Vec<(Material, &TableFile)>, TableError> {
        let file = |material| self.file(material).map(|file| (material, file)).ok_or_else(|| self.fault(material));
        Material::up_to(self.most_men).map(file).collect()
    }

    /// Why a probe in `material` gave nothing.
    pub(super) fn fault(&self, material: Material) -> TableError {
        if material.men() > self.most_men {
            return TableError::TooManyMen { men: material.men(), most: self.most_men };
        }
        self.take_fault().unwrap_or_else(|| self.flawed(material, Flaw::Corrupt("it, or one beneath it, is unusable")))
    }

    pub(super) fn path(&self, material: Material) -> PathBuf {
        self.family.file(&self.directory, material)
    }

    pub(super) fn flawed(&self, material: Material, flaw: Flaw) -> TableError {
        TableError::Flawed { path: self.path(material), flaw }
    }

    #[cold]
    fn note(&self, material: Material, flaw: Flaw) {
        let mut untold = self.untold_fault.lock().unwrap_or_else(PoisonError::into_inner);
        if !self.has_failed.swap(true, Relaxed) {
            *untold = Some(self.flawed(material, flaw));
        }
    }
}

for_each_cpu! {
    fn read_entry(file: &TableFile, men: Men) -> Result<Entry, Flaw> {
        file.entry(men)
    }
}
