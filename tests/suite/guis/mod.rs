mod at_the_table;
mod sau;
mod terminal;
mod xboard;
