//! What can go wrong with the cart, said once for visitors and once for agents.

use std::fmt;

use leptos::{prelude::*, server_fn::codec::JsonEncoding};
use webmcp_leptos::prelude::*;

pub const MAX_QUANTITY: u32 = 99;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub enum CartError {
    NoSuchProduct,
    NotInCart,
    /// The cart has `room` for this many more of the product.
    Limit {
        room: u32,
    },
    /// The network or the server failed.
    Unreachable,
}

impl fmt::Display for CartError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchProduct => f.write_str("There is no such product."),
            Self::NotInCart => f.write_str("That product is not in the cart."),
            Self::Limit { .. } => write!(f, "A cart holds 1 to {MAX_QUANTITY} of a product."),
            Self::Unreachable => f.write_str(crate::feedback::UNREACHABLE),
        }
    }
}

impl CartError {
    /// An agent also gets a code to act on, and the field to correct.
    pub fn for_agent(&self) -> ToolError {
        let refusal = |code| ToolError::failed(self.to_string()).with_app_code(code);
        match self {
            Self::NoSuchProduct => refusal("no_such_product"),
            Self::NotInCart => refusal("not_in_cart"),
            Self::Limit { room: 0 } => refusal("cart_limit").with_field("sku", "has no room left"),
            Self::Limit { room } => {
                refusal("cart_limit").with_field("quantity", format!("must be at most {room}"))
            }
            // The request may have arrived although its answer did not.
            Self::Unreachable => ToolError::failed(
                "The shop did not answer. Read the cart before you change it again.",
            )
            .with_app_code("unreachable"),
        }
    }
}

impl FromServerFnError for CartError {
    type Encoder = JsonEncoding;

    fn from_server_fn_error(_: ServerFnErrorErr) -> Self {
        Self::Unreachable
    }
}

impl From<ServerFnError> for CartError {
    fn from(_: ServerFnError) -> Self {
        Self::Unreachable
    }
}
