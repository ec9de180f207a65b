mod contest;
mod terminal;
mod xboard;
