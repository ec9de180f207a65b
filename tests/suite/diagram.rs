//! `qirkat diagram`.

use std::process::Command;

use crate::support::engine::QIRKAT;

fn diagram(arguments: &str) -> Result<String, String> {
    let output = Command::new(QIRKAT).arg("diagram").args(shlex::split(arguments).unwrap()).output().unwrap();
    let [said, complained] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok(said) } else { Err(complained) }
}

/// What the picture has that the other lacks.
fn added(arguments: &str, other: &str) -> Vec<String> {
    let (with, without) = (diagram(arguments).unwrap(), diagram(other).unwrap());
    with.lines().skip(1).filter(|line| !without.contains(line)).map(str::to_owned).collect()
}

#[test]
fn a_flip_turns_the_board_round() {
    let man = |flags: &str| diagram(&format!("5/5/5/5/1w3 {flags}")).unwrap();
    assert!(man("w").contains(r#"<circle cx="100" cy="400""#));
    assert!(man("w --flip").contains(r#"<circle cx="300" cy="0""#));
}

#[test]
fn each_mark_is_drawn_on_its_man_or_across_its_step() {
    let plain = "--game alquerque-bell --rule Huffing=true 'b4/5/2w2/5/5 b 0 1'";
    let marked = |marks: &str| added(&format!("{plain} {marks}"), plain);
    assert!(matches!(&marked("xc3")[..], [cross] if cross.contains("M186 190l28 20m0 -20l-28 20")));
    assert!(matches!(&marked("c3d3")[..], [bar] if bar.contains("M244 182l") && bar.contains(" 36\"")));
}

#[test]
fn an_arrow_passes_its_points_and_a_capture_takes_its_loop() {
    assert!(matches!(&added("--arrow A1-c3-c5", "")[..], [arrow] if arrow.contains("M0 400L200 200L200 0M")));
    let ending = "--game surakarta '6/6/6/6/3b2/1w4 w'";
    let arrows = added(&format!("{ending} --arrow b1d2 --arrow b1a2"), ending);
    assert!(arrows[0].contains("M100 500A100 100 0 1 1 0 400L") && arrows[1].contains("M100 500L0 400M"), "{arrows:?}");
    for wrong in ["a1", "a1f6", "<b>"] {
        assert!(diagram(&format!("--arrow '{wrong}'")).unwrap_err().contains("is not two or more points"));
    }
}

#[test]
fn the_style_for_print_has_no_colour() {
    let picture = diagram("--game surakarta --print --moves a2a3 --arrow b5b4").unwrap();
    let is_grey =
        |colour: &str| colour.bytes().take_while(u8::is_ascii_hexdigit).all(|digit| digit == colour.as_bytes()[0]);
    assert!(picture.matches('#').count() > 50 && picture.split('#').skip(1).all(is_grey));
}

#[test]
fn the_manuals_pictures_are_those_of_their_commands() {
    let manual = include_str!("../../docs/solution.md");
    let commands: Vec<&str> = manual.lines().filter_map(|line| line.strip_prefix("qirkat diagram ")).collect();
    assert!(!commands.is_empty());
    for (arguments, file) in commands.into_iter().map(|command| command.split_once(" > ").unwrap()) {
        let stored = std::fs::read_to_string(format!("{}/docs/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert!(diagram(arguments).unwrap().lines().eq(stored.lines()), "{file}");
    }
}
