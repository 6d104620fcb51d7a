//! Making JSON numbers.

use serde_json::Number;

/// The largest integer that JavaScript tells from its neighbours.
pub(crate) const MAX_SAFE: u64 = (1 << 53) - 1;

/// The digits of a 64-bit integer, exactly.
pub(crate) fn integer(digits: &str) -> Option<Number> {
    let Some(magnitude) = digits.strip_prefix('-') else {
        return digits.parse::<u64>().ok().map(Into::into);
    };
    0i64.checked_sub_unsigned(magnitude.parse().ok()?)
        .map(Into::into)
}

/// A finite number, with `1.0` as `1`, so that equal numbers compare equal and fit integer fields.
pub(crate) fn number(float: f64) -> Option<Number> {
    let whole = float as i64;
    if whole as f64 == float && whole.unsigned_abs() <= MAX_SAFE {
        Some(whole.into())
    } else {
        Number::from_f64(float)
    }
}
