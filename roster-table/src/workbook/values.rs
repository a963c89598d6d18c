//! A workbook's numbers and dates as text.

use calamine::{ExcelDateTime, Style};
use chrono::NaiveTime;

pub(super) fn format_of(style: &Style) -> &str {
    style.number_format.as_ref().map_or("", |format| &format.format_code)
}

/// What a format such as `[$€-407] #,##0.00` or `0.0 "GB"` shows beside a positive number. It may be nothing.
pub(super) fn unit(format: &str) -> String {
    /// Excel's own limit.
    const LONGEST: usize = 255;
    let (mut shown, mut format) = (String::new(), format.chars().take(LONGEST));
    while let Some(c) = format.next().filter(|&c| c != ';') {
        match c {
            '"' => shown.extend(format.by_ref().take_while(|&c| c != '"')),
            '\\' => shown.extend(format.next()),
            // These pad with the next character, or with its width.
            '_' | '*' => _ = format.next(),
            '[' => {
                let inside: String = format.by_ref().take_while(|&c| c != ']').collect();
                shown.extend(inside.strip_prefix('$').and_then(|money| money.split('-').next()));
            }
            c if c == '$' || !c.is_ascii() => shown.push(c),
            _ => {}
        }
    }
    shown.trim_matches(|c: char| c.is_whitespace() || "()+-".contains(c)).to_owned()
}

pub(super) fn number(value: f64, format: &str) -> String {
    /// Beyond this, a whole number has lost its last digits.
    const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    // A spreadsheet keeps 15 digits of what is typed, and makes the rest zeros.
    if value.abs() >= EXACT || value.abs() >= 1e15 && value % 10.0 == 0.0 {
        return format!("{value:E}").replace('E', "E+");
    }
    // A format such as `00000` is how a sheet shows the id 00007.
    let is_padded = value.fract() == 0.0 && format.len() <= 32 && format.bytes().all(|byte| byte == b'0');
    format!("{value:0width$}", width = if is_padded { format.len() } else { 0 })
}

pub(super) fn date(value: &ExcelDateTime) -> String {
    /// The days up to the year 9999.
    const LAST_DAY: f64 = 2_958_465.0;
    let days = value.as_f64();
    if !(0.0..LAST_DAY + 1.0).contains(&days) {
        return number(days, "");
    }
    if value.is_duration() || days < 1.0 {
        let seconds = (days * 86_400.0).round() as u64;
        return format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    match value.as_datetime() {
        Some(moment) if moment.time() == NaiveTime::MIN => moment.date().to_string(),
        Some(moment) => moment.to_string(),
        None => number(days, ""),
    }
}
