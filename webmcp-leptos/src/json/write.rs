//! Writes part of a tape as compact JSON.

use super::tape::{Node, View};

impl Node<'_> {
    pub(crate) fn to_text(self) -> String {
        self.written(usize::MAX, false)
    }

    /// The text, which is cut off or wrong only after `bytes`. The rest costs nothing.
    pub(crate) fn start_of_text(self, bytes: usize) -> String {
        self.written(bytes, false)
    }

    /// Text that two values share only if they are equal, if it is no longer than `bytes`.
    pub(crate) fn identity(self, bytes: usize) -> String {
        self.written(bytes, true)
    }

    fn written(self, limit: usize, sorts_keys: bool) -> String {
        let mut writer = Writer {
            text: String::new(),
            limit,
            sorts_keys,
        };
        writer.value(self);
        writer.text
    }
}

struct Writer {
    text: String,
    limit: usize,
    sorts_keys: bool,
}

impl Writer {
    fn value(&mut self, node: Node) {
        match node.view() {
            View::String(text) => self.string(text),
            View::Array(items) => self.list("[", &mut items.map(|item| (None, item)), "]"),
            View::Object(members) if self.sorts_keys => {
                let mut entries = members.sorted().map(|(key, value)| (Some(key), value));
                self.list("{", &mut entries, "}");
            }
            View::Object(members) => {
                let mut entries = members.map(|(key, value)| (key.as_str(), value));
                self.list("{", &mut entries, "}");
            }
            _ => self.text += &super::text(&node.to_value()),
        }
    }

    fn string(&mut self, text: &str) {
        let start = &text[..text.ceil_char_boundary(self.limit)];
        self.text += &super::text(&start.into());
    }

    fn list(
        &mut self,
        open: &str,
        entries: &mut dyn Iterator<Item = (Option<&str>, Node)>,
        close: &str,
    ) {
        self.text += open;
        for (index, (key, value)) in entries.enumerate() {
            if self.text.len() > self.limit {
                return;
            }
            if index > 0 {
                self.text.push(',');
            }
            if let Some(key) = key {
                self.string(key);
                self.text.push(':');
            }
            self.value(value);
        }
        self.text += close;
    }
}
