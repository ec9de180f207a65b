//! Lists with a position on each line: a FEN, moves from the start, or `FEN moves ...`.

use nom::branch::alt;
use nom::bytes::complete::take_till;
use nom::character::complete::char;
use nom::combinator::recognize;
use nom::multi::{many1, separated_list1};
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::read_position;
use crate::game::{Game, Position, Rules};
use crate::record::cursor::is_space;
use crate::record::{Cursor, RecordError};

/// Where the positions stand in a table.
#[derive(Clone, Copy)]
struct Column {
    separator: char,
    index: usize,
}

pub(crate) struct PositionList {
    rules: Rules,
    /// As the last heading gave it.
    column: Option<Column>,
    /// What ends a position, besides the end of its line or cell.
    delimiters: &'static [char],
}

impl PositionList {
    pub fn new(rules: Rules) -> Self {
        Self { rules, column: None, delimiters: &['#', ';'] }
    }

    /// The next position with its history, and its line. A bad line spoils only itself.
    pub fn read(&mut self, cursor: &mut Cursor) -> Option<Result<(Game, u64), RecordError>> {
        loop {
            if let Err(error) = cursor.check_length() {
                return Some(Err(error));
            } else if !cursor.rest().is_empty() {
                // Spaces may have been skipped, but an empty first cell counts.
                cursor.set_column(0);
            }
            let read = self.position_in(cursor.rest()).map(|text| read_position(text, self.rules));
            cursor.leave(0);
            if let Some(read) = read {
                return Some(read.map(|game| (game, cursor.line_number())).map_err(|cause| cursor.error(cause)));
            } else if !cursor.next_line() {
                return None;
            }
        }
    }

    /// `None` for a heading, a comment or an empty row.
    fn position_in<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        let uncommented = line.split('#').next().unwrap_or_default().trim_matches(is_space);
        let is_comment = uncommented.starts_with(';') && self.column.is_none_or(|column| column.separator != ';');
        if is_comment || uncommented.chars().all(|symbol| is_space(symbol) || ",;".contains(symbol)) {
            return None;
        } else if is_fen_heading(uncommented) && !line.contains(['\t', ',']) {
            self.column = None;
            return None;
        } else if let Some(column) = Column::of_heading(line) {
            self.column = Some(column);
            return None;
        }
        let cell = self.column.map_or(line, |column| column.cell_of(line));
        cell.trim_start().split(self.delimiters).next().map(unquoted)
    }
}

fn is_fen_heading(cell: &str) -> bool {
    unquoted(cell).eq_ignore_ascii_case("fen")
}

impl Column {
    fn of_heading(line: &str) -> Option<Self> {
        ['\t', ',', ';'].into_iter().filter(|&separator| line.contains(separator)).find_map(|separator| {
            let cells = cells(line, separator);
            let index = cells.iter().position(|cell| is_fen_heading(cell))?;
            // `c2c3 ; fen` has a comment, and `fen`, a tab and a FEN is the protocol's spelling.
            let has_digit = |cell: &str| cell.contains(|symbol: char| symbol.is_ascii_digit());
            let is_position =
                has_digit(cells[0]) || cells.get(index + 1).is_some_and(|cell| cell.matches('/').count() > 1);
            (!is_position).then_some(Self { separator, index })
        })
    }

    fn cell_of(self, line: &str) -> &str {
        cells(line, self.separator).get(self.index).copied().unwrap_or_default()
    }
}

/// A cell keeps its separators while it is in quotes.
fn cells(line: &str, separator: char) -> Vec<&str> {
    let quoted = delimited(char('"'), take_till(|symbol| symbol == '"'), char('"'));
    let cell = alt((recognize(many1(quoted)), take_till(|symbol| symbol == separator)));
    let parsed: IResult<&str, Vec<&str>> = separated_list1(char(separator), cell).parse(line);
    parsed.map_or_else(|_| Vec::new(), |(_, cells)| cells)
}

fn unquoted(cell: &str) -> &str {
    cell.trim_matches(|symbol| is_space(symbol) || "\"“”,".contains(symbol))
}

/// The positions of a list, or of the first column of a table that has tabs and no heading.
pub(crate) fn read_fens(text: &str, rules: Rules) -> Result<Vec<Position>, RecordError> {
    let mut cursor = Cursor::new(text.as_bytes());
    let mut list = PositionList { delimiters: &['#', ';', '\t'], ..PositionList::new(rules) };
    std::iter::from_fn(|| list.read(&mut cursor)).map(|read| read.map(|(game, _)| *game.position())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Variant;

    const FEN: &str = "b4/5/5/1w3/5 b 3 12";
    const RULES: Rules = Rules::new(Variant::Alquerque);

    fn fens(text: &str) -> Result<Vec<String>, RecordError> {
        Ok(read_fens(text, RULES)?.iter().map(Position::to_string).collect())
    }

    #[test]
    fn a_heading_is_no_position_and_names_the_column() {
        for text in [
            format!("fen\n{FEN}"),
            format!("\u{feff}\"FEN\"\r\n\r\n\"{FEN}\"\r\n"),
            format!("fen\tvalue\tmoves\n{FEN}\twin\ta5a4"),
            format!("{FEN}\twin # no heading"),
            format!("name,fen,\n\"a, \"\"b\"\"\",{FEN},\n,,\n"),
            format!("# made by hand\nid;Fen\n7;{FEN}\n;"),
            format!("name;fen\n;{FEN}"),
            format!("; notes\nfen\n\t{FEN}\twin"),
            format!("\tfen\n\t{FEN}"),
        ] {
            assert_eq!(fens(&text), Ok(vec![FEN.to_owned()]), "{text}");
        }
    }

    #[test]
    fn only_startpos_stands_for_the_start() {
        assert_eq!(fens("Position StartPos"), Ok(vec![Position::start(RULES).to_string()]));
        for text in ["position", "moves", "position fen", "1.", "id,fen\n7,"] {
            assert!(fens(text).unwrap_err().cause.contains("no FEN and no move"), "{text}");
        }
    }

    #[test]
    fn moves_are_read_as_in_pgn() {
        let plain = read_position("c2c3 c4c2", RULES).unwrap();
        for line in ["1) c2–c3!, c4×c2 ±", "1.c2c3 {forced} 1...c4c2 *"] {
            assert_eq!(read_position(line, RULES).as_ref(), Ok(&plain), "{line}");
        }
        assert_eq!(read_position(&"{".repeat(1 << 20), RULES).unwrap_err(), "a comment is never closed");
        assert!(read_position("c2c3 55% c4c2", RULES).unwrap_err().contains("55%"));
    }
}
