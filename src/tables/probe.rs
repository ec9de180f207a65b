//! Tables that are open for look-ups from any thread.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::built_in;
use super::entry::{Entry, Value};
use super::error::{FileError, TableError};
use super::family::Family;
use super::file::TableFile;
use super::huffing::can_move;
use super::material::{MAX_MEN_PER_SIDE, Material};
use super::situation::Situation;
use crate::game::{Move, Points, Position, Rules};
use crate::system::for_each_cpu;

struct Table {
    file: Arc<TableFile>,
    /// Set once a probe has found the file damaged.
    is_damaged: AtomicBool,
}

/// The tables for one set of rules. A probe that needs a missing or damaged file gives `None`.
pub(crate) struct Tables {
    pub(super) family: Family,
    pub(super) rules: Rules,
    directory: PathBuf,
    /// The directory should have every table of up to so many men.
    men_on_disk: u32,
    most_men: u32,
    tables: Vec<Option<Table>>,
    /// For each table, the longest distance in those that captures lead to. One that is missing could have any.
    longest_after_capture: Vec<u32>,
    has_failed: AtomicBool,
    unreported_fault: Mutex<Option<TableError>>,
}

impl Tables {
    /// The built-in tables and those in the directory, answering together. This is what every look-up should use.
    pub fn available(directory: Option<&Path>, rules: &Rules) -> Result<Self, TableError> {
        Self::gather(directory, rules, built_in::file)?.unless_empty()
    }

    /// The directory's tables alone, for work whose subject is those files.
    pub fn open(directory: &Path, rules: &Rules) -> Result<Self, TableError> {
        Self::open_if_any(directory, rules)?.unless_empty()
    }

    pub(super) fn open_if_any(directory: &Path, rules: &Rules) -> Result<Self, TableError> {
        Self::gather(Some(directory), rules, |_, _| None)
    }

    fn unless_empty(self) -> Result<Self, TableError> {
        if self.most_men == 0 { Err(TableError::Absent(self.directory)) } else { Ok(self) }
    }

    /// Reads only the headers. Bad files are left out, and [`take_fault`](Self::take_fault) names the first.
    fn gather(
        directory: Option<&Path>,
        rules: &Rules,
        built_in: impl Fn(&Family, Material) -> Option<Arc<TableFile>>,
    ) -> Result<Self, TableError> {
        let family = Family::of(rules)?;
        let on_disk = |material| match directory {
            Some(directory) => TableFile::open(&family.file(directory, material), &family, material),
            None => Err(FileError::Missing),
        };
        let files = Vec::from_iter(Material::up_to(2 * MAX_MEN_PER_SIDE).map(|material| (material, on_disk(material))));
        let largest = files.iter().rfind(|(_, file)| !matches!(file, Err(FileError::Missing)));
        let mut tables = Self {
            family,
            rules: *rules,
            directory: directory.map(Path::to_owned).unwrap_or_default(),
            men_on_disk: largest.map_or(0, |(material, _)| material.men()),
            most_men: 0,
            tables: (0..Material::KEYS).map(|_| None).collect(),
            longest_after_capture: vec![0; Material::KEYS],
            has_failed: AtomicBool::new(false),
            unreported_fault: Mutex::new(None),
        };
        for (material, file) in files {
            let note_fault = |cause| (material.men() <= tables.men_on_disk).then(|| tables.note_fault(material, cause));
            let on_disk = file.map(Arc::new).map_err(note_fault).ok();
            // A built-in table cannot be damaged, and all the engines of a process share its pages.
            let file = built_in(&family, material).or(on_disk);
            tables.tables[material.key()] = file.map(|file| Table { file, is_damaged: AtomicBool::new(false) });
            if tables.covers(material) {
                tables.most_men = material.men();
                let longest =
                    |lower| tables.file(lower).map_or(Entry::LONGEST_DISTANCE, |file| file.header.longest_distance());
                let subtables = Material::up_to(material.men() - 1).filter(|&lower| material.leads_to(lower));
                tables.longest_after_capture[material.key()] = subtables.map(longest).max().unwrap_or(0);
            } else {
                tables.longest_after_capture[material.key()] = Entry::LONGEST_DISTANCE;
            }
        }
        Ok(tables)
    }

    #[cfg(feature = "cli")]
    pub fn can_be_built(rules: &Rules) -> bool {
        Family::of(rules).is_ok()
    }

    /// The most men in any of the tables.
    #[cfg(feature = "cli")]
    pub fn most_men(&self) -> u32 {
        self.most_men
    }

    /// Whether the directory has any tables for the rules.
    pub fn has_files(&self) -> bool {
        self.men_on_disk > 0
    }

    /// Whether there should be a table for this material.
    pub(super) fn covers(&self, material: Material) -> bool {
        material.men() <= self.men_on_disk || self.file(material).is_some()
    }

    /// Why a probe in `material` gave nothing.
    pub(super) fn fault(&self, material: Material) -> TableError {
        if self.covers(material) {
            let unusable = || self.bad_file(material, FileError::Corrupt("it, or one of its subtables, is unusable"));
            return self.take_fault().unwrap_or_else(unusable);
        }
        let (men_on_disk, each) = (self.men_on_disk, built_in::MEN_PER_SIDE);
        let reach = match men_on_disk {
            _ if men_on_disk == self.most_men => men_on_disk.to_string(),
            _ if men_on_disk <= each + 1 => format!("{each} a side"),
            _ => format!("{men_on_disk}, or {each} a side"),
        };
        TableError::TooManyMen {
            men: material.men(),
            reach,
            can_grow: material.men() <= self.family.indexing.most_men(),
        }
    }

