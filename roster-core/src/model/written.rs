//! The parser of dates, for files, vendors' replies and the command line alike.

use std::fmt;

use chrono::{FixedOffset, Month, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike, Weekday};

use super::Time;

/// A date as somebody wrote it, which can be read in at least one order, and the time that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrittenDate {
    /// The day that each [`DateOrder`] would make of it.
    days: [Option<NaiveDate>; 3],
    clock: Option<NaiveTime>,
    offset: Option<FixedOffset>,
    is_whole: bool,
}

/// The order of a date's three numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    /// Day, month, year.
    Dmy,
    /// Month, day, year.
    Mdy,
    /// Year, month, day.
    Ymd,
}

impl WrittenDate {
    /// Only a `given` order puts a year of two digits first.
    pub fn parse(text: &str, given: Option<DateOrder>) -> Option<Self> {
        Self::iso(text).or_else(|| Self::in_any_form(text, given))
    }

    /// The time in UTC, if the text has one of the forms that machines write. A bare day gives its first second.
    #[inline(always)]
    pub fn usual(text: &str) -> Option<NaiveDateTime> {
        let written = Self::iso(text).filter(|written| written.is_whole)?;
        Some(written.days[0]?.and_time(written.clock.unwrap_or(NaiveTime::MIN)))
    }

    /// The day, if the date can be read in this order.
    pub fn day(&self, order: DateOrder) -> Option<NaiveDate> {
        self.days[order as usize]
    }

    /// The day, if its form leaves no doubt: the year comes first, or the month has its name.
    pub fn certain_day(&self) -> Option<NaiveDate> {
        self.days[0].filter(|&day| self.days == [Some(day); 3])
    }

    /// The time on `day`, if there is a clock. One without an offset is in UTC, whatever the machine's zone.
    pub fn time(&self, day: NaiveDate) -> Option<Time> {
        let ahead = self.offset.map_or(0, |offset| offset.local_minus_utc());
        let time = day.and_time(self.clock?).and_utc();
        Some(if ahead == 0 { time } else { time - TimeDelta::seconds(ahead.into()) })
    }

    /// Whether the time says how far it is from UTC.
    pub fn has_offset(&self) -> bool {
        self.offset.is_some()
    }

    /// False if a clock or a zone could not be read, and was left out.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// A short cut for the forms that machines write, of which a bill has millions.
    #[inline(always)]
    fn iso(text: &str) -> Option<Self> {
        let two = |tens: u8, ones: u8| {
            (tens.is_ascii_digit() && ones.is_ascii_digit())
                .then(|| u32::from(tens - b'0') * 10 + u32::from(ones - b'0'))
        };
        let &[c1, c2, y1, y2, b'-', m1, m2, b'-', d1, d2, ref rest @ ..] = text.as_bytes() else {
            return None;
        };
        let year = two(c1, c2).filter(|&century| century >= 19)? * 100 + two(y1, y2)?;
        let day = NaiveDate::from_ymd_opt(year.cast_signed(), two(m1, m2)?, two(d1, d2)?)?;
        let bare = Self::on([Some(day); 3]);
        let &[b'T' | b' ', h1, h2, b':', m1, m2, ref rest @ ..] = rest else {
            // XML gives a day a zone, which is no clock.
            let has_zone = matches!(rest, b"Z" | [b'+' | b'-', _, _, b':', _, _]);
            return (rest.is_empty() || has_zone).then_some(Self { is_whole: !has_zone, ..bare });
        };
        let (second, zone) = match *rest {
            [b':', s1, s2, ref zone @ ..] => (two(s1, s2)?, zone.strip_prefix(b".000").unwrap_or(zone)),
            _ => (0, rest),
        };
        let offset = match zone {
            b"" => None,
            b"Z" | b" UTC" | b"+00:00" => FixedOffset::east_opt(0),
            _ => return None,
        };
        Some(Self {
            clock: Some(NaiveTime::from_hms_opt(two(h1, h2)?, two(m1, m2)?, second)?),
            offset,
            ..bare
        })
    }

