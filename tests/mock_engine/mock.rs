//! An engine that plays by a hash of the position, and misbehaves on request. Its arguments are `KEY=VALUE`:
//!
//! - `seed=N` picks its moves, and `greedy` makes it take what it can
//! - `fault=KIND` strikes at the `go` numbered `at=N`, or from the start for `stillborn`, `mute`, `stubborn` and `fussy`
//! - `cured-by=FILE` keeps the fault away if that file exists
//! - `delay=MS` before each move, and `score=N` for White
//! - `says=TEXT` is printed, with `|` for a line break, before each `bestmove`
//! - `sloppy` signs its name in Latin-1, and puts an unknown word before `readyok` and `bestmove`
//! - `game=G` is the only game it knows, so that it has no options
//! - `tunable` gives it more options, and it takes what it can the more often the nearer they are to [`BEST`]
//! - `seeded` gives it a `Seed` from 5 to 9, which picks its moves
//! - `ponders` makes it expect the move that it would play itself. With `ponders=early` it answers `go ponder` at
//!   once, and with `ponders=crash` it ends
//! - `silent` makes it send no `info`
//! - `holds=FILE` makes the child that the fault `orphan` leaves keep that file locked
//! - `reads=FILE`, `lists=DIR`, `writes=FILE`, `connects=ADDRESS` and `sees=VARIABLE` try that at the start, and say on
//!   stderr whether it worked. There may be several of each
//! - `census=DIR` gets a file named by its process id, with the number of mocks there that are alive

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::{Write, stderr, stdin, stdout};
use std::path::Path;
use std::time::Duration;
use std::{fs, process, thread};

use qirkat::{Game, Position, RuleOptions, Side};

const OPTIONS: &str = "\
option name Game type combo default alquerque var alquerque var alquerque-bell var surakarta
option name Huffing type check default false
option name Level type spin default 1 min 1 max 9";

const TUNABLE_OPTIONS: &str = "\
option name Aim type spin default -5 min -100 max 100
option name Nerve<b> type spin default 2 min 0 max 6
option name Vague type spin
option name Style type string default plain";

/// An option, its best value, and the distance from it at which no capture is ever made.
const BEST: [(&str, i64, f64); 2] = [("Aim", -40, 150.0), ("Nerve<b>", 4, 8.0)];

struct Mock {
    /// The last value of each option that is not a rule.
    numbers: BTreeMap<String, i64>,
    arguments: HashMap<String, String>,
    options: RuleOptions,
    game: Game,
    searches: i64,
    is_pondering: bool,
}

fn main() {
    let split =
        |word: String| word.split_once('=').map_or((word.clone(), String::new()), |(a, b)| (a.into(), b.into()));
    let arguments: HashMap<String, String> = std::env::args().skip(1).map(split).collect();
    let options = arguments.get("game").map_or(RuleOptions::default(), |game| RuleOptions::new(game.parse().unwrap()));
    let numbers = BTreeMap::new();
    let mut mock =
        Mock { numbers, arguments, options, game: Game::new(options.rules()), searches: 0, is_pondering: false };
    if let Some(folder) = mock.arguments.get("census") {
        let is_alive = |entry: &fs::DirEntry| Path::new("/proc").join(entry.file_name()).exists();
        let others = fs::read_dir(folder).unwrap().flatten().filter(is_alive).count();
        fs::write(Path::new(folder).join(process::id().to_string()), (others + 1).to_string()).unwrap();
    }
    std::env::args().skip(1).map(split).for_each(|(deed, target)| attempt(&deed, &target));
    match mock.fault() {
        "stillborn" => die("no such module"),
        "mute" => {
            let _held = mock.arguments.get("holds").map(|name| open(name)).inspect(|file| file.lock().unwrap());
            hang()
        }
        _ => stdin().lines().map_while(Result::ok).for_each(|line| mock.obey(&line)),
    }
}

fn attempt(deed: &str, target: &str) {
    let worked = match deed {
        "reads" => fs::read(target).is_ok(),
        "lists" => fs::read_dir(target).is_ok(),
        "writes" => fs::File::options().append(true).create(true).open(target).is_ok(),
        "connects" => std::net::TcpStream::connect(target).is_ok(),
        "sees" => std::env::var_os(target).is_some(),
        _ => return,
    };
    eprintln!("{deed}={target} {}", if worked { "worked" } else { "failed" });
}

fn die(last_words: &str) -> ! {
    eprintln!("{last_words}");
    process::exit(3)
}

fn hang() -> ! {
    loop {
        thread::park();
    }
}

fn open(name: &str) -> fs::File {
    fs::File::options().write(true).create(true).truncate(false).open(name).unwrap()
}

