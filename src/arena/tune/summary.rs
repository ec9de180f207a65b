//! The values that a run has reached: as TOML for a tournament file, as JSON, and as a page with their plots.

use std::fmt;

use indexmap::IndexMap;
use maud::html;
use serde::Serialize;

use super::parameter::Parameter;
use super::state::TuneState;
use crate::arena::report::{Plot, page, table};
use crate::arena::settings::Tournament;
use crate::arena::wording::counted;
use crate::game::Variant;
use crate::record::Version;
use crate::system::Escaped;

/// What `arena tune --json` prints.
#[derive(Serialize)]
pub(crate) struct Summary {
    version: Version<1>,
    game: Variant,
    engine: String,
    iterations: u32,
    finished_iterations: u32,
    decisive_games: u64,
    forfeits: u64,
    parameters: Vec<Tuned>,
    /// The engine's other options, and then the tuned ones as whole numbers.
    options: IndexMap<String, toml::Value>,
}

#[derive(Serialize)]
struct Tuned {
    #[serde(flatten)]
    parameter: Parameter,
    value: f64,
    #[serde(skip)]
    history: Vec<(u32, f64)>,
}

impl Summary {
    pub(super) fn new(tournament: &Tournament, state: &TuneState) -> Self {
        let (entrant, spsa) = (&tournament.entrants[0], &state.spsa);
        let tuned = |(index, (parameter, &value)): (usize, (&Parameter, &f64))| {
            let earlier = state.history.iter().map(|(done, values)| (*done, values[index]));
            Tuned { parameter: parameter.clone(), value, history: earlier.chain([(state.done, value)]).collect() }
        };
        let parameters: Vec<Tuned> = spsa.parameters.iter().zip(&spsa.values).enumerate().map(tuned).collect();
        let is_tuned = |name: &str| spsa.parameters.iter().any(|parameter| parameter.name.eq_ignore_ascii_case(name));
        let fixed = entrant.options.iter().filter(|(name, _)| !is_tuned(name));
        let fixed = fixed.map(|(name, value)| (name.clone(), typed(value)));
        let rounded =
            |Tuned { parameter, value, .. }: &Tuned| (parameter.name.clone(), parameter.whole(*value, 0.5).into());
        Self {
            version: Version,
            game: tournament.rules.variant(),
            engine: entrant.name.clone(),
            iterations: spsa.settings.iterations,
            finished_iterations: state.done,
            decisive_games: state.decisive,
            forfeits: state.forfeits,
            options: fixed.chain(parameters.iter().map(rounded)).collect(),
            parameters,
        }
    }

    fn title(&self) -> String {
        let (engine, iterations) = (Escaped(&self.engine), counted(self.iterations.into(), "iteration"));
        format!("Tuning {engine} at {}: {} of {iterations}", self.game, self.finished_iterations)
    }

    fn games(&self) -> String {
        let games = counted(2 * u64::from(self.finished_iterations), "game");
        format!("{games}: {} decisive, {} by forfeit", self.decisive_games, self.forfeits)
    }

    pub(super) fn to_html(&self) -> String {
        let header = ["", "Option", "Value", "Start", "Min", "Max", "c_end", "r_end"].map(str::to_owned).to_vec();
        let rows = self.parameters.iter().zip(1..).map(|(tuned, number)| tuned.row(number));
        let body = html! {
            p { (self.games()) }
            (table(&[header].into_iter().chain(rows).collect()))
            @for tuned in &self.parameters {
                @let plot = tuned.plot();
                h2 { (plot.title) }
                (plot.to_svg())
            }
            h2 { "For a tournament file" }
            pre.wide { (self) }
        };
        page(&self.title(), &body)
    }
}

impl Tuned {
    fn row(&self, number: usize) -> Vec<String> {
        let Parameter { name, start, min, max, c_end, r_end } = &self.parameter;
        let (name, value) = (Escaped(name), format!("{:.2}", self.value));
        let cells: [&dyn ToString; 8] = [&number, &name, &value, start, min, max, c_end, r_end];
        cells.map(ToString::to_string).to_vec()
    }

    fn plot(&self) -> Plot {
        let start = self.parameter.start;
        // A value that has moved by less than its perturbation should look as if it had hardly moved.
        let around = [-1.0, 1.0].map(|sign| self.parameter.clamp(start + sign * self.parameter.c_end.max(1.0)));
        Plot {
            title: Escaped(&self.parameter.name).to_string(),
            across: "iterations",
            points: self.history.iter().map(|&(done, value)| (done.into(), value, None)).collect(),
            is_line: true,
            levels: vec![("start", start)],
            spans: self.history.iter().fold(around, |[low, high], &(_, value)| [low.min(value), high.max(value)]),
        }
    }
}

/// A number or a boolean if that is written just as `text` is.
fn typed(text: &str) -> toml::Value {
    let number = text.parse().ok().filter(|number: &i64| number.to_string() == text).map(toml::Value::Integer);
    number.or(text.parse().ok().map(toml::Value::Boolean)).unwrap_or_else(|| text.into())
}

/// All of it is TOML that can follow an `[[engine]]`.
impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# {}\n# {}\n[engine.options]", self.title(), self.games())?;
        for (name, value) in &self.options {
            let line = toml::Table::from_iter([(name.clone(), value.clone())]).to_string();
            match self.parameters.iter().find(|tuned| tuned.parameter.name == *name) {
                Some(tuned) => {
                    writeln!(f, "{:<31} # {:.2}, from {}", line.trim_end(), tuned.value, tuned.parameter.start)?
                }
                None => f.write_str(&line)?,
            }
        }
        Ok(())
    }
}