    fn in_any_form(text: &str, given: Option<DateOrder>) -> Option<Self> {
        const LONGEST: usize = 100;
        if text.len() > LONGEST {
            return None;
        }
        let plain = |c: char| if c.is_whitespace() { ' ' } else { c.to_ascii_lowercase() };
        let text = with_colons(text.chars().map(plain).collect());
        let on = |date: &str| days(date, given).filter(|days| days.iter().any(Option::is_some)).map(Self::on);
        let Some(colon) = text.find(':') else {
            return on(&text).or_else(|| {
                let (date, _) = text.split_once(' ').filter(|(_, rest)| is_like_a_clock(rest))?;
                Some(Self { is_whole: false, ..on(date)? })
            });
        };
        let date = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
        let time = &text[date.len()..];
        let (date, half) = half_of_day_before(date);
        let day = on(date)?;
        Some(match clock(time, half) {
            Some((time, "")) => Self { clock: Some(time), ..day },
            Some((time, zone)) => {
                let offset = offset(zone);
                Self { clock: Some(time), offset, is_whole: offset.is_some(), ..day }
            }
            None => Self { is_whole: false, ..day },
        })
    }

    #[inline]
    fn on(days: [Option<NaiveDate>; 3]) -> Self {
        Self { days, clock: None, offset: None, is_whole: true }
    }
}

impl fmt::Display for DateOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Dmy => "day, month, year",
            Self::Mdy => "month, day, year",
            Self::Ymd => "year, month, day",
        })
    }
}

/// Parts the clock of ISO 8601's compact form, `20210314T093000Z`.
fn with_colons(mut text: String) -> String {
    if text
        .as_bytes()
        .get(8..15)
        .is_some_and(|clock| clock[0] == b't' && clock[1..].iter().all(u8::is_ascii_digit))
    {
        text.insert(13, ':');
        text.insert(11, ':');
    }
    text
}

/// What each order would make of the date.
fn days(date: &str, given: Option<DateOrder>) -> Option<[Option<NaiveDate>; 3]> {
    let certain = |year, month, day| Some([ymd(year, month, day); 3]);
    let is_name = |part: &str| part.starts_with(|c: char| c.is_ascii_alphabetic());
    match parts(date)?[..] {
        [all] if all.len() == 8 => certain(&all[..4], &all[4..6], &all[6..]),
        [month, day, year] if is_name(month) => certain(year, month, day),
        [year, month, day] if year.len() == 4 || date.contains('年') => certain(year, month, day),
        [year, month, day] if is_name(month) && day.len() < 4 && given == Some(DateOrder::Ymd) => {
            certain(year, month, day)
        }
        [day, month, year] if is_name(month) => certain(year, month, day),
        // Most two-digit dates also fit year first, so one typing error would be enough to choose that order.
        [a, b, c] => {
            Some([ymd(c, b, a), ymd(c, a, b), ymd(a, b, c).filter(|_| given == Some(DateOrder::Ymd))])
        }
        _ => None,
    }
}

/// The runs of digits and of letters, without weekdays and the small words between.
fn parts(date: &str) -> Option<Vec<&str>> {
    let mut parts = Vec::new();
    for piece in date.split([' ', '/', '-', '.', ',', '年', '月', '日', '号']) {
        let mut rest = piece;
        while let Some(first) = rest.chars().next() {
            if !first.is_ascii_alphanumeric() {
                return None;
            }
            let is_other =
                |c: char| !c.is_ascii_alphanumeric() || c.is_ascii_digit() != first.is_ascii_digit();
            let (part, after) = rest.split_at(rest.find(is_other).unwrap_or(rest.len()));
            if !["t", "at", "of", "st", "nd", "rd", "th"].contains(&part) && part.parse::<Weekday>().is_err()
            {
                parts.push(part);
            }
            rest = after;
        }
    }
    Some(parts)
}

