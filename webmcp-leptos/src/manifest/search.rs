use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    ops::Bound,
};

use serde_json::Value;

/// A shorter word must match whole.
const MIN_PREFIX: usize = 3;
/// More words than this in a query are ignored.
const MAX_WORDS: usize = 32;
/// In a few dozen items these can be rare, yet they say nothing of what an English question is about.
const FILLER: [&str; 24] = [
    "a", "an", "are", "at", "can", "do", "doe", "for", "how", "i", "if", "in", "is", "it", "my",
    "of", "on", "the", "there", "to", "what", "when", "where", "which",
];

/// Ranked search over JSON objects, ignoring case and accents.
///
/// An object matches if it has any word of the query, or a word that starts with one. Rare words
/// count more than common ones, the first field more than the others, and several words more than one.
///
/// ```
/// use serde_json::json;
/// use webmcp_leptos::manifest::SearchIndex;
///
/// let cafes = vec![json!({ "name": "Tea Rooms", "note": "Next to the café" }), json!({ "name": "Café Olé" })];
/// let index = SearchIndex::new(cafes, &["name", "note"]);
/// assert_eq!(index.search("CAFE", 1), [&json!({ "name": "Café Olé" })]);
/// ```
pub struct SearchIndex {
    items: Vec<Value>,
    /// For each word, the items that have it and its weight there, in the items' order.
    words: BTreeMap<String, Vec<(usize, f32)>>,
}

impl SearchIndex {
    /// Indexes the text, the numbers and the lists of them in each item's `fields`.
    pub fn new(items: Vec<Value>, fields: &[impl AsRef<str>]) -> Self {
        let mut index = HashMap::<String, Vec<(usize, f32)>>::new();
        for (item, object) in items.iter().enumerate() {
            for (position, field) in fields.iter().enumerate() {
                let folded = fold(&text_of(&object[field.as_ref()]));
                // A word says more about a short text than about a long one.
                let weight = if position == 0 { 2.0 } else { 1.0 }
                    * (1.0 + 1.0 / (1.0 + folded.len() as f32));
                for word in words(&folded) {
                    match index.get_mut(word) {
                        Some(uses) if uses.last().is_some_and(|(last, _)| *last == item) => {}
                        Some(uses) => uses.push((item, weight)),
                        None => _ = index.insert(word.into(), vec![(item, weight)]),
                    }
                }
            }
        }
        Self {
            items,
            words: index.into_iter().collect(),
        }
    }

    /// The best `limit` items, best first. A query without words gives the first items.
    pub fn search(&self, query: &str, limit: usize) -> Vec<&Value> {
        let folded = fold(query);
        let mut wanted: BTreeSet<_> = words(&folded).take(MAX_WORDS).collect();
        if !wanted.iter().all(|word| FILLER.contains(word)) {
            wanted.retain(|word| !FILLER.contains(word));
        }
        if wanted.is_empty() {
            return self.items.iter().take(limit).collect();
        }
        let mut totals = vec![(0.0f32, 0.0f32); self.items.len()];
        for word in wanted {
            let uses = self.uses_of(word);
            let rarity = (1.0 + self.items.len() as f32 / uses.len().max(1) as f32).ln();
            for (item, weight) in uses {
                totals[item] = (totals[item].0 + weight * rarity, totals[item].1 + 1.0);
            }
        }
        let mut found: Vec<_> = totals
            .iter()
            .map(|(score, words)| score * words.sqrt())
            .enumerate()
            .filter(|(_, score)| *score > 0.0)
            .collect();
        found.sort_by(|a, b| b.1.total_cmp(&a.1));
        found
            .iter()
            .take(limit)
            .map(|(item, _)| &self.items[*item])
            .collect()
    }

    /// Each item that has `word` or a longer form of it, with the weight of all its forms.
    fn uses_of(&self, word: &str) -> Vec<(usize, f32)> {
        let from = self
            .words
            .range::<str, _>((Bound::Included(word), Bound::Unbounded));
        let forms = from.take_while(|(known, _)| {
            *known == word || (word.chars().count() >= MIN_PREFIX && known.starts_with(word))
        });
        let mut weights = vec![0.0f32; self.items.len()];
        for (known, uses) in forms {
            let closeness = if known == word { 1.0 } else { 0.4 };
            uses.iter().for_each(|&(item, weight)| {
                weights[item] = (weights[item] + weight * closeness).min(3.0)
            });
        }
        weights
            .into_iter()
            .enumerate()
            .filter(|(_, weight)| *weight > 0.0)
            .collect()
    }
}

fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(n) => n.to_string(),
        Value::Array(items) => items.iter().map(text_of).collect::<Vec<_>>().join(" "),
        _ => String::new(),
    }
}

/// Without a plural's `s`, so that "shirts" finds "shirt".
fn words(folded: &str) -> impl Iterator<Item = &str> {
    let words = folded
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty());
    words.map(|word| {
        word.strip_suffix('s')
            .filter(|stem| stem.len() >= MIN_PREFIX)
            .unwrap_or(word)
    })
}

fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::new();
    for letter in decompose(text).chars().flat_map(char::to_lowercase) {
        match letter {
            '\u{300}'..='\u{36f}' => {}
            // These have no decomposition.
            'ß' => folded += "ss",
            'æ' => folded += "ae",
            'œ' => folded += "oe",
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' => folded.push('d'),
            'ı' => folded.push('i'),
            'ς' => folded.push('σ'),
            // Chinese and Japanese put no spaces between words, so each character is one.
            '\u{3040}'..='\u{9fff}' => folded.extend([' ', letter, ' ']),
            _ => folded.push(letter),
        }
    }
    folded
}

/// JavaScript has the tables already.
#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
fn decompose(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFKD").into()
}

#[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
fn decompose(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfkd(text).collect()
}
