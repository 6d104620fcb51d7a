use leptos::prelude::*;
use leptos_meta::Title;
use serde_json::json;
use webmcp_leptos::{manifest::SearchIndex, prelude::*};

use crate::contact::Contact;

#[derive(Serialize)]
struct Faq {
    question: &'static str,
    answer: &'static str,
}

static FAQ: [Faq; 7] = [
    Faq {
        question: "How long does delivery take?",
        answer: "Orders ship within two working days and usually arrive within five.",
    },
    Faq {
        question: "Can I return a shirt?",
        answer: "Yes. Send it back unworn within 30 days for a refund or another size.",
    },
    Faq {
        question: "Which shirt size should I order?",
        answer: "Shirts fit closely. If you are between sizes, order the larger one.",
    },
    Faq {
        question: "Where can I buy match tickets?",
        answer: "At the Tidewater Park ticket office, from 10:00 on match days.",
    },
    Faq {
        question: "Is there parking at the ground?",
        answer: "The harbour car park is free on match days and five minutes away on foot.",
    },
    Faq {
        question: "Is the ground wheelchair accessible?",
        answer: "Yes. The East Stand has level access, 40 bays and free companion tickets.",
    },
    Faq {
        question: "Can I get a refund for a postponed match?",
        answer: "Tickets stay valid for the new date, or we refund them in full.",
    },
];

#[derive(Deserialize, JsonSchema)]
struct Ask {
    /// The visitor's question, in their own words.
    #[schemars(length(min = 1, max = 500))]
    question: String,
}

/// In a split build this and the search index are fetched only when an agent is there.
#[cfg_attr(feature = "lazy", lazy)]
async fn help_tools() {
    let index = SearchIndex::new(
        FAQ.iter().map(|faq| json!(faq)).collect(),
        &["question", "answer"],
    );
    let best_three = move |Ask { question }| json!(index.search(&question, 3));
    use_webmcp_tool(
        Tool::new(
            "ask_question",
            "Get the three best answers from the club's FAQ",
            best_three,
        )
        .read_only(),
    );
}

#[component]
pub fn Help() -> impl IntoView {
    use_lazy_tools(help_tools);
    let entry = |faq: &Faq| view! { <details class="card"><summary>{faq.question}</summary><p>{faq.answer}</p></details> };
    view! {
        <Title text="Help" />
        <h1>"How can we help?"</h1>
        <p class="muted">"Orders, tickets and getting to Tidewater Park."</p>
        {FAQ.iter().map(entry).collect_view()}
        <Contact />
    }
}
