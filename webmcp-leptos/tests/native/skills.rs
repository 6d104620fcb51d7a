use std::{
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use axum::Router;
use base16ct::HexDisplay;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tower::ServiceExt;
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
        (
            "name: a\ndescription: [to do]",
            "`description` must be text",
        ),
        ("name: {a: b}\ndescription: d", "`name` must be text"),
        (
            "name: a\ndescription: d\ncompatibility:\n  - git",
            "`compatibility` must be text",
        ),
        ("name: a\ndescription:", "`description` is missing"),
        ("", "`name` is missing"),
        ("- name\n- description", "lines of `key: value`"),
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

#[test]
fn any_yaml_may_stand_under_metadata_and_other_keys() {
    for rest in [
        "metadata:\n  client:\n    needs:\n      programs: [git, curl]\n    version: 1.0",
        r#"metadata: {"client": {"icon": "⚽", "steps": [{"id": 1}, null]}}"#,
        r#"metadata: {"icon": "\ud83d\udc55"}"#,
        "metadata: [1, .inf, 2027-01-01]",
        "metadata:",
        "metadata:\n  1: &kit {a: b}\n  ? [x, y]\n  : *kit",
        "license: [MIT, Apache-2.0]\nallowed-tools:\n  - Read",
    ] {
        let text = format!("---\nname: 007\ndescription: 1.10\n{rest}\n---\n");
        let skill = Skill::parse(rest, text).unwrap();
        assert_eq!([skill.name(), skill.description()], ["007", "1.10"]);
    }
}

const ARCHIVE: &str = "/.well-known/agent-skills/buy-kit.tar.gz";

/// Makes the folder `buy-kit` with its `SKILL.md` and `files`, and gives that folder.
fn folder_with(root: &Path, files: &[(&str, &str)]) -> PathBuf {
    let folder = root.join("buy-kit");
    let saved_on_windows = SKILL.replace('\n', "\r\n");
    for (name, text) in [("SKILL.md", &*saved_on_windows)].iter().chain(files) {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn published(folder: &Path) -> Skills {
    Skills::new([Skill::from_file(folder.join("SKILL.md")).unwrap()]).unwrap()
}

fn refusal(folder: &Path) -> String {
    Skill::from_file(folder.join("SKILL.md"))
        .unwrap_err()
        .to_string()
}

fn archive_of(folder: &Path) -> Vec<u8> {
    let site = tempfile::tempdir().unwrap();
    published(folder).write_to(site.path()).unwrap();
    fs::read(site.path().join(&ARCHIVE[1..])).unwrap()
}

/// Each file as its mode, path and text.
fn unpack(archive: &[u8]) -> Vec<String> {
    let mut archive = tar::Archive::new(flate2::read::GzDecoder::new(archive));
    let entries = archive.entries().unwrap().map(Result::unwrap);
    entries
        .map(|entry| {
            let mode = entry.header().mode().unwrap();
            let path = entry.path().unwrap().display().to_string();
            format!(
                "{mode:o} {path}: {}",
                std::io::read_to_string(entry).unwrap()
            )
        })
        .collect()
}

#[tokio::test]
async fn a_skill_with_other_files_is_served_as_an_archive_without_the_hidden_ones() {
    let root = tempfile::tempdir().unwrap();
    let long = format!("references/{}é.md", "long".repeat(40));
    let files = [
        ("scripts/buy.sh", "#!/bin/sh"),
        (&*long, "Sizes"),
        (".env", "private"),
        (".git/config", "private"),
        ("scripts/__pycache__/buy.pyc", "litter"),
    ];
    let folder = folder_with(root.path(), &files);
    let app: Router = published(&folder).into_router();

    let request = axum::http::Request::get(ARCHIVE).body(String::new());
    let response = app.clone().oneshot(request.unwrap()).await.unwrap();
    assert_eq!(response.headers()["content-type"], "application/gzip");
    let served = axum::body::to_bytes(response.into_body(), usize::MAX)
        .await
        .unwrap();
    let expected = [
        format!("644 SKILL.md: {SKILL}"),
        format!("644 {long}: Sizes"),
        "755 scripts/buy.sh: #!/bin/sh".into(),
    ];
    assert_eq!(unpack(&served), expected);
    assert_eq!(archive_of(&folder), served);

    let index = send(&app, &format!("GET {INDEX}"), &[], "").await.body;
    let entry = &serde_json::from_str::<Value>(&index).unwrap()["skills"][0];
    let digest = format!("sha256:{:x}", HexDisplay(&Sha256::digest(&served)));
    assert_eq!(
        [&entry["type"], &entry["url"], &entry["digest"]],
        ["archive", ARCHIVE, &digest]
    );
}

#[test]
fn an_archive_changes_with_its_contents_but_not_with_times_or_order() {
    let roots = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let first = folder_with(roots[0].path(), &[("a.md", "A"), ("b.md", "B")]);
    let second = folder_with(roots[1].path(), &[("b.md", "B"), ("a.md", "A")]);
    let file = fs::File::options().write(true).open(second.join("a.md"));
    file.unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    assert_eq!(archive_of(&first), archive_of(&second));
    fs::write(second.join("a.md"), "a").unwrap();
    assert_ne!(archive_of(&first), archive_of(&second));
}

#[tokio::test]
async fn hidden_files_alone_make_no_archive() {
    let root = tempfile::tempdir().unwrap();
    let folder = folder_with(root.path(), &[(".DS_Store", ""), ("assets/.gitkeep", "")]);
    let app: Router = published(&folder).into_router();
    assert_eq!(
        send(&app, &format!("GET {FILE}"), &[], "").await.body,
        SKILL
    );
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_to_what_is_published_anyway() {
    use std::os::unix::fs::symlink;

    let root = tempfile::tempdir().unwrap();
    let files = [
        ("a.md", "A"),
        (".env", "private"),
        ("../outside/key", "private"),
    ];
    let folder = folder_with(root.path(), &files);
    symlink("a.md", folder.join("b.md")).unwrap();
    symlink("nowhere", folder.join(".#a.md")).unwrap();
    assert_eq!(
        unpack(&archive_of(&folder))[1..],
        ["644 a.md: A", "644 b.md: A"]
    );

    for target in [".env", "../outside/key", "../outside", ".", "nowhere"] {
        symlink(target, folder.join("shortcut")).unwrap();
        assert!(refusal(&folder).contains("shortcut"), "{target}");
        fs::remove_file(folder.join("shortcut")).unwrap();
    }
}

#[test]
fn a_folder_past_the_limits_is_refused() {
    let root = tempfile::tempdir().unwrap();
    let folder = folder_with(root.path(), &[]);
    let film = fs::File::create(folder.join("film")).unwrap();
    film.set_len(33 << 20).unwrap();
    assert!(refusal(&folder).contains("32 MiB"));
    film.set_len(0).unwrap();
    for number in 0..2000 {
        fs::write(folder.join(number.to_string()), "").unwrap();
    }
    assert!(refusal(&folder).contains("2,000 entries"));
}

#[test]
fn two_skills_cannot_have_one_name_even_if_only_one_is_an_archive() {
    let root = tempfile::tempdir().unwrap();
    let folder = folder_with(root.path(), &[("a.md", "A")]);
    let twins = [
        Skill::from_file(folder.join("SKILL.md")),
        Skill::parse("f", SKILL),
    ];
    let error = Skills::new(twins.map(Result::unwrap)).unwrap_err();
    assert_eq!(error.to_string(), "two skills have the name \"buy-kit\"");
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
