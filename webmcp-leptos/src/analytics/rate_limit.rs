//! Limits the posts of each address in a minute.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

/// Further addresses share one allowance, so that memory stays bounded.
const MAX_ADDRESSES: usize = 100_000;

type Posts = HashMap<Option<IpAddr>, u32>;

#[derive(Clone)]
pub(super) struct RateLimit {
    per_minute: u32,
    this_minute: Arc<Mutex<Posts>>,
}

impl RateLimit {
    pub(super) fn new(per_minute: u32) -> Self {
        Self {
            per_minute,
            this_minute: Arc::default(),
        }
    }

    /// Counts a post, and tells whether it is within the limit.
    pub(super) fn admits(&self, address: Option<IpAddr>) -> bool {
        let mut posts = self.posts();
        if posts.is_empty() {
            self.forget_in_a_minute();
        }
        let has_room = posts.len() < MAX_ADDRESSES || posts.contains_key(&address);
        let count = posts.entry(address.filter(|_| has_room)).or_default();
        *count = count.saturating_add(1);
        *count <= self.per_minute
    }

    fn forget_in_a_minute(&self) {
        let limit = self.clone();
        let minute = tokio::time::sleep(Duration::from_secs(60));
        tokio::spawn(async move {
            minute.await;
            *limit.posts() = Posts::new();
        });
    }

    fn posts(&self) -> MutexGuard<'_, Posts> {
        self.this_minute
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}
