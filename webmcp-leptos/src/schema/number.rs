//! Exact arithmetic on JSON numbers.

use std::cmp::Ordering;

use serde_json::Number;

/// The largest integer that JavaScript tells from its neighbours.
pub(crate) const MAX_SAFE: u64 = (1 << 53) - 1;

fn float(n: &Number) -> f64 {
    n.as_f64().unwrap_or(f64::NAN)
}

pub(super) fn is_whole(n: &Number) -> bool {
    float(n).fract() == 0.0
}

/// Whether `n` may have been rounded on its way through JavaScript.
pub(super) fn is_unsafe(n: &Number) -> bool {
    float(n).abs() > MAX_SAFE as f64
}

pub(super) fn whole_float(n: &Number) -> Option<i64> {
    (n.is_f64() && is_whole(n) && !is_unsafe(n)).then(|| float(n) as i64)
}

pub(super) fn compare(a: &Number, b: &Number) -> Ordering {
    match (a.as_i128(), b.as_i128()) {
        (Some(a), Some(b)) => a.cmp(&b),
        _ => float(a).partial_cmp(&float(b)).unwrap_or(Ordering::Equal),
    }
}

/// Divides in decimal, where 19.99 is a multiple of 0.01.
pub(crate) fn is_multiple(n: &Number, step: &Number) -> bool {
    let ((digits, exponent), (step_digits, step_exponent)) = (decimal(n), decimal(step));
    if digits == 0 {
        return true;
    }
    if step_digits == 0 || exponent < step_exponent {
        return false;
    }
    (step_exponent..exponent).fold(digits % step_digits, |rest, _| rest * 10 % step_digits) == 0
}

/// The magnitude of `n` as `digits * 10^exponent`, with no trailing zero in `digits`.
fn decimal(n: &Number) -> (u128, i32) {
    let text = n.to_string();
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let mut exponent = exponent.parse().unwrap_or(0);
    let (mut digits, mut in_fraction) = (0u128, false);
    for byte in mantissa.bytes() {
        in_fraction |= byte == b'.';
        if byte.is_ascii_digit() {
            digits = digits.saturating_mul(10).saturating_add(u128::from(byte - b'0'));
            exponent -= i32::from(in_fraction);
        }
    }
    while digits != 0 && digits % 10 == 0 {
        digits /= 10;
        exponent += 1;
    }
    (digits, exponent)
}
