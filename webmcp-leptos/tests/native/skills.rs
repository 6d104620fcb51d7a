use axum::Router;
use serde_json::{Value, json};
use webmcp_leptos::{
    prelude::*,
    server::{Skill, Skills, ToolRouter},
};

use crate::http::send;

const SKILL: &str = "---\nname: buy-kit\ndescription: >\n  Buy kit: shirts,\n  café mugs.\nmetadata:\n  version: \"1.0\"\n---\n\n# Buying\n";
const INDEX: &str = "/.well-known/agent-skills/index.json";
const FILE: &str = "/.well-known/agent-skills/buy-kit/SKILL.md";

fn skills(contents: impl AsRef<[u8]>) -> Skills {
    Skills::new([Skill::parse("SKILL.md", contents).unwrap()]).unwrap()
}

#[tokio::test]
async fn a_skill_is_served_alike_however_it_was_saved() {
    let windows = format!("\u{feff}{}", SKILL.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for contents in [SKILL.into(), windows.into_bytes(), utf16] {
        let app: Router = skills(contents).into_router();
        let (index, file) = (
            send(&app, &format!("GET {INDEX}"), &[], "").await,
            send(&app, &format!("GET {FILE}"), &[], "").await,
        );
        let digest = "sha256:b3fd38a25229e92e555f397052d841c92bab8405f1c4a4374a72bc6d745039d1";
        let entry = json!({ "name": "buy-kit", "type": "skill-md", "description": "Buy kit: shirts, café mugs.", "url": FILE, "digest": digest });
        let expected = json!({ "$schema": "https://schemas.agentskills.io/discovery/0.2.0/schema.json", "skills": [entry] });
        assert_eq!(
            (
                serde_json::from_str::<Value>(&index.body).unwrap(),
                &*file.body
            ),
            (expected, SKILL)
        );
        assert_eq!(
            [
                &index.headers["content-type"],
                &file.headers["content-type"]
            ],
            ["application/json", "text/markdown; charset=utf-8"]
        );
    }
}

#[tokio::test]
async fn head_etag_and_real_404s() {
    let app: Router = skills(SKILL)
        .into_router()
        .fallback(async || "the app's page");
    let head = send(&app, &format!("HEAD {FILE}"), &[], "").await;
    assert_eq!((head.status, &*head.body), (200, ""));
    let etag = head.headers["etag"].to_str().unwrap();
    assert_eq!(
        send(
            &app,
            &format!("GET {FILE}"),
            &[("if-none-match", &format!("\"x\", W/{etag}"))],
            ""
        )
        .await
        .status,
        304
    );
    assert_eq!(
        send(
            &app,
            &format!("GET {INDEX}"),
            &[("if-none-match", etag)],
            ""
        )
        .await
        .status,
        200
    );
    for path in ["", "/", "/other/SKILL.md", "/buy-kit", "/buy-kit/skill.md"] {
        assert_eq!(
            send(
                &app,
                &format!("GET /.well-known/agent-skills{path}"),
                &[],
                ""
            )
            .await
            .status,
            404,
            "{path}"
        );
    }
}

#[test]
fn files_are_written_for_a_static_site_and_read_from_their_folder() {
    let site = tempfile::tempdir().unwrap();
    skills(SKILL).write_to(site.path()).unwrap();
    assert!(site.path().join(&INDEX[1..]).is_file());
    assert_eq!(
        Skill::from_file(site.path().join(&FILE[1..]))
            .unwrap()
            .name(),
        "buy-kit"
    );

    let misplaced = site.path().join(".well-known/SKILL.md");
    std::fs::write(&misplaced, SKILL).unwrap();
    assert!(
        Skill::from_file(misplaced)
            .unwrap_err()
            .to_string()
            .ends_with("`name` is \"buy-kit\", but its folder is \".well-known\"")
    );
}

#[test]
fn wrong_front_matter_names_the_file_and_the_field() {
    let long = format!("name: a\ndescription: {}", "d".repeat(1025));
    for (front, cause) in [
        ("description: d", "`name` is missing"),
        ("name: a", "`description` is missing"),
        ("name: Buy-Kit\ndescription: d", "`name` must be"),
        ("name: a--b\ndescription: d", "`name` must be"),
        ("name: a\ndescription: ''", "`description` must have"),
        (&long, "`description` must have"),
        ("name: a\ndescription: d\nmetadata: [1]", "metadata"),
        (
            "name: a\ndescription: use when: asked",
            "description: use when",
        ),
    ] {
        let error = Skill::parse("kit/SKILL.md", format!("---\n{front}\n---\n"))
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with("kit/SKILL.md: ") && error.contains(cause),
            "{error}"
        );
    }
    assert!(
        Skill::parse("f", "# No front matter")
            .unwrap_err()
            .to_string()
            .contains("front matter")
    );
    assert!(
        Skill::parse("f", b"---\nname: caf\xe9")
            .unwrap_err()
            .to_string()
            .contains("UTF-8")
    );
}

#[tokio::test]
async fn a_generated_skill_has_the_authors_text_and_each_tools_parameters() {
    #[derive(Deserialize, JsonSchema)]
    struct Order {
        /// How many.
        count: u8,
    }
    let tools = [
        SharedTool::new("order", "Order kit", |order: Order| Json(order.count)),
        SharedTool::new("stock", "List kit", || ()).read_only(),
    ];
    let description = "Kit: \"all\" of it\n---\n#1";
    let skill = Skill::generate(
        "buy-kit",
        description,
        "Be kind.",
        &ToolRouter::new("/api/tools", tools).unwrap(),
    )
    .unwrap();
    assert_eq!(skill.description(), description);
    let app: Router = Skills::new([skill]).unwrap().into_router();
    insta::assert_snapshot!(send(&app, &format!("GET {FILE}"), &[], "").await.body);
}
