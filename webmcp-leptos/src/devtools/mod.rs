//! The devtools panel.

mod answer;
mod budget;
mod call_detail;
mod calls_tab;
mod checks_tab;
mod definition;
mod dock;
mod drafts;
mod export;
mod fields;
mod focus;
mod input;
mod log;
mod panel;
mod runner;
mod tools_tab;
mod widgets;

use leptos::prelude::*;
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;

use self::panel::Panel;
use crate::platform::styled_shadow;

/// A floating "WebMCP" button that opens a panel to see, try and check the page's tools.
///
/// It needs no WebMCP host. Anyone who sees the page can use it, so you may want it in debug builds only.
///
/// ```
/// use leptos::prelude::*;
/// use webmcp_leptos::prelude::*;
///
/// #[component]
/// fn App() -> impl IntoView {
///     view! { <main>"…"</main> <WebMcpDevtools /> }
/// }
/// ```
///
/// # On the server
///
/// It renders nothing. In the browser it adds itself to `body`, in a shadow root of its own.
#[component]
pub fn WebMcpDevtools() -> impl IntoView {
    Effect::new(|| _ = untrack(mount));
}

fn mount() -> Result<(), JsValue> {
    let (host, container) = (
        document().create_element("webmcp-devtools")?,
        document().create_element("div")?,
    );
    styled_shadow(&host, include_str!("panel.css"))?.append_child(&container)?;
    focus::keep_inside(&host, &container)?;
    document()
        .body()
        .ok_or(JsValue::NULL)?
        .append_child(&host)?;
    let mounted = SendWrapper::new((
        host,
        leptos::mount::mount_to(container.unchecked_into(), || Panel().into_any()),
    ));
    on_cleanup(move || mounted.0.remove());
    Ok(())
}
