//! The cart. Buttons and tools dispatch the same actions, so the page reacts alike to both.

mod api;
mod error;

use leptos::prelude::*;
use leptos_router::hooks::{use_location, use_url};
use webmcp_leptos::prelude::*;

use self::{
    api::{AddToCart, Line, RemoveFromCart, get_cart},
    error::CartError,
};
use crate::{
    feedback::SendButton,
    products::{product, skus},
};

#[derive(Clone, Copy)]
pub struct Cart {
    pub add: ServerAction<AddToCart>,
    remove: ServerAction<RemoveFromCart>,
    lines: Resource<Result<Vec<Line>, CartError>>,
}

pub fn provide_cart() {
    // A post that failed before hydration has its error in the URL. Only routes get that unasked.
    use_url().read_untracked().provide_server_action_error();
    let (add, remove) = (ServerAction::new(), ServerAction::new());
    let changes = move || (add.version().get(), remove.version().get());
    let lines = Resource::new(changes, |_| get_cart());
    provide_context(Cart { add, remove, lines });
}

fn use_cart_tools(Cart { add, remove, lines }: Cart) {
    ToolError::translate(CartError::for_agent);
    // Another tab may have changed the cart, so this asks the server, and has the page do so too.
    let list = async move |call: ToolContext| {
        call.set_progress("checking your cart");
        lines.refetch();
        get_cart().await.map(Json)
    };
    use_webmcp_tool(
        Tool::new("get_cart", "List the cart's items", list)
            .read_only()
            .wait_for(lines),
    );
    use_webmcp_tool(
        Tool::from_action("add_to_cart", "Add a product to the cart", add)
            .choices("sku", skus())
            .wait_for(lines),
    );
    use_webmcp_tool(
        Tool::from_action("remove_from_cart", "Remove a product from the cart", remove)
            .choices("sku", skus())
            .confirm(|input| {
                product(&input.sku)
                    .map(|product| format!("Remove {} from your cart?", product.name))
            })
            .wait_for(lines),
    );
}

/// Why the latest change failed. It lasts until the next change, or the next page.
fn use_problem(Cart { add, remove, .. }: Cart) -> RwSignal<Option<CartError>> {
    let results = [add.value(), remove.value()];
    let problem = RwSignal::new(
        results
            .iter()
            .find_map(|result| result.get_untracked()?.err()),
    );
    for result in results {
        let error = move || result.get()?.err();
        Effect::watch(error, move |error, _, _| problem.set(error.clone()), false);
    }
    let page = use_location().pathname;
    Effect::watch(move || page.get(), move |_, _, _| problem.set(None), false);
    problem
}

#[component]
pub fn CartPanel() -> impl IntoView {
    let cart: Cart = expect_context();
    use_cart_tools(cart);
    let problem = use_problem(cart);
    let is_busy = move || cart.add.pending().get() || cart.remove.pending().get();
    let contents = move || {
        Suspend::new(async move {
            match cart.lines.await {
                Ok(lines) => view! { <Contents lines /> }.into_any(),
                Err(_) => view! {
                    <p class="error">"The cart cannot be loaded."</p>
                    <button on:click=move |_| cart.lines.refetch()>"Try again"</button>
                }
                .into_any(),
            }
        })
    };
    let summary = move || Suspend::new(async move { summary(&cart.lines.await.ok()?) });
    view! {
        <section id="cart" class="card stack cart" aria-label="Cart" aria-busy=move || is_busy().to_string()>
            <h2>"Your cart"</h2>
            <Transition>{contents}</Transition>
            // On a phone the cart is below the page, so this stays in view.
            <div class="cart-bar">
                <p class="error" role="alert">{move || problem.read().as_ref().map(CartError::to_string)}</p>
                <Transition>{summary}</Transition>
            </div>
        </section>
    }
}

fn total_pounds(lines: &[Line]) -> u32 {
    lines.iter().map(|line| line.pounds).sum()
}

fn summary(lines: &[Line]) -> Option<impl IntoView + use<>> {
    let items: u32 = lines.iter().map(|line| line.quantity).sum();
    let text = format!("{items} in your cart · £{}", total_pounds(lines));
    (items > 0).then(|| view! { <a href="#cart">{text}</a> })
}

#[component]
fn Contents(lines: Vec<Line>) -> impl IntoView {
    if lines.is_empty() {
        return view! { <p class="muted">"Nothing here yet."</p> }.into_any();
    }
    let Cart { remove, .. } = expect_context();
    let total = total_pounds(&lines);
    let row = move |line: Line| {
        let label = format!("Remove {}", line.name);
        view! {
            <li class="row">
                <span>{line.quantity} " × " {line.name}</span>
                <span>"£" {line.pounds}</span>
                <SendButton pending=remove.pending() {..} class="quiet" name="sku" value=line.sku aria-label=label>
                    "✕"
                </SendButton>
            </li>
        }
    };
    view! {
        <ActionForm action=remove><ul>{lines.into_iter().map(row).collect_view()}</ul></ActionForm>
        <p class="row total"><span>"Total"</span> <span>"£" {total}</span></p>
    }
    .into_any()
}
