//! Tests that need the insides of tables.
