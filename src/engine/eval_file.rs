//! The `EvalFile` option: a user's network, which serves only the board that it was trained for.

use std::sync::Arc;

use crate::eval::network::Network;
use crate::game::Variant;
use crate::system::Quoted;

#[derive(Default)]
pub(super) struct EvalFile {
    /// Empty for none.
    pub path: String,
    network: Option<Arc<Network>>,
    checked_for: Option<Variant>,
    warning: Option<String>,
}

impl EvalFile {
    pub fn at(path: Option<&str>) -> Result<Self, String> {
        let Some(path) = path else { return Ok(Self::default()) };
        let network = Network::read(path.as_ref()).map_err(|error| error.to_string())?;
        Ok(Self { path: path.to_owned(), network: Some(Arc::new(network)), ..Self::default() })
    }

    /// The network, if it is for this game's board.
    pub fn open(&mut self, game: Variant) -> Option<Arc<Network>> {
        let size = self.network.as_ref()?.board_size;
        if self.checked_for.replace(game) != Some(game) {
            self.warning = (size != game.size()).then(|| {
                let path = Quoted(&self.path);
                format!("EvalFile {path} is a network for the {size} by {size} board, so {game} is played without it")
            });
        }
        self.network.clone().filter(|_| size == game.size())
    }

    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }
}
