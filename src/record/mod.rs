//! Finished games: JSON lines and PGN.
