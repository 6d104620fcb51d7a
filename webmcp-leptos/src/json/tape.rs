//! JSON as a flat list of tokens over its text.
//!
//! It is quicker to make than a `serde_json::Value`, and takes 7 times the size of its text at most.

use std::collections::BinaryHeap;

use serde_json::{Map, Number, Value};

/// One value or key. What an array or object holds follows it, each key before its value.
#[derive(Clone, Copy)]
pub(super) enum Token {
    Null,
    Bool(bool),
    Integer(i32),
    /// Any other number, by its place in `numbers`.
    Number(u32),
    /// A range of `text`.
    String(u32, u32),
    /// A range of `unescaped`.
    Escaped(u32, u32),
    /// `end` is the place of the first token after it.
    Array {
        len: u32,
        end: u32,
    },
    Object {
        len: u32,
        end: u32,
    },
}

/// One JSON value. The default is `null`.
pub(crate) struct Tape {
    pub(super) text: String,
    pub(super) unescaped: String,
    pub(super) numbers: Vec<Number>,
    /// Never empty.
    pub(super) tokens: Vec<Token>,
}

impl Default for Tape {
    fn default() -> Self {
        Self {
            text: "null".into(),
            unescaped: String::new(),
            numbers: Vec::new(),
            tokens: vec![Token::Null],
        }
    }
}

impl Tape {
    pub(crate) fn root(&self) -> Node<'_> {
        Node { tape: self, at: 0 }
    }

    pub(crate) fn into_text(self) -> String {
        self.text
    }

    /// A key that some object has twice, which readers would disagree about.
    pub(crate) fn repeated_key(&self) -> Option<&str> {
        self.root().objects().find_map(Members::repeated_key)
    }
}

/// A value or a key on a tape.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    tape: &'a Tape,
    at: usize,
}

/// What a [`Node`] is.
pub(crate) enum View<'a> {
    Null,
    Bool(bool),
    Number(Number),
    String(&'a str),
    Array(Items<'a>),
    Object(Members<'a>),
}

// Wasm is built for size, where a call for each of these small steps would double the time.
impl<'a> Node<'a> {
    #[inline(always)]
    fn token(self) -> Token {
        self.tape.tokens[self.at]
    }

    #[inline(always)]
    fn moved_to(self, at: usize) -> Self {
        Self { at, ..self }
    }

    /// Its place on the tape. The nodes inside it have the places up to [`Self::end`].
    pub(crate) fn place(self) -> usize {
        self.at
    }

    #[inline(always)]
    pub(crate) fn end(self) -> usize {
        match self.token() {
            Token::Array { end, .. } | Token::Object { end, .. } => end as usize,
            _ => self.at + 1,
        }
    }

    pub(crate) fn view(self) -> View<'a> {
        let next = self.moved_to(self.at + 1);
        match self.token() {
            Token::Null => View::Null,
            Token::Bool(value) => View::Bool(value),
            Token::Integer(value) => View::Number(value.into()),
            Token::Number(index) => View::Number(self.tape.numbers[index as usize].clone()),
            Token::String(..) | Token::Escaped(..) => View::String(self.as_key()),
            Token::Array { len, .. } => View::Array(Items { next, left: len }),
            Token::Object { len, .. } => View::Object(Members { next, left: len }),
        }
    }

    #[inline(always)]
    pub(crate) fn as_str(self) -> Option<&'a str> {
        let (text, start, end) = match self.token() {
            Token::String(start, end) => (&self.tape.text, start, end),
            Token::Escaped(start, end) => (&self.tape.unescaped, start, end),
            _ => return None,
        };
        text.get(start as usize..end as usize)
    }

    /// The text of a node that is known to be a string.
    pub(crate) fn as_key(self) -> &'a str {
        self.as_str().unwrap_or("")
    }

    pub(crate) fn is_null(self) -> bool {
        matches!(self.token(), Token::Null)
    }

    /// This node and all that it holds, keys included.
    pub(crate) fn descendants(self) -> impl Iterator<Item = Self> {
        (self.at..self.end()).map(move |at| self.moved_to(at))
    }

    /// Each object in this node, before the objects that it holds.
    pub(crate) fn objects(self) -> impl Iterator<Item = Members<'a>> {
        self.descendants().filter_map(|node| match node.token() {
            Token::Object { len, .. } => Some(Members {
                next: node.moved_to(node.at + 1),
                left: len,
            }),
            _ => None,
        })
    }

    pub(crate) fn to_value(self) -> Value {
        match self.view() {
            View::Null => Value::Null,
            View::Bool(value) => value.into(),
            View::Number(number) => number.into(),
            View::String(text) => text.into(),
            View::Array(items) => Value::Array(items.map(Self::to_value).collect()),
            View::Object(members) => {
                let mut object = Map::new();
                for (key, value) in members {
                    object.insert(key.as_key().into(), value.to_value());
                }
                object.into()
            }
        }
    }
}

/// The rest of an array.
#[derive(Clone)]
pub(crate) struct Items<'a> {
    next: Node<'a>,
    left: u32,
}

impl<'a> Iterator for Items<'a> {
    type Item = Node<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<'a>> {
        self.left = self.left.checked_sub(1)?;
        let item = self.next;
        self.next.at = item.end();
        Some(item)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left as usize, Some(self.left as usize))
    }
}

impl ExactSizeIterator for Items<'_> {}

/// The rest of an object, as keys and values in the order of the text.
#[derive(Clone)]
pub(crate) struct Members<'a> {
    next: Node<'a>,
    left: u32,
}

impl<'a> Members<'a> {
    pub(crate) fn get(&self, name: &str) -> Option<Node<'a>> {
        let (_, value) = self.clone().find(|(key, _)| key.as_key() == name)?;
        Some(value)
    }

    /// The keys in order, each with its value.
    pub(super) fn sorted(self) -> impl Iterator<Item = (&'a str, Node<'a>)> {
        let first = self.next;
        // A heap sorts in a fraction of the code of `sort`.
        let mut heap = BinaryHeap::with_capacity(self.len());
        for (key, value) in self {
            heap.push((key.as_key(), value.at));
        }
        let sorted = heap.into_sorted_vec().into_iter();
        sorted.map(move |(key, at)| (key, first.moved_to(at)))
    }

    fn repeated_key(mut self) -> Option<&'a str> {
        if self.len() > 8 {
            let mut previous = None;
            let mut keys = self.sorted().map(|(key, _)| key);
            return keys.find(|key| previous.replace(*key) == Some(*key));
        }
        while let Some((key, _)) = self.next() {
            if self.get(key.as_key()).is_some() {
                return key.as_str();
            }
        }
        None
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = (Node<'a>, Node<'a>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        let key = self.next;
        let value = key.moved_to(key.at + 1);
        self.next.at = value.end();
        Some((key, value))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left as usize, Some(self.left as usize))
    }
}

impl ExactSizeIterator for Members<'_> {}
