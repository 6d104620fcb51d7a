//! The devtools panel. It knows of tools only what the public API tells any app.

mod calls_tab;
mod checks_tab;
mod export;
mod input_form;
mod log;
mod tools_tab;

use leptos::{ev::KeyboardEvent, html, prelude::*};
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;

use self::{calls_tab::CallsTab, checks_tab::ChecksTab, log::Log, tools_tab::ToolsTab};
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

const TABS: [&str; 3] = ["Tools", "Calls", "Checks"];

#[component]
fn Panel() -> impl IntoView {
    let (is_open, tab) = (RwSignal::new(false), RwSignal::new(0));
    let host = crate::use_webmcp_host();
    let is_needed =
        move |before: Option<&bool>| before == Some(&true) || is_open.get() || host.get().is_some();
    let log = Log::start(Memo::new(is_needed));
    let (launcher, tab_buttons) = (
        NodeRef::<html::Button>::new(),
        TABS.map(|_| NodeRef::<html::Button>::new()),
    );
    Effect::new(move || {
        if let Some(button) = tab_buttons[tab.get()].get().filter(|_| is_open.get()) {
            _ = button.focus();
        }
    });
    let close = move || {
        is_open.set(false);
        _ = launcher.get_untracked().map(|button| button.focus());
    };
    let switch_tab = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowRight" => tab.update(|tab| *tab = (*tab + 1) % TABS.len()),
        "ArrowLeft" => tab.update(|tab| *tab = (*tab + TABS.len() - 1) % TABS.len()),
        _ => {}
    };
    let tab_button = move |index: usize| {
        let is_current = move || tab.get() == index;
        view! {
            <button
                role="tab"
                node_ref=tab_buttons[index]
                aria-selected=move || is_current().to_string()
                tabindex=move || if is_current() { 0 } else { -1 }
                on:click=move |_| tab.set(index)
            >
                {TABS[index]}
            </button>
        }
    };
    let contents = move || match tab.get() {
        0 => view! { <ToolsTab log /> }.into_any(),
        1 => view! { <CallsTab log /> }.into_any(),
        _ => view! { <ChecksTab log /> }.into_any(),
    };

    view! {
        <aside aria-label="WebMCP devtools" on:keydown=move |event| if event.key() == "Escape" { close() }>
            <button class="launcher" node_ref=launcher aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.set(!is_open.get())>
                "WebMCP"
            </button>
            <Show when=move || is_open.get()>
                <div class="panel">
                    <div class="bar">
                        <div role="tablist" aria-label="Devtools" on:keydown=switch_tab>{(0..TABS.len()).map(tab_button).collect_view()}</div>
                        <button class="close" aria-label="Close" on:click=move |_| close()>"×"</button>
                    </div>
                    <div role="tabpanel" aria-label=move || TABS[tab.get()]>{contents}</div>
                </div>
            </Show>
        </aside>
    }
}

/// A labelled block of text that a keyboard can scroll.
#[component]
fn Code(label: &'static str, #[prop(into)] text: String) -> impl IntoView {
    view! { <h3>{label}</h3> <pre tabindex="0" role="group" aria-label=label>{text}</pre> }
}

/// What an agent receives.
fn wire(result: &crate::ToolResult) -> String {
    result
        .as_ref()
        .map_or_else(crate::ToolError::to_wire, |output| {
            output.to_wire().into_owned()
        })
}
