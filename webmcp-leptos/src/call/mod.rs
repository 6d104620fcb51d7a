//! One call, whoever makes it.

mod middleware;
mod pipeline;
mod record;

pub(crate) use self::{
    middleware::Middleware,
    pipeline::{Call, Callable},
};
pub use self::{
    middleware::{Next, ToolCall},
    record::FinishedCall,
};
