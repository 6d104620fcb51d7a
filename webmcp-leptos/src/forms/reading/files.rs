//! Files, as an agent sends them.

use js_sys::{Array, Uint8Array};
use leptos::prelude::window;
use serde_json::Value;
use wasm_bindgen::prelude::*;
use web_sys::{DataTransfer, File, FilePropertyBag};

use super::constraints::of_type;
use crate::{json::object, schema::closed_object};

pub(super) fn file_schema(multiple: bool) -> Value {
    let text = |description: &str| {
        object([
            ("type", "string".into()),
            ("description", description.into()),
        ])
    };
    let fields = object([
        ("name", of_type("string")),
        ("type", text("The media type")),
        ("base64", text("The contents")),
    ]);
    let file = closed_object(fields, &["name", "base64"]);
    if multiple {
        object([("type", "array".into()), ("items", file)])
    } else {
        file
    }
}

/// The `FileList` for an input.
pub(crate) fn file_list(files: &[Value]) -> Result<JsValue, JsValue> {
    let transfer = DataTransfer::new()?;
    for file in files {
        let text = |key| file[key].as_str().unwrap_or_default();
        let bytes: Vec<u8> = window()
            .atob(text("base64"))?
            .chars()
            .map(|byte| byte as u8)
            .collect();
        let options = FilePropertyBag::new();
        options.set_type(text("type"));
        let parts = Array::of1(&Uint8Array::from(&bytes[..]));
        transfer
            .items()
            .add_with_file(&File::new_with_u8_array_sequence_and_options(
                &parts,
                text("name"),
                &options,
            )?)?;
    }
    Ok(transfer.files().into())
}
