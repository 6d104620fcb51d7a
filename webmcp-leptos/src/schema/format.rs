//! The few values of `format` that are checked.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Date,
    DateTime,
    Email,
    Uuid,
    /// Any other format of a derived type, whose own parser judges all but the empty string.
    Parsed,
}

impl Format {
    pub(super) fn named(name: &str) -> Option<Self> {
        match name {
            "date" => Some(Self::Date),
            "date-time" => Some(Self::DateTime),
            "email" => Some(Self::Email),
            "uuid" => Some(Self::Uuid),
            _ => None,
        }
    }

    /// What `sent` should have been.
    pub(super) fn expectation(self, sent: &str) -> &'static str {
        match self {
            Self::Date => "a date as YYYY-MM-DD",
            Self::DateTime if offset_of(sent) == Some("") => {
                "a date and time that ends with its UTC offset, such as 2030-01-31T09:30:00Z or 2030-01-31T09:30:00+01:00"
            }
            Self::DateTime => "a date and time such as 2030-01-31T09:30:00Z",
            Self::Email => "an email address",
            Self::Uuid => "a UUID with hyphens",
            Self::Parsed => "a non-empty string",
        }
    }

    pub(super) fn accepts(self, text: &str) -> bool {
        match self {
            Self::Date => is_date(text),
            Self::DateTime => offset_of(text).is_some_and(is_offset),
            Self::Email => text.split_once('@').is_some_and(|(user, host)| {
                !user.is_empty()
                    && !host.is_empty()
                    && !host.contains('@')
                    && !text.bytes().any(|b| b <= b' ')
            }),
            Self::Uuid => has_shape(
                text,
                "00000000-0000-0000-0000-000000000000",
                u8::is_ascii_hexdigit,
            ),
            Self::Parsed => !text.is_empty(),
        }
    }
}

fn is_date(text: &str) -> bool {
    has_shape(text, "0000-00-00", u8::is_ascii_digit) && is_real_day(text)
}

/// What follows a right date and time of day.
fn offset_of(text: &str) -> Option<&str> {
    let (date, rest) = text.split_at_checked(10)?;
    let (clock, rest) = rest.strip_prefix(['T', 't', ' '])?.split_at_checked(5)?;
    let (seconds, mut rest) = rest.split_at_checked(3)?;
    if let Some(fraction) = rest.strip_prefix('.') {
        let digits = fraction.bytes().take_while(u8::is_ascii_digit).count();
        rest = fraction.get(digits..).filter(|_| digits > 0)?;
    }
    let has_seconds = has_shape(seconds, ":00", u8::is_ascii_digit) && seconds <= ":60";
    (is_date(date) && is_clock(clock) && has_seconds).then_some(rest)
}

fn is_clock(text: &str) -> bool {
    has_shape(text, "00:00", u8::is_ascii_digit) && text < "24" && text.get(3..) < Some("60")
}

fn is_offset(text: &str) -> bool {
    text.eq_ignore_ascii_case("Z") || text.strip_prefix(['+', '-']).is_some_and(is_clock)
}

fn has_shape(text: &str, shape: &str, is_digit: fn(&u8) -> bool) -> bool {
    text.len() == shape.len()
        && text.bytes().zip(shape.bytes()).all(|(byte, slot)| {
            if slot == b'0' {
                is_digit(&byte)
            } else {
                byte == slot
            }
        })
}

fn is_real_day(date: &str) -> bool {
    let digits = date
        .bytes()
        .filter(u8::is_ascii_digit)
        .fold(0, |n, digit| n * 10 + u32::from(digit - b'0'));
    let (year, month, day) = (digits / 10_000, digits / 100 % 100, digits % 100);
    let days = match month {
        2 => 28 + u32::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    };
    (1..=days).contains(&day)
}
