use std::{
    hash::{Hash, Hasher},
    panic::Location,
    sync::Arc,
};

use leptos::prelude::*;
use serde_json::Value;

use super::{
    door::{self, Engine},
    handle,
};
use crate::{
    host::HostKind,
    page::{Mounted, demand},
    platform::watch,
    registry::ToolStatus,
    tool::{Annotations, Descriptor, ToolResult},
};

/// The tools that the page offers now, by name, from every component, island and form.
///
/// It is the same with or without a host, and notifies once per batch of changes. In a split build
/// it makes the page fetch its tools' code, so call it only where the list is shown.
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
    mirror(RegisteredTool::offered)
}

/// Like [`use_registered_tools`], with the tools that are disabled, shadowed or cannot be defined.
/// A name can therefore occur more than once.
pub fn use_declared_tools() -> Signal<Vec<RegisteredTool>> {
    mirror(RegisteredTool::declared)
}

/// The browser's WebMCP host, if it has one. It is set if one arrives later.
///
/// # On the server
///
/// It is `None`, and stays so until hydration has ended.
pub fn use_webmcp_host() -> Signal<Option<HostKind>> {
    mirror(|| demand::host().map(|host| host.kind()))
}

/// A signal of the caller's own, which starts as on the server so that hydration matches.
pub(super) fn mirror<T: Default + PartialEq + Send + Sync + 'static>(read: fn() -> T) -> Signal<T> {
    let signal = RwSignal::new(T::default());
    watch(Box::new(move || {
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
    fn of((descriptor, mounted): (Arc<Descriptor>, Arc<Mounted>)) -> Self {
        Self {
            descriptor,
            mounted,
        }
    }

    pub(crate) fn offered() -> Vec<Self> {
        demand::want();
        let tools = door::engine().map(|engine| engine.offered());
        tools.into_iter().flatten().map(Self::of).collect()
    }

    pub(crate) fn declared() -> Vec<Self> {
        demand::want();
        let tools = door::engine().map(|engine| engine.declared());
        tools.into_iter().flatten().map(Self::of).collect()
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

    /// The JSON Schema of its answer, if it advertises one.
    pub fn output_schema(&self) -> Option<&Value> {
        self.descriptor.output_schema.as_deref()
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
        handle::call(Some(self.mounted.clone()), input)
    }
}

/// WebMCP's tool dictionary: all that a host is told of the tool.
impl serde::Serialize for RegisteredTool {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.descriptor.as_ref().serialize(serializer)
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
