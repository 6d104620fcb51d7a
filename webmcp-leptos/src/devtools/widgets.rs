//! Small parts that the tabs share.

use leptos::{
    ev::{KeyboardEvent, MouseEvent},
    prelude::*,
};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

/// A word whose colour says how things stand.
#[component]
pub(super) fn Badge(#[prop(into)] word: Signal<&'static str>) -> impl IntoView {
    view! { <span class="badge" data-kind=word>{word}</span> }
}

/// A labelled block of text that a keyboard can scroll.
#[component]
pub(super) fn Code(label: &'static str, #[prop(into)] text: String) -> impl IntoView {
    view! {
        <h3>{label}</h3>
        <pre tabindex="0" role="group" aria-label=label>{text}</pre>
    }
}

/// Indents a JSON object or array, with its keys in their order. Other text stays as it is.
pub(super) fn indented(text: &str) -> String {
    let parsed = js_sys::JSON::parse(text).ok();
    let indent = |value| {
        let no_replacer = wasm_bindgen::JsValue::NULL;
        js_sys::JSON::stringify_with_replacer_and_space(&value, &no_replacer, &2.into()).ok()
    };
    let json = parsed.filter(|value| value.is_object()).and_then(indent);
    json.map_or_else(|| text.into(), String::from)
}

/// A button that says why it cannot be pressed, and keeps the focus meanwhile. A double click
/// presses it once.
#[component]
pub(super) fn Button(
    label: &'static str,
    obstacle: Signal<Option<&'static str>>,
    #[prop(into)] on_press: Callback<()>,
) -> impl IntoView {
    let note_id = format!("why-{}", label.replace(' ', "-"));
    let press = move |click: MouseEvent| {
        // In a form this also takes Enter in a field, for which the browser clicks the button.
        click.prevent_default();
        if obstacle.get().is_none() && click.detail() < 2 {
            on_press.run(());
        }
    };
    view! {
        <button
            aria-disabled=move || obstacle.get().map(|_| "true")
            aria-describedby=note_id.clone()
            on:click=press
        >
            {label}
        </button>
        <span class="note obstacle" id=note_id>{obstacle}</span>
    }
}

/// A list of [`Row`]s. It is one stop for Tab, and the arrow keys, Home and End choose in it.
#[component]
pub(super) fn Rows(label: &'static str, children: Children) -> impl IntoView {
    let choose = |event: KeyboardEvent| {
        if let Some(row) = row_for_key(&event) {
            event.prevent_default();
            _ = row.focus();
            row.click();
        }
    };
    view! { <ul aria-label=label on:keydown=choose>{children()}</ul> }
}

fn row_for_key(event: &KeyboardEvent) -> Option<HtmlElement> {
    let item = event_target::<Element>(event).parent_element()?;
    let wanted = match event.key().as_str() {
        "ArrowDown" => item.next_element_sibling(),
        "ArrowUp" => item.previous_element_sibling(),
        "Home" => item.parent_element()?.first_element_child(),
        "End" => item.parent_element()?.last_element_child(),
        _ => None,
    };
    wanted?.first_element_child()?.dyn_into().ok()
}

#[component]
pub(super) fn Row(
    name: String,
    is_current: Signal<bool>,
    is_tab_stop: Signal<bool>,
    #[prop(into)] on_choose: Callback<()>,
    children: Children,
) -> impl IntoView {
    view! {
        <li>
            <button
                class="row"
                aria-current=move || is_current.get().then_some("true")
                tabindex=move || if is_tab_stop.get() { 0 } else { -1 }
                on:click=move |_| on_choose.run(())
            >
                <span class="name">{name}</span>
                {children()}
            </button>
        </li>
    }
}
