//! Long results, a page at a time.

use serde::{Deserialize, Serialize};

const DEFAULT_LIMIT: u32 = 20;
const MAX_LIMIT: u32 = 100;

/// Which part of a long list an agent wants. Flatten it into a tool's input.
///
/// It adds the optional fields `offset` and `limit`. A page has 20 items unless the agent asks
/// otherwise, and at most 100.
///
/// ```
/// use leptos::prelude::*;
/// use webmcp_leptos::{Paging, prelude::*};
///
/// #[derive(Deserialize, JsonSchema)]
/// struct FindFlights {
///     /// The destination's airport code.
///     to: String,
///     #[serde(flatten)]
///     paging: Paging,
/// }
///
/// #[derive(Clone, Serialize)]
/// struct Flight {
///     number: String,
///     to: String,
/// }
///
/// #[component]
/// fn Flights(flights: Signal<Vec<Flight>>) -> impl IntoView {
///     let find = move |FindFlights { to, paging }| {
///         let matches = flights.get().into_iter().filter(|flight| flight.to == to);
///         Json(paging.page_of(matches))
///     };
///     use_webmcp_tool(Tool::new("find_flights", "List flights", find).read_only());
/// }
/// ```
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
// The text above is for developers, and would otherwise describe the tool's input.
#[cfg_attr(
    feature = "schemars",
    derive(schemars::JsonSchema),
    schemars(description = "")
)]
#[serde(default)]
pub struct Paging {
    /// How many items to skip. For the next page, give the last answer's next_offset.
    offset: u32,
    /// The most items to return.
    #[cfg_attr(feature = "schemars", schemars(range(min = 1, max = MAX_LIMIT)))]
    limit: u32,
}

impl Default for Paging {
    fn default() -> Self {
        Self {
            offset: 0,
            limit: DEFAULT_LIMIT,
        }
    }
}

impl Paging {
    /// For a page's own pager, so that it can share a function with the tool.
    pub fn new(offset: u32, limit: u32) -> Self {
        Self { offset, limit }
    }

    /// How many items to skip.
    pub fn offset(self) -> usize {
        self.offset as usize
    }

    /// The most items to return. It is 1 to 100 even if no schema has checked the input.
    pub fn limit(self) -> usize {
        self.limit.clamp(1, MAX_LIMIT) as usize
    }

    /// The wanted part of `all`.
    pub fn page_of<T>(self, all: impl IntoIterator<Item = T>) -> Paged<T> {
        let mut all = all.into_iter().fuse();
        let skipped = all.by_ref().take(self.offset()).count();
        let items: Vec<_> = all.by_ref().take(self.limit()).collect();
        let total = skipped + items.len() + all.count();
        self.page(items, total)
    }

    /// The answer for `items` that a database has already cut to the [offset](Self::offset) and the
    /// [limit](Self::limit), out of `total`.
    pub fn page<T>(self, items: Vec<T>, total: usize) -> Paged<T> {
        let end = self.offset().saturating_add(items.len());
        // An empty page must not send the agent round in a circle.
        let next_offset = (!items.is_empty() && end < total).then_some(end);
        let note = match next_offset {
            Some(next) => Some(format!(
                "For the other {}, call again with the same input and offset {next}.",
                total - next
            )),
            None if total > 0 && self.offset() >= total => Some(format!(
                "The offset is past the end. Give one below {total}."
            )),
            None => None,
        };
        Paged {
            items,
            total,
            next_offset,
            note,
        }
    }
}

/// One page of a long list, which [`Paging`] makes.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, Serialize)]
#[cfg_attr(
    feature = "schemars",
    derive(schemars::JsonSchema),
    schemars(description = "")
)]
#[non_exhaustive]
pub struct Paged<T> {
    /// The items of this page.
    pub items: Vec<T>,
    /// How many items all pages have together.
    #[cfg_attr(feature = "schemars", schemars(with = "u32"))]
    pub total: usize,
    /// The offset of the next page, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "schemars", schemars(with = "Option<u32>"))]
    pub next_offset: Option<usize>,
    /// How to get the rest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}
