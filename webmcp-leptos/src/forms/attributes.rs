use leptos::{
    attr::{
        AttributeValue,
        custom::{CustomAttr, custom_attribute},
    },
    html::HtmlElement,
    prelude::AddAnyAttr,
};

macro_rules! attributes {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        fn $name<V: AttributeValue>(self, value: V) -> Self::Output<CustomAttr<&'static str, V>> {
            self.add_any_attr(custom_attribute(stringify!($name), value))
        }
    )*};
}

/// The attributes of a form tool, for any element in `view!`. On a component, spread [`tool_form`](crate::tool_form).
pub trait ToolAttributes: AddAnyAttr + Sized {
    attributes! {
        /// A form's name as a tool.
        toolname
        /// What the form does.
        tooldescription
        /// The form's name for people.
        tooltitle
        /// Lets an agent send the form, and not only fill it in.
        toolautosubmit
        /// What a control, or the group in a fieldset, is for. It also offers a control that would
        /// otherwise be withheld.
        toolparamdescription
    }
}

impl<E, Attributes, Children> ToolAttributes for HtmlElement<E, Attributes, Children> where
    Self: AddAnyAttr
{
}
