//! Chooses the move generator for a set of rules.

/// Evaluates `$body` with `$mechanics` bound to the fastest [`Mechanics`] that implements `$rules`.
macro_rules! with_mechanics {
    ($rules:expr, |$mechanics:ident| $body:expr) => {{
        let rules: &$crate::game::Rules = $rules;
        match rules.variant.board() {
            $crate::game::BoardKind::Alquerque => match $crate::game::alquerque::Alquerque::for_rules(rules) {
                Some($mechanics) => $body,
                None => {
                    let $mechanics = $crate::game::alquerque::MarkedAlquerque::new(rules);
                    $body
                }
            },
            $crate::game::BoardKind::Surakarta => {
                let $mechanics = $crate::game::surakarta::Surakarta;
                $body
            }
        }
    }};
}
pub(crate) use with_mechanics;
