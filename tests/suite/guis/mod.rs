mod terminal;
mod xboard;
