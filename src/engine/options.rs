//! The engine's own options, as opposed to those of the rules.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::EngineState;
use super::books::BookFile;
use super::eval_file::EvalFile;
use crate::option::{Declaration, EMPTY_TEXT, OptionError, OptionKind, check_option, read_flag, read_number};
use crate::search::{FULL_CONTEMPT, FULL_SKILL};
use crate::tables::TableFolder;

const THREADS: RangeInclusive<u32> = 1..=256;
const HASH_MEGABYTES: RangeInclusive<u32> = 1..=1 << 20;

/// A whole number in `$range` that is kept as it is in a field of the search's settings.
macro_rules! spin {
    ($name:literal, $range:expr, $($field:ident).+) => {
        Declaration {
            name: $name,
            kind: || OptionKind::Spin($range),
            get: |engine| engine.settings.$($field).+.to_string(),
            set: |engine, text| read_number(text, $range).map(|number| engine.settings.$($field).+ = number as _),
        }
    };
}

const OVERHEAD_MILLIS: RangeInclusive<u32> = 0..=5000;

/// GUIs send `<empty>` for no text, and people put quotes round paths.
fn path_or_none(text: &str) -> Option<&str> {
    let path = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
    (!path.is_empty() && path != EMPTY_TEXT).then_some(path)
}

pub(crate) static ENGINE_OPTIONS: &[Declaration<EngineState>] = &[
    Declaration {
        name: "Hash",
        kind: || OptionKind::Spin(HASH_MEGABYTES),
        get: |engine| engine.hash_megabytes.to_string(),
        set: |engine, text| engine.resize_hash(read_number(text, HASH_MEGABYTES)?),
    },
    Declaration {
        name: "Clear Hash",
        kind: || OptionKind::Button,
        get: |_| String::new(),
        set: |engine, _| {
            engine.new_game();
            Ok(())
        },
    },
    Declaration {
        name: "Threads",
        kind: || OptionKind::Spin(THREADS),
        get: |engine| (engine.settings.helpers.len() + 1).to_string(),
        set: |engine, text| {
            let helpers = engine.settings.helpers.resized(read_number(text, THREADS)? as usize - 1);
            engine.settings.helpers = helpers.map_err(|error| format!("so many threads cannot be started: {error}"))?;
            Ok(())
        },
    },
    spin!("MultiPV", 1..=256, lines),
    check_option!("Ponder", ponders),
    Declaration {
        name: "Move Overhead",
        kind: || OptionKind::Spin(OVERHEAD_MILLIS),
        get: |engine| engine.settings.overhead.as_millis().to_string(),
        set: |engine, text| {
            read_number(text, OVERHEAD_MILLIS)
                .map(|millis| engine.settings.overhead = Duration::from_millis(millis.into()))
        },
    },
    spin!("Skill Level", 0..=FULL_SKILL, skill.level),
    spin!("Seed", 0..=i32::MAX as u32, skill.seed),
    check_option!("UCI_ShowWDL", shows_chances),
    Declaration {
        name: "EvalFile",
        kind: || OptionKind::Text,
        get: |engine| engine.eval_file.path.clone(),
        set: |engine, text| {
            engine.eval_file = EvalFile::at(path_or_none(text))?;
            engine.new_game();
            Ok(())
        },
    },
    Declaration {
        name: "TablePath",
        kind: || OptionKind::Text,
        get: |engine| engine.table_folder.path.clone(),
        set: |engine, text| {
            engine.table_folder = TableFolder::at(path_or_none(text))?;
            engine.new_game();
            Ok(())
        },
    },
    Declaration {
        name: "BuiltInKnowledge",
        kind: || OptionKind::Check,
        get: |engine| engine.settings.has_built_in_knowledge.to_string(),
        set: |engine, text| {
            engine.settings.has_built_in_knowledge = read_flag(text)?;
            engine.new_game();
            Ok(())
        },
    },
    spin!("Contempt", 0..=FULL_CONTEMPT, contempt),
    spin!("Variety", 0..=1000, variety),
    check_option!("UCI_AnalyseMode", settings.is_analysing),
    check_option!("Beginner", settings.skill.is_beginner),
    Declaration {
        name: "BookFile",
        kind: || OptionKind::Text,
        get: |engine| engine.book_file.path.clone(),
        set: |engine, text| BookFile::at(path_or_none(text)).map(|file| engine.book_file = file),
    },
];

impl EngineState {
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        Declaration::find(ENGINE_OPTIONS, name)?.apply(self, value)
    }
}

impl fmt::Debug for EngineState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(ENGINE_OPTIONS.iter().map(|option| (option.name, (option.get)(self)))).finish()
    }
}
