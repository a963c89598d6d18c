//! Exact amounts, and the calendar.

use proptest::prelude::*;
use roster_core::costs::{Amount, Figure, InvalidAmount, Months, Period};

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

proptest! {
    #[test]
    fn a_figure_is_its_amount_and_multiplies_without_rounding(a: i64, b: i32, decimals in 0..=38_usize) {
        let figure = Figure::from(Amount::new(a.into(), decimals).unwrap());
        prop_assert_eq!(figure.to_string(), Amount::new(a.into(), decimals).unwrap().to_string());
        let [tiny, huge] = ["1e-19", "1e19"].map(|text| text.parse::<Figure>().unwrap());
        let product = &(&(&figure * &tiny) * &i64::from(b).into()) * &huge;
        prop_assert_eq!(&product, &(&figure * &i64::from(b).into()));
        prop_assert_eq!(product.to_string().parse::<Figure>().unwrap(), product);
    }

    #[test]
    fn figures_rounded_together_keep_their_rounded_sum(thousandths in prop::collection::vec(-9999..9999_i128, 0..20)) {
        let exact = Vec::from_iter(thousandths.iter().map(|&digits| Figure::from(Amount::new(digits, 3).unwrap())));
        let rounded = Figure::round_together(&exact, 2);
        prop_assert_eq!(rounded.iter().sum::<Figure>(), exact.iter().sum::<Figure>().rounded(2));
        for (exact, rounded) in exact.iter().zip(&rounded) {
            prop_assert!((exact - rounded).abs() < "0.01".parse().unwrap() && rounded.rounded(2) == *rounded);
        }
    }
}

#[test]
fn a_short_text_cannot_ask_for_a_long_figure() {
    assert_eq!("1e30000".parse::<Figure>(), Err(InvalidAmount::TooManyDigits));
}

#[test]
fn months_and_periods_are_read_as_they_are_printed() {
    for text in ["2026", "2026-Q4", "2026-02"] {
        assert_eq!(text.parse::<Period>().unwrap().to_string(), text);
    }
    assert_eq!("2026-q4".parse::<Period>().unwrap().months().to_string(), "2026-10..2026-12");
    assert_eq!("2025-11..2026-02".parse::<Months>().unwrap().iter().count(), 4);
    for text in ["", "26", "2026-Q5", "2026-Q0", "2026-13", "2026-03-01", "99999-01"] {
        assert!(text.parse::<Period>().is_err(), "{text}");
    }
    assert!("2026-03..2026-01".parse::<Months>().is_err());
}
