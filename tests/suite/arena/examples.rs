use super::scratch::Scratch;

#[test]
fn every_example_plays() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tournaments")).unwrap();
    let files: Vec<_> = folder.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect();
    assert!(files.len() >= 5);
    for file in files {
        // A small share of it, with a margin that a loaded machine cannot use up.
        let file = shlex::try_quote(file.to_str().unwrap()).unwrap();
        let report =
            Scratch::new().arena(&format!("run {file} --rounds 1 --shard 1/1000 --margin 60000 --json")).json();
        assert_eq!((&report["games"], &report["forfeits"]), (&2.into(), &serde_json::json!({})), "{file}");
    }
}
