//! Enums whose values are read and shown as words.

use strum::{IntoStaticStr, VariantArray};

/// A value that is one of a few words. An enum gets this by deriving `IntoStaticStr` and `VariantArray`.
pub(crate) trait Word: Copy + VariantArray + Into<&'static str> {
    fn word(self) -> &'static str {
        self.into()
    }

    /// Reads a word in any case.
    fn from_word(text: &str) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|value| value.word().eq_ignore_ascii_case(text))
    }

    fn words() -> Vec<&'static str> {
        Self::VARIANTS.iter().map(|value| value.word()).collect()
    }
}

impl<T: Copy + VariantArray + Into<&'static str>> Word for T {}

/// A `bool` as a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Flag {
    True,
    False,
}

impl From<Flag> for bool {
    fn from(flag: Flag) -> Self {
        flag == Flag::True
    }
}
