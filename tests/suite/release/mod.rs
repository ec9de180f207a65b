//! The promises of the releases, which `tests/release` holds.

#[path = "../../release/interface/api.rs"]
mod api;
mod bench;
mod interface;
mod json;
mod networks;
mod records;
mod stored;
mod tables;
mod tournaments;

#[test]
fn a_program_for_the_rust_api_runs() {
    api::main().unwrap();
}
