//! The engine and the rules together, which a client sees as one list of options.

use crate::engine::{ENGINE_OPTIONS, EngineState};
use crate::game::{RULE_OPTIONS, RuleOptions};
use crate::option::{Declaration, OptionError, OptionKind};
use crate::search::TUNING_OPTIONS;

pub(super) struct Setup {
    pub engine: EngineState,
    pub rule_options: RuleOptions,
    /// Each option's name, kind and default.
    pub advertised: Vec<(&'static str, OptionKind, String)>,
}

fn advertise<T>(options: &[Declaration<T>], defaults: &T) -> Vec<(&'static str, OptionKind, String)> {
    options.iter().map(|option| (option.name, (option.kind)(), (option.get)(defaults))).collect()
}

fn value_of<T>(options: &[Declaration<T>], settings: &T, name: &str) -> Result<String, OptionError> {
    Declaration::find(options, name).map(|option| (option.get)(settings))
}

impl Setup {
    pub fn new(engine: EngineState) -> Self {
        let rule_options = RuleOptions::default();
        let advertised = [
            advertise(RULE_OPTIONS, &rule_options),
            advertise(ENGINE_OPTIONS, &engine),
            advertise(TUNING_OPTIONS, &()),
        ]
        .concat();
        Self { engine, rule_options, advertised }
    }

    /// Returns whether the game or a rule has changed, so that a new game must begin.
    pub fn set(&mut self, name: &str, value: &str) -> Result<bool, OptionError> {
        let before = self.rule_options;
        if let Ok(rule) = Declaration::find(RULE_OPTIONS, name) {
            rule.apply(&mut self.rule_options, value)?;
        } else if let Ok(parameter) = Declaration::find(TUNING_OPTIONS, name) {
            parameter.apply(&mut (), value)?;
        } else {
            self.engine.set_option(name, value)?;
        }
        Ok(self.rule_options != before)
    }

    pub fn get(&self, name: &str) -> Result<String, OptionError> {
        value_of(RULE_OPTIONS, &self.rule_options, name)
            .or_else(|_| value_of(TUNING_OPTIONS, &(), name))
            .or_else(|_| value_of(ENGINE_OPTIONS, &self.engine, name))
    }
}
