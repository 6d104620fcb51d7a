//! Reads JSON text onto a tape.

use serde_json::Number;
use wasm_bindgen::JsValue;

use super::{
    number,
    tape::{Tape, Token},
};
use crate::platform::IN_BROWSER;

/// The most text that is read. Its offsets fit a token, and a string in wasm can be no longer.
pub(crate) const LONGEST: usize = i32::MAX as usize;

/// Why there is no value.
#[derive(Debug)]
pub(crate) enum Unreadable {
    TooDeep,
    Invalid(String),
}

impl Tape {
    /// Reads JSON that nests no deeper than `depth`. A whole number such as `1.0` becomes `1`.
    pub(crate) fn read(text: String, depth: usize) -> Result<Self, Unreadable> {
        read(text, depth, number::number)
    }
}

/// `from_float` makes the number for what is not written as a 64-bit integer.
pub(super) fn read(
    text: String,
    depth: usize,
    from_float: fn(f64) -> Option<Number>,
) -> Result<Tape, Unreadable> {
    if text.len() > LONGEST {
        return Err(Unreadable::Invalid("it is too long".into()));
    }
    let mut reader = Reader {
        text: &text,
        at: 0,
        from_float,
        tokens: Vec::with_capacity(most_tokens(text.as_bytes())),
        numbers: Vec::new(),
        unescaped: String::new(),
    };
    if let Err(stop) = reader.document(depth) {
        return Err(stop.explain(reader.at, text.len()));
    }
    reader.tokens.shrink_to_fit();
    Ok(Tape {
        tokens: reader.tokens,
        numbers: reader.numbers,
        unescaped: reader.unescaped,
        text,
    })
}

/// Room for a large text's tokens is counted, as a list that doubles leaves as much again behind.
fn most_tokens(text: &[u8]) -> usize {
    let most = text.len() / 2 + 1;
    if text.len() < 1 << 16 {
        return most;
    }
    let starts_token = |byte: &&u8| matches!(byte, b',' | b':' | b'[' | b'{');
    most.min(1 + text.iter().filter(starts_token).count())
}

#[derive(Clone, Copy)]
enum Stop {
    TooDeep,
    Unexpected,
    LoneSurrogate,
    OutOfRange,
}

impl Stop {
    fn explain(self, at: usize, length: usize) -> Unreadable {
        Unreadable::Invalid(match self {
            Self::TooDeep => return Unreadable::TooDeep,
            Self::Unexpected if at >= length => "it ends too soon".into(),
            Self::Unexpected => format!("byte {} is unexpected", at + 1),
            Self::LoneSurrogate => "a string has a lone surrogate".into(),
            Self::OutOfRange => "a number is out of range".into(),
        })
    }
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    from_float: fn(f64) -> Option<Number>,
    tokens: Vec<Token>,
    numbers: Vec<Number>,
    unescaped: String,
}

