//! What the shop sells.

use serde::Serialize;

#[derive(Serialize)]
pub struct Product {
    pub sku: &'static str,
    pub name: &'static str,
    pub pounds: u32,
    /// An SVG path and its colour.
    #[serde(skip)]
    pub picture: (&'static str, &'static str),
}

const SHIRT: &str = "M8 3 2 6l2 5 3-1v11h10V10l3 1 2-5-6-3a4 3 0 0 1-8 0z";
const SCARF: &str = "M5 3h12a3 3 0 0 1 0 6H5a3 3 0 0 1 0-6zm8 6v12h5V9M13 13h5m-5 4h5M6 9v7h5V9";
const HAT: &str = "M4 16a8 9 0 0 1 16 0zm-1 0h18v5H3zm9-9a2 2 0 1 1 .1 0z";
const BALL: &str = "M12 2a10 10 0 1 0 .1 0zm0 6 4 3-1.5 4.5h-5L8 11zm0 0V2m4 9 5.5-2m-7 6.5L18 20m-8.5-4.5L6 20m2-9L2.5 9";
const MUG: &str = "M4 5h12v12a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3zm12 3h2a3.5 3.5 0 0 1 0 7h-2v-2h2a1.5 1.5 0 0 0 0-3h-2";

static PRODUCTS: [Product; 6] = [
    Product {
        sku: "home-shirt",
        name: "Home shirt",
        pounds: 55,
        picture: (SHIRT, "#f4b942"),
    },
    Product {
        sku: "away-shirt",
        name: "Away shirt",
        pounds: 55,
        picture: (SHIRT, "#4fb3ab"),
    },
    Product {
        sku: "scarf",
        name: "Bar scarf",
        pounds: 16,
        picture: (SCARF, "#e09f1f"),
    },
    Product {
        sku: "hat",
        name: "Bobble hat",
        pounds: 14,
        picture: (HAT, "#4fb3ab"),
    },
    Product {
        sku: "ball",
        name: "Match ball",
        pounds: 28,
        picture: (BALL, "#e09f1f"),
    },
    Product {
        sku: "mug",
        name: "Half-time mug",
        pounds: 9,
        picture: (MUG, "#f4b942"),
    },
];

pub fn product(sku: &str) -> Option<&'static Product> {
    PRODUCTS.iter().find(|product| product.sku == sku)
}

pub fn skus() -> Vec<String> {
    PRODUCTS.iter().map(|product| product.sku.into()).collect()
}

pub fn search(query: &str) -> Vec<&'static Product> {
    let query = query.to_lowercase();
    let has_all_words = |name: String| {
        query
            .split_whitespace()
            .all(|word| name.contains(word.trim_end_matches('s')))
    };
    PRODUCTS
        .iter()
        .filter(|product| has_all_words(product.name.to_lowercase()))
        .collect()
}
