use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    fmt,
    ops::Bound,
};

use rust_stemmers::{Algorithm, Stemmer};
use serde_json::Value;

/// A shorter word must match whole.
const MIN_PREFIX: usize = 3;
/// No English word is longer, and the stemmer is slow on very long ones.
const MAX_STEMMED_BYTES: usize = 64;
/// More words than this in a query are ignored.
const MAX_WORDS: usize = 32;
/// What another form of a word counts for, and a word that only starts with it. The word itself is 1.
const SAME_STEM: f32 = 0.9;
const SAME_START: f32 = 0.4;
/// The most that all forms of one word count for in one item.
const MAX_WEIGHT: f32 = 3.0;
/// In a few dozen items these can be rare, yet they say nothing of what an English question is about.
const FILLER: [&str; 24] = [
    "a", "an", "are", "at", "can", "do", "does", "for", "how", "i", "if", "in", "is", "it", "my",
    "of", "on", "the", "there", "to", "what", "when", "where", "which",
];

/// Ranked search over JSON objects, ignoring case and accents.
///
/// An object matches if it has any word of the query, another English form of one ("ship" for
/// "shipping"), or a word that starts with one. Rare words count more than common ones, the first
/// field more than the others, and several words more than one.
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
    words: BTreeMap<String, Uses>,
    /// For each stem, the words that have it.
    forms: HashMap<String, Vec<String>>,
}

/// Positions in the list of items, each with a weight.
type Uses = Vec<(usize, f32)>;

impl fmt::Debug for SearchIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SearchIndex")
            .field("items", &self.items.len())
            .finish_non_exhaustive()
    }
}

impl SearchIndex {
    /// Indexes the text, the numbers and the lists of them in each item's `fields`.
    pub fn new(items: Vec<Value>, fields: &[impl AsRef<str>]) -> Self {
        let mut index = HashMap::new();
        for (item, object) in items.iter().enumerate() {
            for (position, field) in fields.iter().enumerate() {
                let importance = if position == 0 { 2.0 } else { 1.0 };
                add_text(
                    &mut index,
                    item,
                    &text_of(&object[field.as_ref()]),
                    importance,
                );
            }
        }
        let words = BTreeMap::from_iter(index);
        let mut forms = HashMap::<_, Vec<_>>::new();
        for word in words.keys() {
            forms.entry(stem(word)).or_default().push(word.clone());
        }
        Self {
            items,
            words,
            forms,
        }
    }

    /// The best `limit` items, best first. A query without words gives the first items.
    pub fn search(&self, query: &str, limit: usize) -> Vec<&Value> {
        let folded = fold(query);
        let wanted = telling_words(&folded);
        if wanted.is_empty() {
            return self.items.iter().take(limit).collect();
        }
        let mut found = self.scores(wanted);
        found.sort_by(|a, b| b.1.total_cmp(&a.1));
        let best = found.iter().take(limit);
        best.map(|(item, _)| &self.items[*item]).collect()
    }

    /// Each item that has any of the `wanted` words, with its score.
    fn scores(&self, wanted: BTreeSet<&str>) -> Uses {
        let mut totals = vec![(0.0f32, 0.0f32); self.items.len()];
        for word in wanted {
            let uses = self.uses_of(word);
            let rarity = (1.0 + self.items.len() as f32 / uses.len().max(1) as f32).ln();
            for (item, weight) in uses {
                let (score, words_found) = &mut totals[item];
                *score += weight * rarity;
                *words_found += 1.0;
            }
        }
        above_zero(totals.iter().map(|(score, words)| score * words.sqrt()))
    }

    /// Each item that has `word` or one like it, with the weight of them all.
    fn uses_of(&self, word: &str) -> Uses {
        let mut weights = vec![0.0f32; self.items.len()];
        for (known, closeness) in self.words_like(word) {
            for &(item, weight) in &self.words[known] {
                weights[item] = MAX_WEIGHT.min(weights[item] + weight * closeness);
            }
        }
        above_zero(weights.into_iter())
    }

    /// The indexed words that `word` finds, each with how close it is.
    fn words_like(&self, word: &str) -> Vec<(&String, f32)> {
        let forms = self.forms.get(&stem(word)).map_or(&[][..], Vec::as_slice);
        let closeness = |form: &str| if form == word { 1.0 } else { SAME_STEM };
        let mut similar: Vec<_> = forms.iter().map(|form| (form, closeness(form))).collect();
        if word.chars().count() >= MIN_PREFIX {
            let longer = self
                .words
                .range::<str, _>((Bound::Excluded(word), Bound::Unbounded))
                .map(|(known, _)| known)
                .take_while(|known| known.starts_with(word))
                .filter(|known| !forms.contains(known));
            similar.extend(longer.map(|known| (known, SAME_START)));
        }
        similar
    }
}

/// An item counts each word once, for the first field that has it.
fn add_text(index: &mut HashMap<String, Uses>, item: usize, text: &str, importance: f32) {
    let folded = fold(text);
    // A word says more about a short text than about a long one.
    let weight = importance * (1.0 + 1.0 / (1.0 + folded.len() as f32));
    for word in words(&folded) {
        match index.get_mut(word) {
            Some(uses) if uses.last().is_some_and(|(last, _)| *last == item) => {}
            Some(uses) => uses.push((item, weight)),
            None => _ = index.insert(word.into(), vec![(item, weight)]),
        }
    }
}

fn above_zero(weights: impl Iterator<Item = f32>) -> Uses {
    weights
        .enumerate()
        .filter(|(_, weight)| *weight > 0.0)
        .collect()
}

fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(n) => n.to_string(),
        Value::Array(items) => items.iter().map(text_of).collect::<Vec<_>>().join(" "),
        _ => String::new(),
    }
}

fn words(folded: &str) -> impl Iterator<Item = &str> {
    folded
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// A query's words without the filler, unless it has no others.
fn telling_words(folded: &str) -> BTreeSet<&str> {
    let mut wanted: BTreeSet<_> = words(folded).take(MAX_WORDS).collect();
    if !wanted.iter().all(|word| FILLER.contains(word)) {
        wanted.retain(|word| !FILLER.contains(word));
    }
    wanted
}

/// What the English forms of a word have in common.
fn stem(word: &str) -> String {
    // Filler is no form of another word: "does" must not be found for the name Doe.
    if FILLER.contains(&word) || word.len() > MAX_STEMMED_BYTES {
        return word.into();
    }
    let stem = Stemmer::create(Algorithm::English).stem(word);
    // The stemmer leaves the `s` of plurals such as "menus" and "PDFs".
    let singular = stem
        .strip_suffix('s')
        .filter(|rest| rest.len() >= MIN_PREFIX);
    singular.unwrap_or(&stem).into()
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
