use reactive_graph::{traits::Get, wrappers::read::ArcSignal};
use serde_json::Value;

use crate::schema::Choice;

/// One of a field's [live choices](crate::Tool::choices): a string or an integer, or a pair of one
/// and its label.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be one of a field's choices",
    note = "a choice is a string, an integer, or a `(value, label)` pair"
)]
pub trait IntoChoice: sealed::Choice + Clone + Send + Sync + 'static {}

impl<T: sealed::Choice + Clone + Send + Sync + 'static> IntoChoice for T {}

/// The choices that a signal has now, unless it has been disposed. It subscribes.
pub(crate) fn read_choices<C: IntoChoice>(choices: &ArcSignal<Vec<C>>) -> Option<Vec<Choice>> {
    Some(choices.try_get()?.into_iter().map(C::into_choice).collect())
}

pub(super) mod sealed {
    pub trait Choice {
        fn into_choice(self) -> super::Choice;
    }

    pub trait Value: Into<super::Value> {}
}

macro_rules! values {
    ($($value:ty),*) => {$(
        impl sealed::Value for $value {}

        impl sealed::Choice for $value {
            fn into_choice(self) -> Choice {
                Choice { value: self.into(), label: None }
            }
        }
    )*};
}

values!(String, &'static str);
values!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

impl<V: sealed::Value, L: Into<String>> sealed::Choice for (V, L) {
    fn into_choice(self) -> Choice {
        Choice {
            value: self.0.into(),
            label: Some(self.1.into()),
        }
    }
}
