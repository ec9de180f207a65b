//! Values that a file may give with or without quotes.

use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer};

use crate::option::read_number;

/// A string, number or boolean, as text.
#[derive(Clone, Debug)]
pub(super) struct Scalar(pub String);

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct AsText;
        macro_rules! as_text {
            ($($method:ident: $kind:ty),+) => {
                $(fn $method<E: de::Error>(self, value: $kind) -> Result<Scalar, E> {
                    Ok(Scalar(value.to_string()))
                })+
            };
        }
        impl Visitor<'_> for AsText {
            type Value = Scalar;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string, a number, true or false")
            }

            as_text!(visit_str: &str, visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64);
        }
        deserializer.deserialize_any(AsText)
    }
}

pub(super) fn within<'de, D: Deserializer<'de>, const LEAST: u32, const MOST: u32>(
    from: D,
) -> Result<Option<u32>, D::Error> {
    let number = read_number(&Scalar::deserialize(from)?.0, LEAST..=MOST);
    number.map(Some).map_err(de::Error::custom)
}
