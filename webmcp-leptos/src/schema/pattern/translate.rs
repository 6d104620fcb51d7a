//! Rewrites a JavaScript pattern in the syntax on which JavaScript and Rust agree.
//!
//! They differ on `\d`, `\w`, `\s`, `\b` and `.`, and on which punctuation is special. So the first
//! are spelt out, and punctuation becomes `\x2d` and the like. Whatever is not known is refused.

const DIGIT: &str = "0-9";
const NOT_DIGIT: &str = r"\x00-\x2f\x3a-\u{10ffff}";
const WORD: &str = "0-9A-Z_a-z";
const NOT_WORD: &str = r"\x00-\x2f\x3a-\x40\x5b-\x5e\x60\x7b-\u{10ffff}";
const SPACE: &str = r"\t-\r\x20\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff";
const NOT_SPACE: &str = r"\x00-\x08\x0e-\x1f\x21-\x9f\xa1-\u167f\u1681-\u1fff\u200b-\u2027\u202a-\u202e\u2030-\u205e\u2060-\u2fff\u3001-\ufefe\uff00-\u{10ffff}";
const ANY: &str = r"\x00-\u{10ffff}";
const DOT: &str = r"[^\n\r\u2028\u2029]";

/// The names in `\p{..}`. Rust takes many more spellings, which JavaScript refuses.
const PROPERTIES: &str = "L Lu Ll Lt Lm Lo M Mn Mc Me N Nd Nl No P Pc Pd Ps Pe Pi Pf Po S Sm Sc Sk So \
    Z Zs C Cc Cf Letter Mark Number Alphabetic Lowercase Uppercase White_Space Emoji \
    Emoji_Component Emoji_Presentation Extended_Pictographic Regional_Indicator";
const SCRIPTS: &str =
    "Arabic Cyrillic Devanagari Greek Han Hangul Hebrew Hiragana Katakana Latin Thai";

const DEEPEST_GROUP: usize = 30;

pub(super) fn translate(source: &str) -> Option<String> {
    let mut translator = Translator {
        rest: source,
        text: String::new(),
    };
    translator.alternatives(DEEPEST_GROUP)?;
    translator.rest.is_empty().then_some(translator.text)
}

/// What a character or an escape stands for.
enum Atom {
    One(char),
    /// What goes between a class's brackets.
    Set(String),
}

struct Translator<'a> {
    rest: &'a str,
    text: String,
}

impl<'a> Translator<'a> {
    fn next(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        let next = characters.next()?;
        self.rest = characters.as_str();
        Some(next)
    }

    fn eat(&mut self, start: &str) -> bool {
        let rest = self.rest.strip_prefix(start);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    /// Passes `start` on as it is, if it is next.
    fn copy(&mut self, start: &str) -> bool {
        let is_next = self.eat(start);
        if is_next {
            self.text += start;
        }
        is_next
    }

    fn until(&mut self, end: char) -> Option<&'a str> {
        let (before, after) = self.rest.split_once(end)?;
        self.rest = after;
        Some(before)
    }

    /// Reads to the end of the pattern or of the group.
    fn alternatives(&mut self, depth: usize) -> Option<()> {
        while !self.rest.is_empty() && !self.rest.starts_with(')') {
            if self.copy("|") || self.copy("^") || self.copy("$") {
                continue;
            }
            if self.copy("(?=") || self.copy("(?!") {
                self.rest_of_group(depth)?;
            } else if self.eat(r"\b") {
                self.text += &format!("(?:(?<=[{WORD}])(?![{WORD}])|(?<![{WORD}])(?=[{WORD}]))");
            } else {
                self.repeatable(depth)?;
                self.quantifier()?;
            }
        }
        Some(())
    }

    fn rest_of_group(&mut self, depth: usize) -> Option<()> {
        self.alternatives(depth.checked_sub(1)?)?;
        self.copy(")").then_some(())
    }

    fn repeatable(&mut self, depth: usize) -> Option<()> {
        if self.eat("(?<") {
            let name = self.until('>')?;
            name.bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
                .then_some(())?;
        } else if !self.eat("(?:") && !self.eat("(") {
            return self.one_character();
        }
        self.text.push('(');
        self.rest_of_group(depth)
    }

