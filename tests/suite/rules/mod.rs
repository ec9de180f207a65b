mod perft;
mod properties;
mod reference;
mod slow;
mod walls;
