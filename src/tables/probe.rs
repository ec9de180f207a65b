//! A directory of tables, open for look-ups from any thread.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::error::FileError;
use super::family::Family;
use super::file::TableFile;
use super::material::MAX_MEN_PER_SIDE;
use super::{Entry, Material, TableError, Value};
use crate::game::{Men, Position, Rules};
use crate::system::for_each_cpu;

struct Table {
    file: TableFile,
    /// Set once a probe has found the file damaged.
    is_damaged: AtomicBool,
}

/// The tables for one set of rules. A probe that needs a missing or damaged file gives `None`.
pub(crate) struct Tables {
    pub(super) family: Family,
    pub(super) rules: Rules,
    directory: PathBuf,
    most_men: u32,
    tables: Vec<Option<Table>>,
    /// For each table, whether the quiet limit leaves time for every forced result after a capture from it.
    subtables_fit_limit: Vec<bool>,
    has_failed: AtomicBool,
    unreported_fault: Mutex<Option<TableError>>,
}

impl Tables {
    /// Reads only the headers. Bad files are left out, and [`take_fault`](Self::take_fault) names the first.
    pub fn open(directory: &Path, rules: &Rules) -> Result<Self, TableError> {
        let family = Family::of(rules)?;
        let open = |material| (material, TableFile::open(&family.file(directory, material), &family, material));
        let files: Vec<_> = Material::up_to(2 * MAX_MEN_PER_SIDE).map(open).collect();
        let largest = files.iter().rfind(|(_, file)| !matches!(file, Err(FileError::Missing)));
        let most_men = largest.ok_or_else(|| TableError::Absent(directory.to_owned()))?.0.men();
        let mut tables = Self {
            family,
            rules: *rules,
            directory: directory.to_owned(),
            most_men,
            tables: (0..Material::KEYS).map(|_| None).collect(),
            subtables_fit_limit: vec![false; Material::KEYS],
            has_failed: AtomicBool::new(false),
            unreported_fault: Mutex::new(None),
        };
        for (material, file) in files.into_iter().filter(|(material, _)| material.men() <= most_men) {
            match file {
                Ok(file) => tables.tables[material.key()] = Some(Table { file, is_damaged: AtomicBool::new(false) }),
                Err(cause) => tables.note_fault(material, cause),
            }
            let fits =
                |lower| tables.file(lower).is_some_and(|file| file.header.longest_distance() <= rules.quiet_limit);
            let is_clear = Material::up_to(material.men() - 1).filter(|&lower| material.leads_to(lower)).all(fits);
            tables.subtables_fit_limit[material.key()] = is_clear;
        }
        Ok(tables)
    }

    /// The most men in any of the tables.
    pub fn most_men(&self) -> u32 {
        self.most_men
    }

    /// The first missing or damaged file that was met. It is handed out once, and later ones never.
    pub fn take_fault(&self) -> Option<TableError> {
        self.unreported_fault.lock().unwrap_or_else(PoisonError::into_inner).take()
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
        let is_in_time = plies_left > 0 && entry.distance() <= plies_left && self.subtables_fit_limit(material);
        (is_plain_draw || is_in_time).then_some(entry.value())
    }

    /// The entry of any position within the tables, with compulsory captures played out.
    pub fn entry(&self, men: Men) -> Option<Entry> {
        let material = Material::of(men);
        if material.mover == 0 || material.opponent == 0 {
            return Some(Entry::new(Value::from_sign(material.balance()), 0));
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
        let table = self.tables.get(material.key())?.as_ref().filter(|table| !table.is_damaged.load(Relaxed))?;
        let mark_damaged = |cause| {
            table.is_damaged.store(true, Relaxed);
            self.note_fault(material, cause);
        };
        read_entry(&table.file, men).map_err(mark_damaged).ok()
    }

    pub(super) fn subtables_fit_limit(&self, material: Material) -> bool {
        material.mover == 0 || material.opponent == 0 || self.subtables_fit_limit[material.key()]
    }

    pub(super) fn file(&self, material: Material) -> Option<&TableFile> {
        self.tables[material.key()].as_ref().map(|table| &table.file)
    }

    pub(super) fn path(&self, material: Material) -> PathBuf {
        self.family.file(&self.directory, material)
    }

    pub(super) fn bad_file(&self, material: Material, cause: FileError) -> TableError {
        TableError::BadFile { path: self.path(material), cause }
    }

    #[cold]
    fn note_fault(&self, material: Material, cause: FileError) {
        let mut unreported = self.unreported_fault.lock().unwrap_or_else(PoisonError::into_inner);
        if !self.has_failed.swap(true, Relaxed) {
            *unreported = Some(self.bad_file(material, cause));
        }
    }
}

for_each_cpu! {
    fn read_entry(file: &TableFile, men: Men) -> Result<Entry, FileError> {
        file.entry(men)
    }
}