fn is_locked(name: &str) -> bool {
    open(name).try_lock().is_err()
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

fn repeat(bytes: &[u8]) {
    let block = bytes.repeat(1000);
    while stdout().write_all(&block).is_ok() {}
}

impl Mock {
    fn number(&self, key: &str) -> Option<i64> {
        self.arguments.get(key).map(|value| value.parse().unwrap())
    }

    fn fault(&self) -> &str {
        let is_cured = self.arguments.get("cured-by").is_some_and(|file| Path::new(file).exists());
        self.arguments.get("fault").filter(|_| !is_cured).map_or("", String::as_str)
    }

    fn prefix(&self) -> &str {
        if self.arguments.contains_key("sloppy") { "joho " } else { "" }
    }

    fn obey(&mut self, line: &str) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [dialect @ ("uci" | "ugi")] if self.arguments.contains_key("game") => println!("{dialect}ok"),
            ["uci"] if self.arguments.contains_key("sloppy") => {
                stdout().write_all(b"id author Andr\xe9\nuciok\n").unwrap();
            }
            [dialect @ ("uci" | "ugi")] if self.arguments.contains_key("tunable") => {
                println!("{OPTIONS}\n{TUNABLE_OPTIONS}\n{dialect}ok");
            }
            ["uci"] if self.arguments.contains_key("seeded") => {
                println!("option name Seed type spin default 5 min 5 max 9\nuciok");
            }
            [dialect @ ("uci" | "ugi")] => println!("id name Mock\n{OPTIONS}\n{dialect}ok"),
            ["isready"] => println!("{}readyok", self.prefix()),
            ["setoption", ..] if self.fault() == "stubborn" => println!("info string error: not today"),
            ["setoption", "name", "Aim", ..] if self.fault() == "fussy" => println!("info string error: not that Aim"),
            ["setoption", "name", name, "value", value] => {
                if let (Err(_), Ok(number)) = (self.options.set(name, value), value.parse()) {
                    self.numbers.insert(name.to_owned(), number);
                }
            }
            ["position", ref words @ ..] => self.set_position(words),
            ["go", "ponder", ..] => match self.arguments["ponders"].as_str() {
                "early" => self.search(),
                "crash" => die("lost in thought"),
                _ => self.is_pondering = true,
            },
            ["ponderhit" | "stop"] if self.is_pondering => {
                self.is_pondering = false;
                self.search();
            }
            ["go", ..] if self.is_pondering => die("told to go while pondering"),
            ["go", ..] => self.search(),
            ["quit"] => process::exit(0),
            _ => {}
        }
    }

    fn set_position(&mut self, words: &[&str]) {
        let mut parts = words.split(|&word| word == "moves");
        self.game = match parts.next() {
            Some(["fen", fen @ ..]) if self.fault() != "no-fen" => {
                Game::from_position(Position::from_fen(self.options.rules(), &fen.join(" ")).unwrap())
            }
            _ => Game::new(self.options.rules()),
        };
        for name in parts.flatten() {
            self.game.play_text(name).unwrap();
        }
    }

    /// What each man that a move takes is worth to it.
    fn appetite(&self, fen: &str) -> i64 {
        if !self.arguments.contains_key("tunable") {
            return self.arguments.contains_key("greedy").into();
        }
        let error =
            |(name, best, width)| self.numbers.get(name).map_or(0.0, |value| value.abs_diff(best) as f64 / width);
        let luck = hash((fen, &self.numbers)) as f64 / u64::MAX as f64;
        if luck > BEST.map(error).iter().sum() { 1 } else { -1 }
    }

    fn choose(&self, position: &Position) -> Option<String> {
        let seed = self.numbers.get("Seed").copied().or(self.number("seed"));
        // Text is hashed, so that its games do not change with the library's types.
        let fen = position.to_string();
        let appetite = self.appetite(&fen);
        let best = position.legal_moves().into_iter().max_by_key(|&played| {
            let taken = played.captures().count() as i64;
            (appetite * taken, hash((seed, &fen, position.write_move(played))))
        });
        best.map(|best| position.write_move(best))
    }

    fn search(&mut self) {
        self.searches += 1;
        thread::sleep(Duration::from_millis(self.number("delay").unwrap_or(0) as u64));
        let position = self.game.position();
        let best = self.choose(position).unwrap();
        match if self.searches == self.number("at").unwrap_or(1) { self.fault() } else { "" } {
            "crash" => die("out of ideas"),
            "hang" => hang(),
            "flood" => repeat(b"info string all work and no play makes a dull engine\n"),
            "endless" => repeat(b"aaaaaaaa"),
            "garbage" => stdout().write_all(b"info string \xff\xfe\n").unwrap(),
            "illegal" => println!("bestmove a1a1\x1b[2J"),
            "twice" => println!("bestmove {best}"),
            "noisy" => stderr().write_all(&vec![b'!'; 3 << 20]).unwrap(),
            "hog" => drop(std::hint::black_box(vec![1u8; 1 << 30])),
            "orphan" => {
                // The child keeps our stdout open, so only our own end shows that we are gone.
                let mut child = process::Command::new(std::env::current_exe().unwrap());
                drop(child.args(std::env::args().skip(1)).arg("fault=mute").spawn());
                while self.arguments.get("holds").is_some_and(|file| !is_locked(file)) {
                    thread::sleep(Duration::from_millis(10));
                }
                die("left a child")
            }
            _ => {}
        }
        let score = self.number("score").unwrap_or(0) * if position.turn() == Side::White { 1 } else { -1 };
        if !self.arguments.contains_key("silent") {
            println!("info depth 1 score cp {score} pv {best}");
        }
        self.arguments.get("says").inspect(|text| println!("{}", text.replace('|', "\n")));
        let mut game = self.game.clone();
        game.play_text(&best).unwrap();
        let reply = self.arguments.get("ponders").and_then(|_| self.choose(game.position()));
        println!(
            "{}bestmove {best}{}",
            self.prefix(),
            reply.map(|reply| format!(" ponder {reply}")).unwrap_or_default()
        );
    }
}
