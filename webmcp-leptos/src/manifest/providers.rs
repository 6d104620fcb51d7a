use futures::future::{BoxFuture, join_all};

use super::Manifest;

type Provider = Box<dyn Fn(String) -> BoxFuture<'static, Option<Manifest>> + Send + Sync>;

/// The parts of a server that each add tools to a page.
///
/// Call [`manifest`](Self::manifest) in a server function. Providers run inside it, so they can use
/// `leptos_axum::extract` and context to give each visitor different tools.
///
/// ```
/// use webmcp_leptos::manifest::{Manifest, ManifestTool, Primitive, Providers};
///
/// let providers = Providers::default().with(|page| async move {
///     let hours = ManifestTool::new("get_hours", "When the shop is open", Primitive::Static { data: "9 to 5".into() });
///     (page == "/shop").then(|| Manifest::from_iter([hours]))
/// });
/// # futures::executor::block_on(async {
/// assert_eq!(providers.manifest("/shop").await.tools().count(), 1);
/// assert_eq!(providers.manifest("/about").await.tools().count(), 0);
/// # });
/// ```
#[derive(Default)]
pub struct Providers(Vec<Provider>);

impl Providers {
    /// Adds a function of the page, which gives `None` to decline.
    pub fn with<F>(mut self, provider: impl Fn(String) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Option<Manifest>> + Send + 'static,
    {
        self.0.push(Box::new(move |page| Box::pin(provider(page))));
        self
    }

    /// The tools of all providers for `page`, in the order that the providers were added.
    pub async fn manifest(&self, page: &str) -> Manifest {
        let parts = join_all(self.0.iter().map(|provider| provider(page.into()))).await;
        Manifest {
            tools: parts
                .into_iter()
                .flatten()
                .flat_map(|part| part.tools)
                .collect(),
        }
    }
}

impl std::fmt::Debug for Providers {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Providers").finish_non_exhaustive()
    }
}
