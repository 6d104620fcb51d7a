use std::{rc::Rc, sync::Arc};

use leptos::prelude::{Action, MultiAction};

use super::{ActionOutput, Tracker, multi::MultiTracker, single::SingleTracker};

/// Makes a tracker for one action.
pub(crate) type Track = Arc<dyn Fn() -> Rc<dyn Tracker> + Send + Sync>;

/// An action whose output type is erased. It cannot be named outside this crate, which seals
/// [`ToolAction`].
#[allow(missing_debug_implementations, reason = "no app can name it")]
pub struct AnyAction<I> {
    pub(crate) dispatch: Box<dyn Fn(I)>,
    pub(crate) track: Track,
}

/// An `Action`, a `MultiAction`, or the server's kind of either, that takes `I` and gives an
/// [`ActionOutput`]. `Kind` is inferred.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an action that a tool can answer from",
    note = "it must be an `Action`, a `ServerAction`, a `MultiAction` or a `ServerMultiAction`",
    note = "it must give a `Result` of something `Serialize`, `()`, a `String`, or `Json<T>`"
)]
pub trait ToolAction<I, Kind> {
    #[doc(hidden)]
    fn erase(self) -> AnyAction<I>;
}

#[derive(Debug)]
pub struct Single;
#[derive(Debug)]
pub struct Multi;

impl<I, O, A> ToolAction<I, (Single, O)> for A
where
    I: Send + Sync + 'static,
    O: ActionOutput,
    A: Into<Action<I, O>>,
{
    fn erase(self) -> AnyAction<I> {
        let action = self.into();
        AnyAction {
            dispatch: Box::new(move |input| _ = action.dispatch(input)),
            track: Arc::new(move || Rc::new(SingleTracker::new(action))),
        }
    }
}

impl<I, O, A> ToolAction<I, (Multi, O)> for A
where
    I: Send + Sync + 'static,
    O: ActionOutput,
    A: Into<MultiAction<I, O>>,
{
    fn erase(self) -> AnyAction<I> {
        let action = self.into();
        let tracker = MultiTracker::new(action);
        AnyAction {
            dispatch: Box::new(move |input| action.dispatch(input)),
            track: Arc::new(move || Rc::new(tracker.clone())),
        }
    }
}
