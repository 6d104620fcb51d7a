//! A booking form of stock Thaw controls that an agent can fill and send.
//!
//! Controls that hold their value in a named input need nothing. The others are bound to their
//! signals with `.field`, which also gives them a type.
#![cfg(feature = "csr")]
#![recursion_limit = "256"]

use chrono::{NaiveDate, NaiveTime};
use leptos::{ev::SubmitEvent, prelude::*};
use serde_json::{Value, json};
use thaw::*;
use wasm_bindgen::prelude::wasm_bindgen;
use webmcp_leptos::prelude::*;

const CITIES: [&str; 3] = ["Berlin", "Lyon", "Porto"];

#[wasm_bindgen(start)]
fn start() {
    mount_to_body(|| view! { <ConfigProvider><Booking /></ConfigProvider> });
}

#[component]
fn Booking() -> impl IntoView {
    let guest = RwSignal::new(String::new());
    let day = RwSignal::new(None::<NaiveDate>);
    let time = RwSignal::new(None::<NaiveTime>);
    let city = RwSignal::new(None::<String>);
    let room = RwSignal::new("single".to_owned());
    let (breakfast, quiet) = (RwSignal::new(false), RwSignal::new(false));
    let nights = RwSignal::new(1_u8);
    let warmth = RwSignal::new(20.0);
    let payment = RwSignal::new("now".to_owned());

    let save = Action::new(|booking: &Value| std::future::ready(Json(booking.clone())));
    let on_submit = move |event: SubmitEvent| {
        event.prevent_default();
        save.dispatch(json!({
            "guest": guest.get(), "day": day.get(), "time": time.get(), "city": city.get(),
            "room": room.get(), "breakfast": breakfast.get(), "quiet": quiet.get(),
            "nights": nights.get(), "warmth": warmth.get(), "payment": payment.get(),
        }));
    };
    let tool = tool_form("book_room", "Book a hotel room")
        .field("day", "The first night", day)
        .field("city", "Where the hotel is", city)
        .choices("city", || CITIES.to_vec())
        .field("quiet", "A quiet room", quiet)
        .field("warmth", "The room's temperature in °C", warmth)
        .auto_submit()
        .answer_with(save);

    view! {
        <form {..tool} on:submit=on_submit>
            <Field label="Guest" name="guest"><Input value=guest /></Field>
            <Field label="First night" name="day"><DatePicker value=day /></Field>
            <Field label="Arrival, as HH:MM:SS" name="time"><TimePicker value=time /></Field>
            <Field label="City" name="city">
                <Combobox selected_options=city>
                    {CITIES.map(|city| view! { <ComboboxOption value=city text=city /> })}
                </Combobox>
            </Field>
            <Field label="Room" name="room">
                <Select value=room><option>"single"</option><option>"double"</option></Select>
            </Field>
            <Switch name="breakfast" label="Breakfast" checked=breakfast />
            <Checkbox label="A quiet room" checked=quiet />
            <Field label="Nights" name="nights"><SpinButton<u8> value=nights step_page=1 min=1 max=4 /></Field>
            <Field label="Temperature" name="warmth"><Slider value=warmth min=16.0 max=26.0 /></Field>
            <Field label="Payment" name="payment">
                <RadioGroup value=payment>
                    <Radio value="now" label="Now" />
                    <Radio value="later" label="At the hotel" />
                </RadioGroup>
            </Field>
            <Button button_type=ButtonType::Submit>"Book"</Button>
        </form>
    }
}
