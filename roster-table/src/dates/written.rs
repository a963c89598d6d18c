//! One date as somebody wrote it.

use calamine::{ExcelDateTime, ExcelDateTimeType};
use chrono::{FixedOffset, Month, NaiveDate, NaiveTime, TimeDelta, Timelike, Weekday};
use roster_core::Time;

use super::format::{Epoch, Order};
use crate::text::half_width;

/// A date that can be read in at least one order.
#[derive(Clone, Copy, Debug)]
pub struct Written {
    /// The day that each of [`Order::ALL`] would make of it.
    days: [Option<NaiveDate>; 3],
    time: NaiveTime,
    offset: Option<FixedOffset>,
    /// False if a clock or a zone could not be read, and was left out.
    pub is_whole: bool,
    /// Whether a time of day was read.
    pub has_clock: bool,
}

impl Written {
    /// Only a `given` order puts a year of two digits first, and only an `epoch` makes a number a date.
    pub fn parse(text: &str, given: Option<Order>, epoch: Option<Epoch>) -> Option<Self> {
        const LONGEST: usize = 100;
        if text.len() > LONGEST {
            return None;
        }
        let text = with_colons(text.chars().map(plain).collect());
        if let Some(written) = epoch.and_then(|epoch| Self::from_day_number(&text, epoch)) {
            return Some(written);
        }
        let on = |date: &str| {
            let days = days(date, given).filter(|days| days.iter().any(Option::is_some))?;
            Some(Self { days, time: NaiveTime::MIN, offset: None, is_whole: true, has_clock: false })
        };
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
            Some((time, "")) => Self { time, has_clock: true, ..day },
            Some((time, zone)) => {
                let offset = offset(zone);
                Self { time, offset, is_whole: offset.is_some(), has_clock: true, ..day }
            }
            None => Self { is_whole: false, ..day },
        })
    }

    /// The day, if the date can be read in this order.
    pub fn day(&self, order: Order) -> Option<NaiveDate> {
        self.days[order as usize]
    }

    /// Whether the time says how far it is from UTC.
    pub fn has_offset(&self) -> bool {
        self.offset.is_some()
    }

    /// A time without an offset is taken as UTC, so that the machine's zone changes nothing.
    pub fn instant(&self, day: NaiveDate) -> Time {
        let ahead = TimeDelta::seconds(self.offset.map_or(0, |offset| offset.local_minus_utc()).into());
        day.and_time(self.time).and_utc() - ahead
    }

    /// Only five digits count (1927 to 2173), so that a bare year is not taken for a day in 1905.
    fn from_day_number(text: &str, epoch: Epoch) -> Option<Self> {
        let number = text.replace(',', ".").parse().ok().filter(|number| (1e4..1e5).contains(number))?;
        let is_1904 = epoch == Epoch::From1904;
        let moment = ExcelDateTime::new(number, ExcelDateTimeType::DateTime, is_1904).as_datetime()?;
        let (days, time) = ([Some(moment.date()); 3], moment.time());
        Some(Self { days, time, offset: None, is_whole: true, has_clock: time != NaiveTime::MIN })
    }
}

/// Lower case, with full-width forms and odd spaces as ASCII.
fn plain(c: char) -> char {
    if c.is_whitespace() { ' ' } else { half_width(c).to_ascii_lowercase() }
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
fn days(date: &str, given: Option<Order>) -> Option<[Option<NaiveDate>; 3]> {
    let certain = |year, month, day| Some([ymd(year, month, day); 3]);
    let is_name = |part: &str| part.starts_with(|c: char| c.is_ascii_alphabetic());
    match parts(date)?[..] {
        [all] if all.len() == 8 => certain(&all[..4], &all[4..6], &all[6..]),
        [month, day, year] if is_name(month) => certain(year, month, day),
        [year, month, day] if year.len() == 4 || date.contains('年') => certain(year, month, day),
        [year, month, day] if is_name(month) && day.len() < 4 && given == Some(Order::Ymd) => {
            certain(year, month, day)
        }
        [day, month, year] if is_name(month) => certain(year, month, day),
        // Most two-digit dates also fit year first, so one typing error would be enough to choose that order.
        [a, b, c] => Some([ymd(c, b, a), ymd(c, a, b), ymd(a, b, c).filter(|_| given == Some(Order::Ymd))]),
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
