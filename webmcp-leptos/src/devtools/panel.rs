//! The launcher, the frame and its tabs.

use leptos::{ev::KeyboardEvent, html, prelude::*};

use super::{
    calls_tab::CallsTab,
    checks_tab::ChecksTab,
    dock::{Dock, DockButton, Resizer},
    log::Log,
    tools_tab::{ToolsState, ToolsTab},
};
use crate::use_webmcp_host;

const TABS: [&str; 3] = ["Tools", "Calls", "Checks"];

/// All state is made here, so that it outlasts a change of tab and closing the panel.
#[component]
pub(super) fn Panel() -> impl IntoView {
    let is_open = RwSignal::new(false);
    let tab = RwSignal::new(0);
    let host = use_webmcp_host();
    let is_needed =
        move |before: Option<&bool>| before == Some(&true) || is_open.get() || host.get().is_some();
    let log = Log::start(Memo::new(is_needed));
    let dock = Dock::new();
    let state = ToolsState::new();
    let chosen_call = RwSignal::new(None);

    let contents = move |index| match index {
        0 => view! { <ToolsTab log state /> }.into_any(),
        1 => view! { <CallsTab log chosen=chosen_call /> }.into_any(),
        _ => view! { <ChecksTab log /> }.into_any(),
    };
    let toggle = move |_| is_open.update(|is_open| *is_open = !*is_open);
    let close_on_escape = move |event: KeyboardEvent| {
        if event.key() == "Escape" {
            is_open.set(false);
        }
    };
    view! {
        <aside aria-label="WebMCP devtools" on:keydown=close_on_escape>
            <button class="launcher" hidden=is_open on:click=toggle>"WebMCP"</button>
            <Show when=move || is_open.get()>
                <Frame dock>
                    <div class="bar">
                        <Tabs tab />
                        <DockButton dock />
                        <button class="close" aria-label="Close" on:click=toggle>"×"</button>
                    </div>
                    // Keyed, so that no tab starts at another's scroll position.
                    <For each=move || [tab.get()] key=|index| *index let:index>
                        <div role="tabpanel" aria-label=TABS[index]>{contents(index)}</div>
                    </For>
                </Frame>
            </Show>
        </aside>
    }
}

#[component]
fn Frame(dock: Dock, children: Children) -> impl IntoView {
    dock.make_room_on_page();
    view! {
        <div class="panel" data-side=move || dock.side() style=("--size", move || dock.css_size())>
            {children()}
            <Resizer dock />
        </div>
    }
}

#[component]
fn Tabs(tab: RwSignal<usize>) -> impl IntoView {
    let buttons = TABS.map(|_| NodeRef::<html::Button>::new());
    Effect::new(move || _ = buttons[tab.get()].get().map(|button| button.focus()));
    let switch = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowRight" => tab.update(|tab| *tab = (*tab + 1) % TABS.len()),
        "ArrowLeft" => tab.update(|tab| *tab = (*tab + TABS.len() - 1) % TABS.len()),
        _ => {}
    };
    let button = move |index: usize| {
        let is_current = move || tab.get() == index;
        view! {
            <button
                role="tab"
                node_ref=buttons[index]
                aria-selected=move || is_current().to_string()
                tabindex=move || if is_current() { 0 } else { -1 }
                on:click=move |_| tab.set(index)
            >
                {TABS[index]}
            </button>
        }
    };
    view! {
        <div role="tablist" aria-label="Devtools" on:keydown=switch>
            {(0..TABS.len()).map(button).collect_view()}
        </div>
    }
}
