//! An option to tune: what the file asks for, completed and checked by what the engine declares.

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use crate::arena::settings::{Entrant, ParameterConfig, Tuning};
use crate::engine_process::Identity;
use crate::game::RULE_OPTIONS;
use crate::system::Quoted;

const DEFAULT_R_END: f64 = 0.002;
/// By default `c_end` is this many times smaller than the range.
const RANGE_IN_C_END: f64 = 20.0;
/// With less, the two sides would often be sent the same whole number.
const LEAST_DEFAULT_C_END: f64 = 0.5;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Parameter {
    /// As the engine spells it.
    pub name: String,
    pub start: f64,
    pub min: i64,
    pub max: i64,
    /// The perturbation in the last iteration.
    pub c_end: f64,
    /// In the last iteration, a game won moves the value by this share of `c_end`.
    pub r_end: f64,
}

impl Parameter {
    pub fn all_of(tuning: &Tuning, identity: &Identity) -> anyhow::Result<Vec<Self>> {
        let mut all: Vec<Self> = Vec::new();
        for (name, &config) in &tuning.parameters {
            let parameter = Self::new(name, config, &tuning.tournament.entrants[0], identity)
                .with_context(|| format!("cannot tune {}", Quoted(name)))?;
            ensure!(all.iter().all(|other| other.name != parameter.name), "{} is named twice", Quoted(&parameter.name));
            all.push(parameter);
        }
        Ok(all)
    }

    fn new(name: &str, config: ParameterConfig, entrant: &Entrant, identity: &Identity) -> anyhow::Result<Self> {
        ensure!(!is_rule(name), "it is a rule of the game, which must be the same for both sides");
        let option = identity.option(name).with_context(|| no_such_option(identity))?;
        ensure!(option.kind == "spin", "its type is {}, and only a spin option holds a number", Quoted(&option.kind));
        let undeclared = |key: &str| format!("the engine declares no {key}, so give one");
        let min = config.min.or(option.min).with_context(|| undeclared("min"))?;
        let max = config.max.or(option.max).with_context(|| undeclared("max"))?;
        let (least, most) = (option.min.unwrap_or(min), option.max.unwrap_or(max));
        ensure!(min < max, "its min, {min}, is not below its max, {max}");
        ensure!(least <= min && max <= most, "{min} to {max} is outside the engine's range of {least} to {most}");

        let given = entrant.options.iter().rfind(|(given, _)| given.eq_ignore_ascii_case(name));
        let present = given.and_then(|(_, value)| value.parse().ok()).or(option.default).map(|value: i64| value as f64);
        let start = config.start.or(present).context("the engine declares no default, so give a start")?;
        ensure!(
            (min as f64..=max as f64).contains(&start),
            "it would start at {start}: give a start from {min} to {max}"
        );

        let range = max.abs_diff(min) as f64;
        let c_end = config.c_end.unwrap_or((range / RANGE_IN_C_END).max(LEAST_DEFAULT_C_END));
        let r_end = config.r_end.unwrap_or(DEFAULT_R_END);
        for (key, value, most) in [("c_end", c_end, range), ("r_end", r_end, 1.0)] {
            ensure!(value > 0.0 && value <= most, "its {key} is {value}, but must be above 0 and at most {most}");
        }
        Ok(Self { name: option.name.clone(), start, min, max, c_end, r_end })
    }

    pub fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.min as f64, self.max as f64)
    }

    /// The whole number that `value + offset` rounds down to, within the range.
    pub fn whole(&self, value: f64, offset: f64) -> i64 {
        ((value + offset).floor() as i64).clamp(self.min, self.max)
    }
}

fn is_rule(name: &str) -> bool {
    RULE_OPTIONS.iter().any(|rule| rule.name.eq_ignore_ascii_case(name))
}

fn no_such_option(identity: &Identity) -> String {
    let numeric = identity.options.iter().filter(|option| option.kind == "spin" && !is_rule(&option.name));
    match numeric.map(|option| option.name.as_str()).collect::<Vec<_>>().join(", ").as_str() {
        "" => "the engine has no numeric options".to_owned(),
        names => format!("the engine has no such option; its numeric ones are {}", Quoted(names)),
    }
}
