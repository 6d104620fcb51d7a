//! Which edge the panel sits on, and how much of the window it takes.

use leptos::{
    ev::{KeyboardEvent, PointerEvent},
    prelude::*,
};
use send_wrapper::SendWrapper;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

const AT_BOTTOM: f64 = 50.0;
const ON_RIGHT: f64 = 35.0;
const SMALLEST: f64 = 20.0;
const LARGEST: f64 = 95.0;
const KEY_STEP: f64 = 5.0;

#[derive(Clone, Copy)]
pub(super) struct Dock {
    is_right: RwSignal<bool>,
    /// Of the window's height at the bottom, and of its width on the right.
    percent: RwSignal<f64>,
}

impl Dock {
    pub(super) fn new() -> Self {
        Self {
            is_right: RwSignal::new(false),
            percent: RwSignal::new(AT_BOTTOM),
        }
    }

    pub(super) fn side(self) -> &'static str {
        if self.is_right.get() {
            "right"
        } else {
            "bottom"
        }
    }

    /// In a small window the panel takes more than its share, so that it stays usable.
    pub(super) fn css_size(self) -> String {
        let percent = self.percent.get();
        match self.is_right.get() {
            true => format!("max(min(320px, 100vw), {percent}vw)"),
            false => format!("max(min(240px, 100dvh), {percent}dvh)"),
        }
    }

    fn switch_side(self) {
        let is_right = !self.is_right.get();
        self.is_right.set(is_right);
        self.resize(if is_right { ON_RIGHT } else { AT_BOTTOM });
    }

    fn resize(self, percent: f64) {
        self.percent.set(percent.clamp(SMALLEST, LARGEST));
    }

    /// Until the current owner's cleanup, all of the page can be scrolled into view beside the panel.
    pub(super) fn make_room_on_page(self) {
        Effect::new(move || {
            for property in ["margin", "scroll-padding"] {
                set_on_root(format!("{property}-{}", self.side()), &self.css_size());
            }
        });
    }
}

/// Sets a style of the `html` element until the current owner's cleanup.
fn set_on_root(property: String, value: &str) {
    let Some(root) = document().document_element() else {
        return;
    };
    let style = SendWrapper::new(HtmlElement::style(root.unchecked_ref()));
    let before = style.get_property_value(&property).unwrap_or_default();
    _ = style.set_property(&property, value);
    on_cleanup(move || _ = style.set_property(&property, &before));
}

#[component]
pub(super) fn DockButton(dock: Dock) -> impl IntoView {
    let label = move || match dock.is_right.get() {
        true => "Dock below",
        false => "Dock right",
    };
    view! { <button class="dock" on:click=move |_| dock.switch_side()>{label}</button> }
}

/// The panel's inner edge, which a pointer drags and the arrow keys move.
#[component]
pub(super) fn Resizer(dock: Dock) -> impl IntoView {
    let grab = |event: PointerEvent| {
        _ = event_target::<Element>(&event).set_pointer_capture(event.pointer_id());
    };
    let drag = move |event: PointerEvent| {
        if !event_target::<Element>(&event).has_pointer_capture(event.pointer_id()) {
            return;
        }
        let (position, extent) = match dock.is_right.get() {
            true => (event.client_x(), window().inner_width()),
            false => (event.client_y(), window().inner_height()),
        };
        if let Some(extent) = extent.ok().and_then(|extent| extent.as_f64()) {
            dock.resize(100.0 * (1.0 - f64::from(position) / extent));
        }
    };
    let step = move |event: KeyboardEvent| {
        let step = match event.key().as_str() {
            "ArrowUp" | "ArrowLeft" => KEY_STEP,
            "ArrowDown" | "ArrowRight" => -KEY_STEP,
            _ => return,
        };
        event.prevent_default();
        dock.resize(dock.percent.get() + step);
    };
    view! {
        <div
            role="separator"
            tabindex="0"
            aria-label="Panel size"
            aria-orientation=move || if dock.is_right.get() { "vertical" } else { "horizontal" }
            aria-valuenow=move || dock.percent.get().round().to_string()
            on:pointerdown=grab
            on:pointermove=drag
            on:keydown=step
        ></div>
    }
}
