//! The `--encoding` flag of every subcommand that reads people's files.

use encoding_rs::Encoding;

use crate::system::{find_encoding, use_encoding};

#[derive(clap::Args)]
pub(super) struct WithEncoding<Args: clap::Args> {
    #[command(flatten)]
    args: Args,
    /// The encoding of the text that is read, such as latin1 or gbk [default: UTF-8]
    #[arg(long, global = true, value_name = "NAME", value_parser = find_encoding, display_order = 900)]
    encoding: Option<&'static Encoding>,
}

impl<Args: clap::Args> WithEncoding<Args> {
    /// Puts the encoding in force, and gives the subcommand's own arguments.
    pub fn applied(self) -> Args {
        self.encoding.into_iter().for_each(use_encoding);
        self.args
    }
}
