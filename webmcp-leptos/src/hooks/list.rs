use std::{
    hash::{Hash, Hasher},
    panic::Location,
    sync::Arc,
};

use leptos::prelude::*;
use serde_json::Value;

use crate::{
    host::HostKind,
    page::{self, Mounted, PageRegistry, runtime},
    registry::{Claim, ToolStatus},
    tool::{Annotations, Descriptor, ToolResult},
};

/// The tools that the page offers now, by name, from every component, island and form.
///
/// It is the same with or without a host, and notifies once per batch of changes.
///
/// ```
/// use leptos::prelude::*;
/// use webmcp_leptos::prelude::*;
///
/// #[component]
/// fn ToolList() -> impl IntoView {
///     let tools = use_registered_tools();
///     view! {
///         <For each=move || tools.get() key=Clone::clone let:tool>
///             <li>{tool.name().to_owned()}</li>
///         </For>
///     }
/// }
/// ```
///
/// # On the server
///
/// The list is empty, and stays so until hydration has ended.
pub fn use_registered_tools() -> Signal<Vec<RegisteredTool>> {
    mirror(|| page::read(RegisteredTool::offered))
}

/// Like [`use_registered_tools`], with the tools that are disabled, shadowed or cannot be defined.
/// A name can therefore occur more than once.
pub fn use_declared_tools() -> Signal<Vec<RegisteredTool>> {
    mirror(|| page::read(RegisteredTool::declared))
}

/// The browser's WebMCP host, if it has one. It is set if one arrives later.
///
/// # On the server
///
/// It is `None`, and stays so until hydration has ended.
pub fn use_webmcp_host() -> Signal<Option<HostKind>> {
    mirror(page::host_kind)
}

/// A signal of the caller's own, which starts as on the server so that hydration matches.
fn mirror<T: Default + PartialEq + Send + Sync + 'static>(read: fn() -> T) -> Signal<T> {
    let signal = RwSignal::new(T::default());
    runtime::watch(Box::new(move || {
        let value = read();
        signal.maybe_update(|current| std::mem::replace(current, value) != *current);
    }));
    signal.into()
}

/// One tool of the page, as it was described when the list was made.
///
/// Two are equal if they are the same tool with the same description, so it is its own `<For>` key.
#[derive(Clone)]
pub struct RegisteredTool {
    descriptor: Arc<Descriptor>,
    mounted: Arc<Mounted>,
}

impl RegisteredTool {
    fn of(claim: &Claim<Arc<Mounted>>) -> Self {
        Self {
            descriptor: claim.descriptor.clone(),
            mounted: claim.tool.clone(),
        }
    }

    pub(crate) fn offered(registry: &PageRegistry) -> Vec<Self> {
        registry.holders().map(Self::of).collect()
    }

    pub(crate) fn declared(registry: &PageRegistry) -> Vec<Self> {
        registry.claims().map(Self::of).collect()
    }

    /// The name that agents call it by.
    pub fn name(&self) -> &str {
        &self.descriptor.name
    }

    /// Its name for people.
    pub fn title(&self) -> Option<&str> {
        self.descriptor.title.as_deref()
    }

    /// What agents are told that it does.
    pub fn description(&self) -> &str {
        &self.descriptor.description
    }

    /// The JSON Schema that agents see. It is null if the tool failed for its schema.
    pub fn input_schema(&self) -> &Value {
        self.descriptor
            .schema
            .as_ref()
            .map_or(&Value::Null, |schema| schema.advertised())
    }

    /// Its hints for agents.
    pub fn annotations(&self) -> Annotations {
        self.descriptor.annotations
    }

    /// Where it stands with the host.
    pub fn status(&self) -> Signal<ToolStatus> {
        let mounted = self.mounted.clone();
        Signal::derive(move || mounted.status())
    }

    /// Where in the source it was defined.
    pub fn defined_at(&self) -> &'static Location<'static> {
        self.mounted.site
    }

    /// Calls the tool, as [`ToolHandle::call`](crate::ToolHandle::call) does.
    pub fn call(&self, input: Value) -> impl Future<Output = ToolResult> + Send + use<> {
        page::call_from_page(Some(self.mounted.clone()), input)
    }
}

impl PartialEq for RegisteredTool {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.descriptor, &other.descriptor)
    }
}

impl Eq for RegisteredTool {}

impl Hash for RegisteredTool {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.descriptor).hash(state);
    }
}

impl std::fmt::Debug for RegisteredTool {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("RegisteredTool").field(&self.name()).finish()
    }
}
