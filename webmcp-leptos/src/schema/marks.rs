//! Keywords of our own, which are enforced but never advertised.

/// The Rust type takes `null`.
pub(super) const NULLABLE: &str = "nullable";

/// The Rust type would skip unknown keys, and it is we who refuse them.
pub(super) const SKIPS_UNKNOWN: &str = "skipsUnknown";

/// A label or `null` for each value of the `enum` beside it.
pub(super) const LABELS: &str = "x-choice-labels";
