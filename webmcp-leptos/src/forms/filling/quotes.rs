//! Finding where a message quotes a value, which it may have given another case, other punctuation
//! or escapes.

use std::ops::Range;

use crate::schema::lower_case;

/// Anything shorter is part of too many words, and counts only where it stands alone, as typed.
const SHORTEST: usize = 3;

/// Thai and many scripts after it have no spaces, so there each letter counts as a word.
const FIRST_UNSPACED: char = '\u{e00}';

/// A value to look for.
pub(super) struct Secret {
    exact: String,
    /// Its words in lower case, without the zeros that end a decimal.
    joined: String,
    is_decimal: bool,
}

impl Secret {
    pub(super) fn new(exact: String) -> Self {
        let is_decimal = exact.contains('.') && exact.chars().all(|c| "-.0123456789".contains(c));
        let joined = Words::of(exact.trim_end_matches(|c| is_decimal && c == '0')).joined;
        Self {
            exact,
            joined,
            is_decimal,
        }
    }

    /// Such a value is often part of another number by chance, as 500 is of 5000.
    fn is_round(&self) -> bool {
        self.exact.trim_end_matches('0').len() < SHORTEST
    }
}

/// A text, and its runs of letters and of digits.
pub(super) struct Words<'a> {
    text: &'a str,
    /// The words in lower case, with nothing between them.
    joined: String,
    words: Vec<Word>,
}

struct Word {
    in_text: Range<usize>,
    start_in_joined: usize,
}

impl<'a> Words<'a> {
    pub(super) fn of(text: &'a str) -> Self {
        let (mut joined, mut words) = (String::new(), Vec::new());
        let mut characters = text.char_indices().peekable();
        while let Some((start, first)) = characters.next() {
            if first == '\\' {
                characters.next_if(|(_, escape)| matches!(escape, 'n' | 'r' | 't'));
            }
            if !is_letter_or_digit(first) {
                continue;
            }
            while characters
                .next_if(|(_, next)| joins(first, *next))
                .is_some()
            {}
            let end = characters.peek().map_or(text.len(), |(end, _)| *end);
            words.push(Word {
                in_text: start..end,
                start_in_joined: joined.len(),
            });
            joined += &lower_case(&text[start..end]);
        }
        Self {
            text,
            joined,
            words,
        }
    }

    /// The text with `…` for each quote of `secrets` that is not within a copy of one `known` value.
    pub(super) fn without(&self, secrets: &[Secret], known: &[String]) -> String {
        let known_until = self.reach_of(known);
        // All are looked for in the whole text, as cutting one could break up another around it.
        let mut is_cut = vec![false; self.text.len()];
        for secret in secrets {
            self.each_quote(secret, &mut |quote| {
                let is_new = is_cut[quote.clone()].contains(&false);
                if is_new && known_until[quote.start] < quote.end {
                    is_cut[self.widened(quote)].fill(true);
                }
            });
        }
        let mut cut = String::new();
        for (at, character) in self.text.char_indices() {
            if !is_cut[at] {
                cut.push(character);
            } else if at == 0 || !is_cut[at - 1] {
                cut.push('…');
            }
        }
        cut
    }

    /// For each byte, the furthest end of an exact copy of one of `values` that it is part of.
    fn reach_of(&self, values: &[String]) -> Vec<usize> {
        let mut reach = vec![0; self.text.len()];
        for value in values {
            for (start, _) in self.text.match_indices(value.as_str()) {
                let end = start + value.len();
                for furthest in &mut reach[start..end] {
                    *furthest = end.max(*furthest);
                }
            }
        }
        reach
    }

    fn each_quote(&self, secret: &Secret, found: &mut dyn FnMut(Range<usize>)) {
        let value = secret.exact.as_str();
        let is_short = value.len() < SHORTEST;
        if is_short && secret.joined.is_empty() {
            return;
        }
        for (start, _) in self.text.match_indices(value) {
            let quote = start..start + value.len();
            let is_in_number = self.splits_a_number(quote.start) || self.splits_a_number(quote.end);
            let is_in_word = self.widened(quote.clone()) != quote;
            let may_be_chance = (is_short && is_in_word) || (is_in_number && secret.is_round());
            if !may_be_chance {
                found(quote);
            }
        }
        self.each_loose_quote(secret, found);
    }

    /// The runs of words that spell `secret`. The last may go on, as with an ending or more decimals.
    fn each_loose_quote(&self, secret: &Secret, found: &mut dyn FnMut(Range<usize>)) {
        let (wanted, is_decimal) = (secret.joined.as_str(), secret.is_decimal);
        let ends_in_number = wanted.ends_with(|c: char| c.is_ascii_digit());
        if wanted.len() < SHORTEST && !(is_decimal && wanted.len() > 1) {
            return;
        }
        let words_before = |at| self.words.partition_point(|word| word.start_in_joined < at);
        for (start, _) in self.joined.match_indices(wanted) {
            let end = start + wanted.len();
            let (first, next) = (words_before(start), words_before(end));
            let start_of = |index: usize| self.words.get(index).map(|word| word.start_in_joined);
            if start_of(first) != Some(start) {
                continue;
            }
            let leftover = &self.joined[end..start_of(next).unwrap_or(self.joined.len())];
            if !ends_in_number || leftover.chars().all(|c| is_decimal && c == '0') {
                found(self.words[first].in_text.start..self.words[next - 1].in_text.end);
            }
        }
    }

