//! Exact amounts.

use proptest::prelude::*;
use roster_core::costs::{Amount, InvalidAmount};

fn amount(text: &str) -> Amount {
    text.parse().unwrap()
}

#[test]
fn an_amount_is_printed_exactly_unless_it_is_asked_to_round() {
    let forms = [
        ("-0.50", "-0.5", "-0.50"),
        ("99.995", "99.995", "100.00"),
        ("-4E-3", "-0.004", "0.00"),
        ("-.125e1", "-1.25", "-1.25"),
        ("0E99", "0", "0.00"),
    ];
    for (written, exact, rounded) in forms {
        assert_eq!(
            (amount(written).to_string(), format!("{:.2}", amount(written))),
            (exact.into(), rounded.into())
        );
    }
}

#[test]
fn an_amount_that_would_have_to_be_rounded_is_refused() {
    let largest = format!("{}.{}", "9".repeat(20), "9".repeat(38));
    assert_eq!(amount(&largest) + amount("1E-38"), amount("5E19") + amount("5E19"));
    for text in [format!("1{largest}"), format!("{largest}1")] {
        assert_eq!(text.parse::<Amount>(), Err(InvalidAmount::TooManyDigits));
    }
    assert_eq!(Amount::new(i128::MIN, 2), Err(InvalidAmount::TooManyDigits));
    for text in ["", "-", ".", "e1", "1e", "1 ", "1,5", "+-1", "1e99999", "١"] {
        assert_eq!(text.parse::<Amount>(), Err(InvalidAmount::NotANumber), "{text}");
    }
}

proptest! {
    #[test]
    fn amounts_add_and_compare_as_integers_do(a: i64, b: i64, decimals in 0..=38_usize) {
        let of = |digits: i128| Amount::new(digits, decimals).unwrap();
        let (a, b) = (i128::from(a), i128::from(b));
        prop_assert_eq!(of(a) + of(b), of(a + b));
        prop_assert_eq!(of(a).cmp(&of(b)), a.cmp(&b));
        prop_assert_eq!(amount(&of(a).to_string()), of(a));
        prop_assert_eq!(amount(&format!("{a}e-{decimals}")), of(a));
    }
}
