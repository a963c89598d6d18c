use roster_bills::DecimalMark;

use crate::{assert_refused, part, quoted, read, read_with};

fn table(separator: char, amounts: &[&str]) -> String {
    let rows: String = amounts.iter().map(|amount| format!("ada{separator}{}\n", quoted(amount))).collect();
    format!("owner{separator}cost\n{rows}")
}

#[test]
fn an_amount_with_one_meaning_is_read_however_it_is_written() {
    let forms = [
        ("1.5E-7", "0.00000015"),
        ("1,5e+2", "150"),
        (" +.5 ", "0.5"),
        ("0,125", "0.125"),
        ("1,234.50", "1234.5"),
        ("1.234,50", "1234.5"),
        ("1.234.567", "1234567"),
        ("1\u{202f}234,5", "1234.5"),
        ("1'234.5", "1234.5"),
        ("12,34,567.8", "1234567.8"),
        ("($1,200.00)", "-1200"),
        ("$ (3.50)", "-3.5"),
        ("-$3.50", "-3.5"),
        ("3,50- €", "-3.5"),
        ("−3", "-3"),
        ("USD 3", "3"),
        ("４１２．８０", "412.8"),
    ];
    for (written, expected) in forms {
        for separator in [',', ';'] {
            assert_eq!(part(read(table(separator, &[written])), 0), expected, "{written}");
        }
    }
}

#[test]
fn what_is_no_amount_is_refused_with_its_line() {
    for written in
        ["twelve", "1.2.3", "1,23,4", "5k", "5%", "--5", "(5", "(-5)", "1 2", "NaN", "#REF!", "3 CR", "1e"]
    {
        assert_refused(
            read(table(',', &["1", written])),
            &format!("line 3: \"{written}\" in \"cost\" is not a number"),
        );
    }
    for written in ["1E-39", "1E20", "1,0E-39"] {
        assert_refused(read(table(',', &[written])), "which is the limit");
    }
}

#[test]
fn a_row_without_an_amount_is_nothing() {
    assert_eq!(part(read(table(',', &["", "NULL", " ", "2"])), 0), "2");
}

#[test]
fn the_other_amounts_tell_decimals_from_thousands() {
    assert_eq!(part(read(table(';', &["1.234", "2,5"])), 0), "1234 2.5");
    assert_eq!(part(read(table(',', &["1.234", "2,5"])), 0), "1234 2.5");
    assert_eq!(part(read(table(';', &["1,234", "2.5"])), 0), "1234 2.5");
    assert_refused(read(table(';', &["2,5", "2.5"])), "line 3: \"2.5\" in \"cost\" has another decimal mark");
}

#[test]
fn with_nothing_to_tell_only_plain_csv_is_taken_to_have_points() {
    assert_eq!(part(read(table(',', &["1.234"])), 0), "1.234");
    assert_refused(read(table(',', &["1,234"])), "give `--decimal point` or `--decimal comma`");
    assert_refused(read(table(';', &["1.234"])), "give `--decimal point` or `--decimal comma`");
    let told = read_with(table(';', &["1.234"]), |settings| settings.decimal_mark = Some(DecimalMark::Comma));
    assert_eq!(part(told, 0), "1234");
}

#[test]
fn a_currency_beside_an_amount_is_never_lost() {
    assert_eq!(part(read(table(',', &["$1", "2 €", "3 CNY", "4"])), 1), "$ EUR CNY ");
    assert_eq!(part(read("owner,cost,currency\nada,$1,usd\nbo,1,ＵＳＤ\ncy,1,USD.\n"), 1), "USD USD USD");
    assert_refused(read("owner,cost,currency\nada,€1,usd\n"), "is not in USD");
    assert_refused(read("owner,cost,currency\nada,1,Kc\u{30c}\n"), "is not a currency");
    assert_refused(read("owner,cost,currency\nada,1,50\n"), "\"50\" in \"currency\" is not a currency");
}

#[test]
fn a_row_of_totals_is_never_added() {
    assert_refused(
        read("item,owner,cost\ndisk,ada,1\nTotal:,,1\n"),
        "line 3: \"Total:\" in \"item\" marks a total",
    );
    assert_refused(read("date,owner,cost\n2026-03-01,ada,1\n,,1\n"), "remove it if it is a total");
    for total in [",Total,,1", "Total (USD),,,1", "7,,Grand total,1", "合计：,,,1"] {
        assert_refused(read(format!("account,item,owner,cost\n7,disk,ada,1\n{total}\n")), "marks a total");
    }
    assert_eq!(part(read("item,owner,cost\nTotal Uptime,ada,1\nSumo,,2\n"), 0), "1 2");
}

#[test]
fn a_sign_of_another_currency_is_never_added() {
    let in_dollars = |amount| {
        read_with(format!("owner,cost\nada,$1\nada,{amount}\n"), |settings| {
            settings.currency = Some("USD".into())
        })
    };
    assert_eq!(part(in_dollars("US$2"), 1), "USD USD");
    for amount in ["¥2", "2 kr", "A$2", "2 EUR"] {
        assert_refused(in_dollars(amount), "is not in USD");
    }
}

#[test]
fn a_last_row_without_an_owner_is_refused_if_it_sums_the_others() {
    let bill =
        |last: &str| format!("date,owner,cost\n2026-03-01,ada,60.004\n2026-03-02,bo,40\n2026-03-31,{last}\n");
    for last in [",100.004", ",100.00", "Gesamtergebnis,100"] {
        assert_refused(read(bill(last)), "line 4");
    }
    for last in [",99", "cy,100.004"] {
        assert_eq!(read(bill(last)).unwrap().len(), 3);
    }
    assert_eq!(part(read("owner,cost\nada,5\n,5\n"), 0), "5 5");

    let mut told = crate::open(bill("Yhteensä,100.004"), &Default::default()).unwrap();
    let error = std::iter::from_fn(|| told.next_knowing(&|label| label == "ada")).find_map(Result::err);
    assert!(error.unwrap().to_string().starts_with("line 4 has no owner and is the sum"));
}
