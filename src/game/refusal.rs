//! The rules that a move can break, in words for a player.

use super::{Point, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("a move names its start and each landing point, like c2c3 or a1c3e5")]
    Unreadable,
    #[error("it fits more than one chain, so name every landing point")]
    Ambiguous,
    #[error("it is not a move of this position")]
    Foreign,
    #[error("the game is over")]
    GameOver,
    #[error("{0} is not on the board")]
    OffBoard(Point),
    #[error("no man on {0} can be huffed")]
    NotHuffable(Point),
    #[error("a move must follow the huff")]
    MoveAfterHuff,
    #[error("{side} is to move and has no man on {point}")]
    NoMan { side: Side, point: Point },
    #[error("{0} is occupied")]
    Occupied(Point),
    #[error("a capture is compulsory")]
    MustCapture,
    #[error("the chain must go on while the man can jump")]
    MustGoOn,
    #[error("the capture that takes the most men is compulsory")]
    MustTakeMost,
    #[error("a man may not step backward")]
    BackwardStep,
    #[error("a man on the far rank may only jump")]
    FarRank,
    #[error("a man may not jump backward")]
    BackwardJump,
    #[error("the man may not step back to {0} yet")]
    Barred(Point),
    #[error("{from} to {to} is neither a step along a line nor a jump over an enemy man")]
    NoWay { from: Point, to: Point },
    #[error("a chain goes on only by jumping, and {from} to {to} is no jump over an enemy man")]
    ChainWithoutJump { from: Point, to: Point },
    #[error("the step to {0} is a whole move, and only a jump can be followed by another")]
    StepInChain(Point),
    #[error("a step goes to a neighbouring point, and a capture names only its start and its victim")]
    NotAStep,
    #[error("a capture must go round a loop with no man in the way")]
    NoSlide,
}
