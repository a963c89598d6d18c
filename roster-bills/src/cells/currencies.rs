//! The codes and signs of currencies.

/// Those in which clouds bill. Any code is read where a currency is expected; these are told from other words.
const CODES: &str = "AED ARS AUD BRL CAD CHF CLP CNY COP CZK DKK EUR GBP HKD HUF IDR ILS INR ISK JPY KRW MXN MYR NGN \
                     NOK NZD PLN RMB RON RUB SAR SEK SGD THB TRY TWD UAH USD VND ZAR";
/// Signs and words for a currency, each with the codes that it can stand for.
#[rustfmt::skip]
const SIGNS: [(&str, &str); 22] = [
    ("$", "USD AUD CAD HKD NZD SGD TWD ARS BRL CLP COP MXN"),
    ("US$", "USD"), ("A$", "AUD"), ("C$", "CAD"), ("HK$", "HKD"), ("NT$", "TWD"), ("R$", "BRL"), ("S$", "SGD"),
    ("¥", "JPY CNY RMB"), ("￥", "JPY CNY RMB"), ("元", "CNY RMB TWD HKD"), ("円", "JPY"), ("₩", "KRW"), ("₹", "INR"),
    ("€", "EUR"), ("£", "GBP"), ("₽", "RUB"), ("₺", "TRY"), ("₪", "ILS"), ("zł", "PLN"), ("Kč", "CZK"),
    ("kr", "SEK NOK DKK ISK"),
];

/// Whether the text is like `USD`.
pub(crate) fn is_code(text: &str) -> bool {
    text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// The codes that a sign can stand for, with spaces between them. Any other text stands for itself.
pub(crate) fn codes_of(unit: &str) -> &str {
    SIGNS.iter().find(|(sign, _)| *sign == unit).map_or(unit, |(_, codes)| codes)
}

/// Whether the text can hardly be anything but a currency.
pub(crate) fn is_currency(text: &str) -> bool {
    codes_of(text) != text || CODES.split(' ').any(|code| code.eq_ignore_ascii_case(text))
}

/// Parts a header such as `Cost (USD)`, `cost_eur` or `costInUsd` from the currency that it ends in.
pub(crate) fn split_currency(header: &str) -> Option<(&str, &str)> {
    /// In bytes, of a code or a sign.
    const LONGEST: usize = 3;
    let header = header.trim_end_matches([' ', ')', '）', ']']);
    let (start, unit) =
        header.char_indices().filter(|(at, _)| header.len() - at <= LONGEST).find_map(|(at, first)| {
            let (start, unit) = header.split_at(at);
            let goes_on_a_word =
                |last: char| last.is_alphabetic() && !(last.is_lowercase() && first.is_uppercase());
            (!start.ends_with(goes_on_a_word) && is_currency(unit)).then_some((start, unit))
        })?;
    Some((start.trim_end_matches([' ', '(', '（', '[', '_']), unit))
}