    /// The first missing or damaged file that was met. It is handed out once, and later ones never.
    pub fn take_fault(&self) -> Option<TableError> {
        self.unreported_fault.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    /// The value for the side to move, whatever the history and the quiet counter.
    pub fn value(&self, position: &Position) -> Option<Value> {
        self.entry(Situation::of(position)?).map(Entry::value)
    }

    /// For the search: the mover's value, if it holds with `quiet` plies on the counter and the limit in force.
    /// Gives `None` at once where the mover must capture.
    #[inline]
    pub fn probe(&self, situation: Situation, quiet: u32) -> Option<Value> {
        let men = situation.men;
        if men.all().len() > self.most_men || !self.family.indexing.stores(men) {
            return None;
        }
        let (entry, material) = (self.entry(situation)?, Material::of(men));
        let is_plain_draw = entry.value() == Value::Draw && self.family.stalls_are_draws();
        let plies_left = self.rules.quiet_limit.saturating_sub(quiet);
        let is_in_time = plies_left > 0 && entry.distance() <= plies_left && self.subtables_fit_limit(material);
        (is_plain_draw || is_in_time).then_some(entry.value())
    }

    /// The entry of any position within the tables, with compulsory captures and huffs played out.
    pub fn entry(&self, situation: impl Into<Situation>) -> Option<Entry> {
        let situation = situation.into();
        let (men, material) = (situation.men, Material::of(situation.men));
        if material.mover == 0 || material.opponent == 0 {
            return Some(Entry::new(Value::from_sign(material.balance()), 0));
        }
        if material.men() > self.most_men {
            return None;
        }
        if self.family.is_walled(situation) {
            return Some(Entry::new(Value::Draw, 0));
        }
        if !situation.huffable.is_empty() {
            let unmarked = Situation { huffable: Points::NONE, ..situation };
            let plain = if can_move(situation) { Some(self.unhuffable(unmarked)?) } else { None };
            return Some(self.best_of(material, plain.into_iter().chain([Entry::new(self.best_huff(situation)?, 1)])));
        }
        if self.family.indexing.stores(men) {
            return self.unhuffable(situation);
        }
        let mut best = Value::Loss;
        for &capture in &self.family.moves(situation) {
            best = best.max(-self.entry(self.family.after(situation, capture))?.value());
            if best == Value::Win {
                break;
            }
        }
        Some(Entry::new(best, u32::from(best != self.family.endless(material))))
    }

    #[inline(always)]
    pub(super) fn best_huff(&self, situation: Situation) -> Option<Value> {
        self.family.best_huff(situation, |left| self.unhuffable(left).map(Entry::value))
    }

    /// For men that have a slot.
    #[inline(always)]
    fn unhuffable(&self, situation: Situation) -> Option<Entry> {
        // A side steps away from the point that it is barred from, so only a FEN can have a man there.
        let is_odd = situation.other_bar.ends().is_some_and(|(_, to)| situation.men.all().contains(to));
        if is_odd { self.derive(situation) } else { self.stored(situation) }
    }

    /// The entry that follows from those of the successors.
    pub(super) fn derive(&self, situation: Situation) -> Option<Entry> {
        Some(
            self.best_of(
                Material::of(situation.men),
                self.move_entries(situation)?.into_iter().map(|(_, entry)| entry),
            ),
        )
    }

    /// What each move gives the mover, with the plies to conversion counted from before it.
    pub(super) fn move_entries(&self, situation: Situation) -> Option<Vec<(Move, Entry)>> {
        let entry = |played: Move| {
            let next = self.entry(self.family.after(situation, played))?;
            Some((played, Entry::new(-next.value(), if played.is_quiet() { next.distance() + 1 } else { 1 })))
        };
        self.family.moves(situation).into_iter().map(entry).collect()
    }

    /// The entry of a position whose moves have these [`move_entries`](Self::move_entries).
    pub(super) fn best_of(&self, material: Material, moves: impl Iterator<Item = Entry> + Clone) -> Entry {
        let value = moves.clone().map(Entry::value).max().unwrap_or(self.family.blocked(material));
        let distance = match value.cmp(&self.family.endless(material)) {
            Ordering::Greater => moves.filter(|entry| entry.value() == value).map(Entry::distance).min(),
            Ordering::Equal => None,
            Ordering::Less => moves.map(Entry::distance).max(),
        };
        Entry::new(value, distance.unwrap_or(0))
    }

    pub(super) fn stored(&self, situation: Situation) -> Option<Entry> {
        let material = Material::of(situation.men);
        let table = self.tables.get(material.key())?.as_ref().filter(|table| !table.is_damaged.load(Relaxed))?;
        let mark_damaged = |cause| {
            table.is_damaged.store(true, Relaxed);
            self.note_fault(material, cause);
        };
        read_entry(&table.file, situation).map_err(mark_damaged).ok()
    }

    /// Whether the quiet limit leaves time for every forced result after a capture from this table.
    pub(super) fn subtables_fit_limit(&self, material: Material) -> bool {
        self.longest_after_capture[material.key()] <= self.rules.quiet_limit
    }

    #[cfg(feature = "cli")]
    pub fn stalls_are_draws(&self) -> bool {
        self.family.stalls_are_draws()
    }

    #[cfg(feature = "cli")]
    pub fn longest_after_capture(&self, men: crate::game::Men) -> u32 {
        self.longest_after_capture[Material::of(men).key()]
    }

    pub(super) fn file(&self, material: Material) -> Option<&TableFile> {
        self.tables[material.key()].as_ref().map(|table| &*table.file)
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

for_each_cpu!(
    fn read_entry(file: &TableFile, situation: Situation) -> Result<Entry, FileError> {
        file.entry(situation)
    }
);
