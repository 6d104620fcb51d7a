//! The keys that an agent knows fields by. Model APIs refuse a name such as `user[email]`.

use rustc_hash::FxHashMap;

use crate::schema::api_rules::is_safe_key;

/// A key for each of the distinct `names`. A safe name is its own key, and no key depends on the
/// order of the names.
pub(super) fn keys_for(names: &[&str]) -> Vec<String> {
    let mut uses = FxHashMap::<String, usize>::default();
    for name in names {
        *uses.entry(stem(name)).or_default() += 1;
    }
    let key = |name: &&str| {
        let stem = stem(name);
        if stem == *name && is_safe_key(name) {
            return stem;
        }
        if name.is_ascii() && is_safe_key(&stem) && uses.get(&stem) == Some(&1) {
            return stem;
        }
        let start = stem.get(..40).unwrap_or(&stem);
        let mut key = format!("{start}_{:x}", hash(name));
        while uses.contains_key(&key) {
            key = format!("{start}_{:x}", hash(&key));
        }
        key
    };
    names.iter().map(key).collect()
}

/// `user[email]` as `user_email`, and `tags[]` as `tags`.
fn stem(name: &str) -> String {
    let parts =
        name.split(|letter: char| !letter.is_ascii_alphanumeric() && !"_.-".contains(letter));
    parts
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("_")
}

/// FNV-1a, which is the same in every build.
fn hash(text: &str) -> u64 {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn keys_are_safe_unique_and_the_same_in_any_order() {
        assert_eq!(
            keys_for(&["user[email]", "tags[]", "a.b"]),
            ["user_email", "tags", "a.b"]
        );
        let (mut random, long) = (fastrand::Rng::with_seed(7), "x".repeat(33));
        let parts = ["a", "b", "_", "[", "]", "[]", " ", "é", "名", ".", &long];
        for _ in 0..500 {
            let mut name = || {
                (0..random.usize(1..5))
                    .map(|_| parts[random.usize(..11)])
                    .collect()
            };
            let names: BTreeSet<String> = (0..20).map(|_| name()).collect();
            let mut names: Vec<&str> = names.iter().map(String::as_str).collect();
            let keys = keys_for(&names);
            assert!(keys.iter().all(|key| is_safe_key(key)), "{keys:?}");
            assert_eq!(keys.iter().collect::<BTreeSet<_>>().len(), names.len());
            names.reverse();
            assert!(keys_for(&names).iter().rev().eq(&keys));
        }
    }
}