impl Reader<'_> {
    /// The next byte. At the end it is 0, which JSON allows nowhere.
    #[inline(always)]
    fn peek(&self) -> u8 {
        let bytes = self.text.as_bytes();
        if self.at < bytes.len() {
            bytes[self.at]
        } else {
            0
        }
    }

    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == byte;
        self.at += usize::from(is_next);
        is_next
    }

    /// Skips white space, and gives the byte after it.
    #[inline(always)]
    fn skip_space(&mut self) -> u8 {
        loop {
            match self.peek() {
                b' ' | b'\n' | b'\r' | b'\t' => self.at += 1,
                byte => return byte,
            }
        }
    }

    #[inline(always)]
    fn expect(&mut self, byte: u8) -> Result<(), Stop> {
        if self.skip_space() != byte {
            return Err(Stop::Unexpected);
        }
        self.at += 1;
        Ok(())
    }

    fn document(&mut self, depth: usize) -> Result<(), Stop> {
        self.value(depth)?;
        self.skip_space();
        if self.at < self.text.len() {
            return Err(Stop::Unexpected);
        }
        Ok(())
    }

    fn value(&mut self, depth: usize) -> Result<(), Stop> {
        let token = match self.skip_space() {
            b'[' => return self.container(b']', depth),
            b'{' => return self.container(b'}', depth),
            b'"' => return self.string(),
            b't' => self.word("true", Token::Bool(true))?,
            b'f' => self.word("false", Token::Bool(false))?,
            b'n' => self.word("null", Token::Null)?,
            _ => self.number()?,
        };
        self.tokens.push(token);
        Ok(())
    }

    fn word(&mut self, word: &str, token: Token) -> Result<Token, Stop> {
        if word.bytes().all(|byte| self.eat(byte)) {
            Ok(token)
        } else {
            Err(Stop::Unexpected)
        }
    }

    fn container(&mut self, close: u8, depth: usize) -> Result<(), Stop> {
        let depth = depth.checked_sub(1).ok_or(Stop::TooDeep)?;
        let is_object = close == b'}';
        let place = self.tokens.len();
        self.tokens.push(Token::Null);
        self.at += 1;
        let mut len = 0;
        while self.skip_space() != close {
            if len > 0 {
                self.expect(b',')?;
            }
            if is_object {
                self.string()?;
                self.expect(b':')?;
            }
            self.value(depth)?;
            len += 1;
        }
        self.at += 1;
        let end = self.tokens.len() as u32;
        self.tokens[place] = if is_object {
            Token::Object { len, end }
        } else {
            Token::Array { len, end }
        };
        Ok(())
    }

    fn string(&mut self) -> Result<(), Stop> {
        self.expect(b'"')?;
        let start = self.at;
        self.skip_plain_text();
        let token = if self.peek() == b'"' {
            Token::String(start as u32, self.at as u32)
        } else {
            self.unescape(start)?
        };
        self.at += 1;
        self.tokens.push(token);
        Ok(())
    }

    #[inline(always)]
    fn skip_plain_text(&mut self) {
        let (bytes, mut at) = (self.text.as_bytes(), self.at);
        while at < bytes.len() && !matches!(bytes[at], b'"' | b'\\' | ..b' ') {
            at += 1;
        }
        self.at = at;
    }

    /// Reads on to the closing quote of a string that is plain from `start` to here.
    fn unescape(&mut self, mut start: usize) -> Result<Token, Stop> {
        let first = self.unescaped.len() as u32;
        loop {
            self.unescaped += &self.text[start..self.at];
            if self.peek() == b'"' {
                return Ok(Token::Escaped(first, self.unescaped.len() as u32));
            }
            let character = self.escape()?;
            self.unescaped.push(character);
            start = self.at;
            self.skip_plain_text();
        }
    }

    fn escape(&mut self) -> Result<char, Stop> {
        if !self.eat(b'\\') {
            return Err(Stop::Unexpected);
        }
        let character = match self.peek() {
            byte @ (b'"' | b'\\' | b'/') => byte.into(),
            b'b' => '\x08',
            b'f' => '\x0c',
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            _ => return self.code_point(),
        };
        self.at += 1;
        Ok(character)
    }

    fn code_point(&mut self) -> Result<char, Stop> {
        let mut code = self.code_unit()?;
        if (0xD800..0xDC00).contains(&code) && self.eat(b'\\') {
            let Ok(low @ 0xDC00..0xE000) = self.code_unit() else {
                return Err(Stop::LoneSurrogate);
            };
            code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
        }
        char::from_u32(code).ok_or(Stop::LoneSurrogate)
    }

    /// Reads `u` and four hexadecimal digits.
    fn code_unit(&mut self) -> Result<u32, Stop> {
        if !self.eat(b'u') {
            return Err(Stop::Unexpected);
        }
        let mut unit = 0;
        for _ in 0..4 {
            let digit = char::from(self.peek()).to_digit(16);
            unit = unit * 16 + digit.ok_or(Stop::Unexpected)?;
            self.at += 1;
        }
        Ok(unit)
    }

    /// Reads at least one digit. Their value is right if there are nine at most.
    fn digits(&mut self) -> Result<i32, Stop> {
        let (start, mut value) = (self.at, 0i32);
        while let digit @ b'0'..=b'9' = self.peek() {
            value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
            self.at += 1;
        }
        if self.at == start {
            return Err(Stop::Unexpected);
        }
        Ok(value)
    }

    fn number(&mut self) -> Result<Token, Stop> {
        let start = self.at;
        let sign = if self.eat(b'-') { -1 } else { 1 };
        let magnitude = if self.eat(b'0') { 0 } else { self.digits()? };
        let integer_end = self.at;
        if self.eat(b'.') {
            self.digits()?;
        }
        if self.eat(b'e') || self.eat(b'E') {
            _ = self.eat(b'+') || self.eat(b'-');
            self.digits()?;
        }
        if self.at == integer_end && self.at - start <= 9 {
            return Ok(Token::Integer(sign * magnitude));
        }
        let text = &self.text[start..self.at];
        let number = number::integer(text).or_else(|| (self.from_float)(float(text)));
        self.numbers.push(number.ok_or(Stop::OutOfRange)?);
        Ok(Token::Number(self.numbers.len() as u32 - 1))
    }
}

/// In wasm JavaScript reads the digits, as Rust's tables for that would add 12 kB to a page.
fn float(text: &str) -> f64 {
    if IN_BROWSER {
        JsValue::from_str(text).unchecked_into_f64()
    } else {
        text.parse().unwrap_or(f64::NAN)
    }
}