    fn one_character(&mut self) -> Option<()> {
        if self.rest.starts_with(['*', '+', '?', '{']) {
            return None;
        }
        if self.eat(".") {
            self.text += DOT;
        } else if self.eat("[^]") {
            self.text += &format!("[{ANY}]");
        } else if self.copy("[") {
            self.rest_of_class()?;
        } else {
            match self.atom()? {
                Atom::One(character) => self.literal(character),
                Atom::Set(set) => self.text += &format!("[{set}]"),
            }
        }
        Some(())
    }

    fn quantifier(&mut self) -> Option<()> {
        if self.eat("{") {
            let counts = self.until('}')?;
            let (least, most) = counts.split_once(',').unwrap_or((counts, ""));
            let least = digits(least, 10)?;
            if !most.is_empty() && digits(most, 10)? < least {
                return None;
            }
            self.text += &format!("{{{counts}}}");
        } else if !(self.copy("*") || self.copy("+") || self.copy("?")) {
            return Some(());
        }
        self.copy("?");
        Some(())
    }

    fn rest_of_class(&mut self) -> Option<()> {
        self.copy("^");
        // These are a literal `]`, a POSIX class and set operations in Rust, and not in JavaScript.
        if self.rest.starts_with(']') {
            return None;
        }
        while !self.copy("]") {
            if ["[:", "[^", "&&", "--", "~~"]
                .iter()
                .any(|start| self.rest.starts_with(start))
            {
                return None;
            }
            match self.atom()? {
                Atom::Set(set) => self.text += &set,
                Atom::One(first) => self.range_from(first)?,
            }
        }
        Some(())
    }

    fn range_from(&mut self, first: char) -> Option<()> {
        self.literal(first);
        if self.rest.starts_with("-]") || !self.copy("-") {
            return Some(());
        }
        match self.atom()? {
            Atom::One(last) if last >= first => self.literal(last),
            _ => return None,
        }
        Some(())
    }

    fn literal(&mut self, character: char) {
        if character.is_ascii() && !character.is_ascii_alphanumeric() {
            self.text += &format!(r"\x{:02x}", u32::from(character));
        } else {
            self.text.push(character);
        }
    }

    fn atom(&mut self) -> Option<Atom> {
        if !self.eat("\\") {
            return self.next().map(Atom::One);
        }
        let set = match self.next()? {
            'd' => DIGIT,
            'D' => NOT_DIGIT,
            'w' => WORD,
            'W' => NOT_WORD,
            's' => SPACE,
            'S' => NOT_SPACE,
            letter @ ('p' | 'P') if self.eat("{") => return self.property(letter),
            other => return self.escaped(other).map(Atom::One),
        };
        Some(Atom::Set(set.into()))
    }

    fn property(&mut self, letter: char) -> Option<Atom> {
        let property = self.until('}')?;
        let (known, name) = match property.split_once('=') {
            Some(("Script" | "sc", script)) => (SCRIPTS, script),
            _ => (PROPERTIES, property),
        };
        let is_known = known.split(' ').any(|known| known == name);
        is_known.then(|| Atom::Set(format!(r"\{letter}{{{property}}}")))
    }

    fn escaped(&mut self, letter: char) -> Option<char> {
        match letter {
            'f' => Some('\x0c'),
            'n' => Some('\n'),
            'r' => Some('\r'),
            't' => Some('\t'),
            'v' => Some('\x0b'),
            'u' if self.eat("{") => char::from_u32(digits(self.until('}')?, 16)?),
            'u' | 'x' => {
                let (code, rest) = self
                    .rest
                    .split_at_checked(if letter == 'u' { 4 } else { 2 })?;
                self.rest = rest;
                char::from_u32(digits(code, 16)?)
            }
            // In Rust these are the edges of a word.
            '<' | '>' => None,
            _ => (letter.is_ascii_punctuation() || letter == ' ').then_some(letter),
        }
    }
}

fn digits(text: &str, radix: u32) -> Option<u32> {
    let add = |value: u32, digit: char| {
        value
            .checked_mul(radix)?
            .checked_add(digit.to_digit(radix)?)
    };
    text.chars().try_fold(0, add).filter(|_| !text.is_empty())
}
