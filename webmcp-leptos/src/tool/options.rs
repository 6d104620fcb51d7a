use super::Annotations;
use crate::schema::Limits;

/// The settings that every kind of tool has.
#[derive(Clone, Default)]
pub(crate) struct Options {
    pub(crate) annotations: Annotations,
    pub(crate) exposed_to: Vec<String>,
    pub(crate) limits: Limits,
    /// `None` leaves it to `read_only`.
    pub(crate) on_unmount: Option<OnUnmount>,
    pub(crate) one_call_at_a_time: bool,
}

/// What becomes of a running call when its tool leaves the page.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OnUnmount {
    Finish,
    Stop,
}

/// The builder methods for [`Options`], which `self` keeps at the given field path.
macro_rules! option_methods {
    ($($field:tt).+) => {
        /// Says that the tool changes nothing. Its calls answer without waiting for the page, and
        /// are dropped on cancel or unmount.
        pub fn read_only(mut self) -> Self {
            self.$($field).+.annotations.read_only = true;
            self
        }

        /// Says that results may hold text from third parties, which the agent must not obey.
        pub fn untrusted_content(mut self) -> Self {
            self.$($field).+.annotations.untrusted_content = true;
            self
        }

        /// Says that the tool does something that matters or is hard to undo.
        pub fn consequential(mut self) -> Self {
            self.$($field).+.annotations.consequential = true;
            self
        }

        /// Says that the tool is for developers. A client may hide it from its agent.
        pub fn debugging(mut self) -> Self {
            self.$($field).+.annotations.debugging = true;
            self
        }

        /// Lets frames of these secure origins see the tool.
        pub fn exposed_to(mut self, origins: impl IntoIterator<Item = impl Into<String>>) -> Self {
            self.$($field).+.exposed_to = origins.into_iter().map(Into::into).collect();
            self
        }

        /// Drops a call when the tool is unmounted, and tells the agent that its outcome is unknown.
        /// Without this, a call that writes runs to its end.
        pub fn stop_on_unmount(mut self) -> Self {
            self.$($field).+.on_unmount = Some($crate::tool::OnUnmount::Stop);
            self
        }

        /// The largest input, in bytes of JSON. The default is 1 MiB. A higher limit also allows
        /// more values in an input, which is one for each eight bytes.
        pub fn max_input_bytes(mut self, bytes: usize) -> Self {
            self.$($field).+.limits.bytes = bytes;
            self
        }

        /// How deep the input may nest. The default is 64 levels, and the most is 127.
        pub fn max_input_depth(mut self, levels: usize) -> Self {
            self.$($field).+.limits.depth = levels.min($crate::json::DEEPEST);
            self
        }
    };
}

pub(crate) use option_methods;
