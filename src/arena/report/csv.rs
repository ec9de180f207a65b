//! The standings for a spreadsheet.

use super::{Report, Results};
use crate::system::Escaped;

/// The name comes first, since a spreadsheet that splits at semicolons honours a quote only there.
const HEADER: &str = "name,rank,status,elo,elo_error,score,points,games,wins,draws,losses,forfeits,detail,version\r\n";
const VERSION: u32 = 1;
/// A spreadsheet takes a cell that begins with one of these for a formula, quoted or not.
const FORMULA_MARKS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

impl Report {
    pub fn to_csv(&self) -> String {
        let cause_of = |name: &str| self.not_started.iter().find(|absent| absent.name == name).map(|of| &*of.cause);
        let mut csv = HEADER.to_owned();
        for (standing, rank) in self.standings.iter().zip(1..) {
            let (rank, status) =
                if standing.withdrawn { (String::new(), "withdrawn") } else { (u32::to_string(&rank), "ranked") };
            let Results { games, wins, draws, losses, score } = standing.results;
            let (elo, error, score) = (decimal(standing.elo, 1), decimal(standing.elo_error, 1), decimal(score, 4));
            let (name, detail) = (text(&standing.name), text(cause_of(&standing.name).unwrap_or_default()));
            let (points, forfeits) = (wins as f64 + draws as f64 / 2.0, standing.forfeits);
            csv += &format!("{name},{rank},{status},{elo},{error},{score},{points},");
            csv += &format!("{games},{wins},{draws},{losses},{forfeits},{detail},{VERSION}\r\n");
        }
        for absent in self.not_started.iter().filter(|absent| self.standings.iter().all(|of| of.name != absent.name)) {
            csv += &format!("{},,not-started,,,,0,0,0,0,0,0,{},{VERSION}\r\n", text(&absent.name), text(&absent.cause));
        }
        // Without the mark, Excel reads a file in the system's old code page.
        if csv.is_ascii() { csv } else { format!("\u{feff}{csv}") }
    }
}

fn decimal(number: Option<f64>, decimals: usize) -> String {
    let scale = 10f64.powi(decimals as i32);
    number.map(|number| ((number * scale).round() / scale + 0.0).to_string()).unwrap_or_default()
}

/// A cell that stays text, also where a semicolon in it is taken to begin another cell.
fn text(cell: &str) -> String {
    let guarded = |piece: &str| {
        let bare = piece.trim_start_matches(|symbol: char| symbol.is_whitespace() || symbol == '"');
        format!("{}{}", if bare.starts_with(FORMULA_MARKS) { "'" } else { "" }, Escaped(piece))
    };
    let cell = Vec::from_iter(cell.split(';').map(guarded)).join(";");
    if cell.is_empty() { cell } else { format!("\"{}\"", cell.replace('"', "\"\"")) }
}
