//! Whether a person who has the form in front of them can see a control.
//!
//! Only what lies between the control and its form counts, and only by its styles, so that a form
//! in a closed dialog or tab has the same fields as when it is open.

use leptos::prelude::window;
use web_sys::{CssStyleDeclaration, Element, HtmlFormElement};

use super::{
    constraints::number,
    control::{Control, controls_of},
};
use crate::{
    forms::node::{contains, is, options, select},
    platform::invoke,
};

pub(super) fn can_be_seen(control: &Control, form: &HtmlFormElement) -> bool {
    // A styled checkbox or select is often invisible itself, and used through its label.
    is_shown(control, form)
        || ((control.is_toggle() || control.is_select()) && has_shown_label(control, form))
        || widget_of(control).is_some_and(|widget| is_shown(&widget, form))
}

pub(super) fn has_shown_label(control: &Control, form: &HtmlFormElement) -> bool {
    control.labels().iter().any(|label| is_shown(label, form))
}

/// The combobox that a script has put right after a `<select>`, to stand in for it.
pub(super) fn widget_of(control: &Control) -> Option<Element> {
    const WIDGET: &str = "[role=combobox]:not(select, [name])";
    let next = is(control, "select").then(|| control.next_element_sibling())??;
    let inner = select(&next, WIDGET).next();
    inner.or(is(&next, WIDGET).then_some(next))
}

/// Whether the form itself is on show, as one in a closed dialog or menu is not.
pub(crate) fn is_on_show(form: &HtmlFormElement) -> bool {
    let strictly = options(r#"{"visibilityProperty":true}"#);
    let is_rendered = |element: &Element| {
        invoke(element, "checkVisibility", &strictly).is_none_or(|answer| answer.is_truthy())
    };
    // A form with `display: contents` has no box of its own.
    is_rendered(form) || controls_of(form).any(|control| is_rendered(&control))
}

pub(super) fn is_shown(element: &Element, form: &HtmlFormElement) -> bool {
    let is_invisible = |element: &Element| {
        style(element).is_some_and(|style| property(&style, "visibility") != "visible")
    };
    let mut ancestors =
        std::iter::successors(Some(element.clone()), |element| element.parent_element())
            .take_while(|ancestor| !contains(ancestor, form));
    (!is_invisible(element) || is_invisible(form))
        && !ancestors.any(|ancestor| hides(&ancestor, ancestor == *element))
}

fn style(element: &Element) -> Option<CssStyleDeclaration> {
    window().get_computed_style(element).ok()?
}

fn property(style: &CssStyleDeclaration, name: &str) -> String {
    style.get_property_value(name).unwrap_or_default()
}

fn hides(element: &Element, is_the_control: bool) -> bool {
    // A person can open these.
    if is(element, "dialog, [popover], [role=tabpanel]") {
        return false;
    }
    let Some(style) = style(element) else {
        return false;
    };
    let value = |name| property(&style, name);
    let pixels = |name| value(name).strip_suffix("px").and_then(number)?.as_f64();
    let is_tiny = || {
        ["width", "height", "max-width", "max-height"]
            .into_iter()
            .any(|side| pixels(side).is_some_and(|size| size <= 1.0))
    };
    let is_far_away = |side| pixels(side).is_some_and(|offset| offset <= -500.0);
    is(element, "[inert], [aria-hidden=true]")
        || value("display") == "none"
        || value("opacity") == "0"
        || (value("position") != "static" && ["left", "top", "right"].into_iter().any(is_far_away))
        || ["margin-left", "margin-top"].into_iter().any(is_far_away)
        || ((is_the_control || value("overflow") != "visible") && is_tiny())
        || value("clip").starts_with("rect(0px, 0px")
        || value("clip").starts_with("rect(1px, 1px")
        || matches!(value("clip-path").as_str(), "inset(50%)" | "inset(100%)")
        || value("transform").starts_with("matrix(0, 0, 0, 0,")
}
