mod bad_input;
mod order;
mod proofs;
mod searching;
mod transcripts;