    fn splits_a_number(&self, at: usize) -> bool {
        let is_digit = |c: char| c.is_ascii_digit();
        self.text[..at].ends_with(is_digit) && self.text[at..].starts_with(is_digit)
    }

    /// `range` with all of each word that it touches, as what is left of a word would give it away.
    fn widened(&self, range: Range<usize>) -> Range<usize> {
        let word_at = |at: usize| {
            let index = self.words.partition_point(|word| word.in_text.end <= at);
            let word = self.words.get(index).map(|word| &word.in_text);
            word.filter(|word| word.contains(&at))
        };
        let start = word_at(range.start).map_or(range.start, |word| word.start);
        start..word_at(range.end - 1).map_or(range.end, |word| word.end)
    }
}

/// Past ASCII, all but the usual punctuation counts, as Unicode's tables would add to the first load.
fn is_letter_or_digit(c: char) -> bool {
    c.is_ascii_alphanumeric() || !matches!(c, '\0'..='\u{bf}' | '\u{2000}'..='\u{20cf}')
}

fn joins(first: char, next: char) -> bool {
    is_letter_or_digit(next)
        && first.max(next) < FIRST_UNSPACED
        && first.is_ascii_digit() == next.is_ascii_digit()
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::{Secret, Words};

    fn cut(text: &str, secret: &str, known: &str) -> String {
        Words::of(text).without(&[Secret::new(secret.into())], &[known.into()])
    }

    #[test]
    fn a_value_is_cut_however_it_is_printed() {
        for (secret, printed, left) in [
            ("750.50", "750.5", "…"),
            ("750.5", "$750.50", "$…"),
            ("12.00", "12", "…"),
            ("1500", "1,500", "…"),
            ("42", "Some(42)", "Some(…)"),
            ("5", "floor=5", "floor=…"),
            ("CA", "CA.", "…."),
            ("4821", "994821", "…"),
            ("10115", "101152047", "…"),
            ("2079460000", "+442079460000", "+…"),
            ("+44 20 7946 0000", "+442079460000", "+…"),
            ("see \"Dr Kay\" soon", r#""see \"Dr Kay\" soon""#, "\"…\""),
            ("one\ntwo", r#""one\ntwo""#, "\"…\""),
            ("Café Royale", "CAFÉ ROYALE", "…"),
            ("1500", "1\u{202f}500\u{a0}€", "…\u{a0}€"),
            ("Anna", "“ANNA”", "“…”"),
            ("Anna", "annas", "…"),
            ("anna", "joanna", "…"),
            ("!#?*", "!#?*", "…"),
            ("田中太郎", "田中太郎さん", "…さん"),
        ] {
            let message = cut(&format!("No {printed} here"), secret, "");
            assert_eq!(message, format!("No {left} here"));
        }
    }

    #[test]
    fn round_numbers_in_others_and_what_the_agent_sent_stay_whole() {
        let message = "1500 at Taxi is over 5000, with 12000 due";
        for secret in ["500", "Tax", "1200", "a", "AT", "ov", "1", "12", "", ","] {
            assert_eq!(cut(message, secret, "Taxi"), message);
        }
        assert_eq!(
            cut("Taxi Rank is no Taxi", "Taxi Rank", "Taxi"),
            "… is no Taxi"
        );
    }

    #[test]
    fn a_value_that_resembles_the_agents_is_cut() {
        assert_eq!(cut("Taxi: Tax is due", "Tax", "Taxi"), "Taxi: … is due");
        assert_eq!(cut("PIN 1111", "1111", "1"), "PIN …");
        assert_eq!(cut("Ann: ANN", "ANN", "Ann"), "Ann: …");
    }

    #[test]
    fn no_text_keeps_a_value_or_panics() {
        let pieces = ["a", "İ", "ß", "Σ", "0", "5", ".", " ", "\\", "n", "語", "ẞ"];
        let mut random = fastrand::Rng::with_seed(1);
        let mut text = |most| -> String {
            let count = random.usize(..most);
            (0..count)
                .map(|_| pieces[random.usize(..pieces.len())])
                .collect()
        };
        for _ in 0..5000 {
            let secret = text(6);
            let message = cut(&format!("{}|{secret}|{}", text(12), text(12)), &secret, "");
            assert!(secret.len() < 3 || !message.contains(&format!("|{secret}|")));
        }
    }
}
