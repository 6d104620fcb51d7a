/// What a confirm closure returns: a message, or an `Option` of one to ask only sometimes.
#[diagnostic::on_unimplemented(
    message = "`confirm` must return a string or an `Option` of one, not `{Self}`"
)]
pub trait IntoQuestion {
    /// The message, or `None` to run without asking.
    fn into_question(self) -> Option<String>;
}

impl IntoQuestion for String {
    fn into_question(self) -> Option<String> {
        Some(self)
    }
}

impl IntoQuestion for &str {
    fn into_question(self) -> Option<String> {
        Some(self.into())
    }
}

impl<T: IntoQuestion> IntoQuestion for Option<T> {
    fn into_question(self) -> Option<String> {
        self?.into_question()
    }
}

/// Any closure from a call's input to a question.
///
/// A plain string is not accepted in its place, as closures could then no longer infer their input.
#[diagnostic::on_unimplemented(
    message = "`confirm` takes a closure of the input, not `{Self}`",
    label = "for a fixed question, put `|_|` before it"
)]
pub trait ConfirmFn<I, Q>: Fn(&I) -> Q + 'static {}

#[diagnostic::do_not_recommend]
impl<I, Q, F: Fn(&I) -> Q + 'static> ConfirmFn<I, Q> for F {}
