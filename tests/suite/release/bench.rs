//! The node count of `bench`, which tells whether a change altered the search.

use super::stored::Stored;

/// Update this only with a change that is meant to alter the search. A refactoring or a speed-up must keep it.
/// `.ci/bench` pins the count at the default depth, which takes longer.
const NODES_AT_DEPTH_7: u64 = 160_582;

#[test]
fn the_search_is_unchanged() {
    let output = Stored::copy().run("bench --depth 7");
    let (nodes, _) = output.lines().last().unwrap().split_once(" nodes ").unwrap();
    assert_eq!(nodes.parse(), Ok(NODES_AT_DEPTH_7), "{output}");
}
