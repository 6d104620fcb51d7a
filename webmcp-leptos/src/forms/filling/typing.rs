//! Setting one field, with the events that a person's edit would cause. The real focus stays where
//! it is.

use js_sys::Reflect;
use serde_json::Value;
use wasm_bindgen::JsCast;
use web_sys::{Event, EventInit, HtmlElement};

use crate::{
    forms::reading::{Control, Field, Kind, Pick, file_list, slot, text_set},
    json::{each, plain_text},
    platform::next_task,
};

pub(super) async fn set(field: &Field, value: &Value) {
    let controls = &field.controls;
    match &field.kind {
        Kind::Bound(binding) => slot(value.clone()).iter().for_each(&binding.write),
        Kind::Checkbox => tick(&controls[0], value == true).await,
        Kind::OneOf | Kind::SomeOf => pick(field, value).await,
        Kind::Values => {
            for (control, text) in controls.iter().zip(each(value).iter().map(plain_text)) {
                if text != control.value() {
                    edit(control, &|| control.set_value(&text)).await;
                }
            }
        }
        Kind::Files => {
            let files = file_list(each(value)).unwrap_or_default();
            edit(&controls[0], &|| {
                _ = Reflect::set(&controls[0], &"files".into(), &files)
            })
            .await;
        }
    }
}

async fn pick(field: &Field, value: &Value) {
    let (mut wanted, mut options) = (text_set(value), Vec::new());
    for pick in Pick::all(&field.controls) {
        let is_wanted = wanted.remove(&pick.value());
        match pick {
            // The browser unpicks the others.
            _ if matches!(field.kind, Kind::OneOf) && !is_wanted => {}
            Pick::Toggle(control) => tick(&control, is_wanted).await,
            Pick::Option(option) => options.push((option, is_wanted)),
        }
    }
    if !options.is_empty() {
        let select = || {
            options
                .iter()
                .for_each(|(option, is_wanted)| option.set_selected(*is_wanted))
        };
        edit(&field.controls[0], &select).await;
    }
}

async fn tick(control: &Control, checked: bool) {
    if control.checked() == checked {
        return;
    }
    if control.is_disabled() {
        return edit(control, &|| control.set_checked(checked)).await;
    }
    visit(control, &|| control.unchecked_ref::<HtmlElement>().click()).await;
}

async fn edit(control: &Control, change: &dyn Fn()) {
    let announced = || {
        change();
        fire(control, ["input", "change"]);
    };
    visit(control, &announced).await;
}

/// The page's effects run between the steps, as they would for a person.
async fn visit(control: &Control, act: &dyn Fn()) {
    fire(control, ["focus", "focusin"]);
    next_task().await;
    act();
    next_task().await;
    fire(control, ["blur", "focusout"]);
}

fn fire(control: &Control, names: [&str; 2]) {
    for name in names {
        let init = EventInit::new();
        init.set_bubbles(!matches!(name, "focus" | "blur"));
        init.set_composed(name != "change");
        _ = Event::new_with_event_init_dict(name, &init)
            .and_then(|event| control.dispatch_event(&event));
    }
}
