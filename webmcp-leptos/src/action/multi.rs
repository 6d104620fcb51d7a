//! A `MultiAction` keeps each submission apart, so calls need not take turns.

use futures::future::LocalBoxFuture;
use leptos::prelude::*;

use super::{
    ActionOutput,
    tracker::{RESULT_LIMIT, Tracker, no_result, unattributable},
};
use crate::{
    platform::{unless, until, within},
    tool::ToolResult,
};

pub(super) struct MultiTracker<I, O> {
    /// Counted, because a call that writes outlives its component.
    submissions: ArcReadSignal<Vec<ArcSubmission<I, O>>>,
}

impl<I: Send + Sync + 'static, O: ActionOutput> MultiTracker<I, O> {
    pub(super) fn new(action: MultiAction<I, O>) -> Self {
        let submissions = action.submissions().into();
        Self { submissions }
    }

    fn since(&self, count: usize) -> Vec<ArcSubmission<I, O>> {
        let all = self.submissions.read_untracked();
        all.iter().skip(count).cloned().collect()
    }
}

impl<I, O> Clone for MultiTracker<I, O> {
    fn clone(&self) -> Self {
        let submissions = self.submissions.clone();
        Self { submissions }
    }
}

impl<I: Send + Sync + 'static, O: ActionOutput> Tracker for MultiTracker<I, O> {
    fn is_idle(&self) -> bool {
        true
    }

    fn follow_until<'a>(
        &'a self,
        dispatch: Box<dyn FnOnce() + 'a>,
        patience: LocalBoxFuture<'a, ()>,
    ) -> LocalBoxFuture<'a, Option<ToolResult>> {
        let before = self.submissions.with_untracked(Vec::len);
        dispatch();
        let mut new = self.since(before);
        Box::pin(async move {
            if new.is_empty() {
                let all = self.submissions.clone();
                _ = unless(until(move || all.read().len() > before), patience).await;
                new = self.since(before);
            }
            match new.as_slice() {
                [] => None,
                [ours] => Some(result_of(ours).await),
                _ => Some(Err(unattributable())),
            }
        })
    }
}

async fn result_of<I: 'static, O: ActionOutput>(submission: &ArcSubmission<I, O>) -> ToolResult {
    let pending = submission.pending();
    let ended = within(RESULT_LIMIT, until(move || !pending.get())).await;
    ended.ok_or_else(no_result)?;
    let answer = submission
        .value()
        .with_untracked(|value| value.as_ref().map(O::answer));
    answer.unwrap_or_else(|| Err(unattributable()))
}
