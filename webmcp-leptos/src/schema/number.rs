//! Exact arithmetic on JSON numbers.

use std::cmp::Ordering;

use serde_json::Number;

use crate::json::{self, MAX_SAFE};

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
    // The step's twos and fives can cancel against the power of ten, and the rest must divide the digits.
    let mut divisor = step_digits;
    for _ in step_exponent..exponent {
        for factor in [2, 5] {
            divisor /= if divisor % factor == 0 { factor } else { 1 };
        }
    }
    digits % divisor == 0
}

/// The magnitude of `n` as `digits * 10^exponent`, with no trailing zero in `digits`.
fn decimal(n: &Number) -> (u64, i64) {
    let text = json::text(&n.clone().into());
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let mut exponent = json::integer(exponent)
        .and_then(|n| n.as_i64())
        .unwrap_or(0);
    let (mut digits, mut in_fraction) = (0u64, false);
    for byte in mantissa.bytes() {
        in_fraction |= byte == b'.';
        if byte.is_ascii_digit() {
            digits = digits
                .saturating_mul(10)
                .saturating_add(u64::from(byte - b'0'));
            exponent -= i64::from(in_fraction);
        }
    }
    while digits != 0 && digits % 10 == 0 {
        digits /= 10;
        exponent += 1;
    }
    (digits, exponent)
}