fn ymd(year: &str, month: &str, day: &str) -> Option<NaiveDate> {
    let year = match (year.len(), year.parse().ok()?) {
        // The POSIX rule, which does not move with the clock.
        (2, year @ 0..=68) => 2000 + year,
        (2, year) => 1900 + year,
        // Earlier years are typing errors or a system's way of saying "none".
        (4, year @ 1900..) => year,
        _ => return None,
    };
    let by_name = || if month == "sept" { "sep" } else { month }.parse::<Month>().ok();
    let month = month.parse().ok().or_else(|| Some(by_name()?.number_from_month()))?;
    NaiveDate::from_ymd_opt(year, month, day.parse().ok().filter(|_| day.len() <= 2)?)
}

#[derive(Clone, Copy)]
enum Half {
    Morning,
    Afternoon,
}

/// Chinese puts the half of the day before the time.
fn half_of_day_before(date: &str) -> (&str, Option<Half>) {
    let halves = [("上午", Half::Morning), ("下午", Half::Afternoon)];
    let found = halves.into_iter().find_map(|(word, half)| Some((date.trim_end().strip_suffix(word)?, half)));
    found.map_or((date, None), |(date, half)| (date, Some(half)))
}

/// Whether the text is like `9am` or `12.00.00`, and so neither a remark nor a second date.
fn is_like_a_clock(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains(['/', '-'])
}

/// Reads `9:30`, `09:30:15.250` or `9:30 pm`, and gives the zone that follows.
fn clock(text: &str, half: Option<Half>) -> Option<(NaiveTime, &str)> {
    let (time, rest) = NaiveTime::parse_and_remainder(text, "%H:%M:%S%.f")
        .or_else(|_| NaiveTime::parse_and_remainder(text, "%H:%M"))
        .ok()?;
    let rest = rest.trim();
    let halves = [("am", Half::Morning), ("pm", Half::Afternoon)];
    let after = halves.into_iter().find_map(|(word, half)| Some((rest.strip_prefix(word)?, Some(half))));
    let (zone, half) = after.unwrap_or((rest, half));
    let time = match (half, time.hour()) {
        (Some(Half::Morning), 12) => time.with_hour(0)?,
        (Some(Half::Afternoon), hour @ ..12) => time.with_hour(hour + 12)?,
        _ => time,
    };
    Some((time, zone.trim()))
}

/// Names such as CST stand for several zones, and are not read.
fn offset(zone: &str) -> Option<FixedOffset> {
    let zone = ["z", "utc", "gmt"].into_iter().find_map(|name| zone.strip_prefix(name)).unwrap_or(zone);
    if zone.is_empty() {
        return FixedOffset::east_opt(0);
    }
    let (sign, digits) = zone.split_at_checked(1)?;
    let (hours, minutes) = digits.split_once(':').or(digits.split_at_checked(2)).unwrap_or((digits, ""));
    let minutes = if minutes.is_empty() { 0 } else { minutes.parse::<u8>().ok().filter(|&m| m < 60)? };
    let seconds = i32::from(hours.parse::<u8>().ok()?) * 3600 + i32::from(minutes) * 60;
    match sign {
        "+" => FixedOffset::east_opt(seconds),
        "-" => FixedOffset::west_opt(seconds),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::WrittenDate;

    #[test]
    fn the_short_cut_reads_what_the_long_way_does() {
        let mut taken = 0;
        for day in ["2026-03-14", "2024-02-29", "2026-02-29", "1899-12-31", "9999-12-31"] {
            for clock in ["", "T09:30", " 23:59:59", "T00:00:00.000", "T24:00:00", " 09:30:15.0001"] {
                for zone in ["", "Z", " UTC", "+00:00", "+08:00"].iter().take(1 + clock.len()) {
                    let text = format!("{day}{clock}{zone}");
                    let Some(quick) = WrittenDate::iso(&text) else { continue };
                    assert_eq!(Some(quick), WrittenDate::in_any_form(&text, None), "{text}");
                    taken += 1;
                }
            }
        }
        assert_eq!(taken, 39);
    }
}
