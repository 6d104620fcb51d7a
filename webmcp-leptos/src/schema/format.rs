//! The few values of `format` that are checked.

#[derive(Clone, Copy)]
pub(super) enum Format {
    Date,
    Email,
    Uuid,
    /// Any other format of a derived type, whose own parser judges all but the empty string.
    Parsed,
}

impl Format {
    pub(super) fn named(name: &str) -> Option<Self> {
        match name {
            "date" => Some(Self::Date),
            "email" => Some(Self::Email),
            "uuid" => Some(Self::Uuid),
            _ => None,
        }
    }

    pub(super) fn expectation(self) -> &'static str {
        match self {
            Self::Date => "a date as YYYY-MM-DD",
            Self::Email => "an email address",
            Self::Uuid => "a UUID with hyphens",
            Self::Parsed => "a non-empty string",
        }
    }

    pub(super) fn accepts(self, text: &str) -> bool {
        match self {
            Self::Date => has_shape(text, "0000-00-00", u8::is_ascii_digit) && is_real_day(text),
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
