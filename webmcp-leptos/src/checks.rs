//! Advice on tool definitions, for the devtools panel and for tests.
//!
//! The lengths are Chrome's published budgets, in characters. The count is Lighthouse's.

use std::collections::HashSet;

use serde_json::Value;
use web_sys::HtmlFormElement;

use crate::{
    RegisteredTool, ToolResult, ToolStatus, forms,
    json::plain_text,
    schema::{MANY_CHOICES, api_rules},
};

const NAME: usize = 30;
const TOOL_DESCRIPTION: usize = 500;
const FIELD_DESCRIPTION: usize = 150;
const RESULT: usize = 1500;
const TOOLS: usize = 40;

/// Something that makes a tool harder for an agent to use.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Finding {
    /// The tool, field or form that it is about.
    pub subject: String,
    /// What is wrong.
    pub problem: String,
    /// What to do about it.
    pub fix: &'static str,
}

impl Finding {
    /// A finding of a check of your own.
    pub fn new(subject: impl Into<String>, problem: impl Into<String>, fix: &'static str) -> Self {
        Self {
            subject: subject.into(),
            problem: problem.into(),
            fix,
        }
    }
}

fn over_budget(
    subject: &str,
    part: &str,
    text: &str,
    budget: usize,
    fix: &'static str,
) -> Option<Finding> {
    let length = text.chars().count();
    (length > budget).then(|| {
        Finding::new(
            subject,
            format!("Its {part} has {length} characters; the budget is {budget}."),
            fix,
        )
    })
}

/// Checks the tools of [`use_declared_tools`](crate::use_declared_tools). It reads their statuses,
/// so in a reactive context it runs again when they change.
pub fn check_tools(tools: &[RegisteredTool]) -> Vec<Finding> {
    use leptos::prelude::Get;

    let (mut findings, mut offered) = (Vec::new(), 0);
    for tool in tools {
        let name = tool.name();
        match tool.status().get() {
            ToolStatus::Failed(reason) => findings.push(Finding::new(
                name,
                format!("It failed: {reason}."),
                fix_for_failure(&reason),
            )),
            ToolStatus::Shadowed => findings.push(Finding::new(
                name,
                "It is declared twice, and only the newer one answers.",
                "Rename one, or turn one off with `.enabled(..)`.",
            )),
            ToolStatus::Disabled => {}
            _ => offered += 1,
        }
        findings.extend(over_budget(
            name,
            "name",
            name,
            NAME,
            "Use a short verb and noun.",
        ));
        let fix = "Say what the tool does and when to use it, and move details to its fields.";
        findings.extend(over_budget(
            name,
            "description",
            tool.description(),
            TOOL_DESCRIPTION,
            fix,
        ));
        check_fields(name, tool.input_schema(), &mut findings);
        findings.extend(refused_by_model_apis(name, tool.input_schema()));
    }
    if offered > TOOLS {
        let problem = format!(
            "It offers {offered} tools. Above {TOOLS} agents choose worse, and some hosts turn all of them off."
        );
        findings.push(Finding::new(
            "The page",
            problem,
            "Declare tools in the routes that need them, or merge similar ones.",
        ));
    }
    findings
}

/// What to do about the reason in a [`ToolStatus::Failed`].
pub(crate) fn fix_for_failure(reason: &str) -> &'static str {
    match reason.strip_prefix("the host refused it") {
        Some(cause) if cause.contains("NotAllowedError") => {
            "Allow `tools` in the page's Permissions-Policy header, and in its iframe's `allow`."
        }
        Some(cause) if cause.contains("SecurityError") => {
            "Send `Origin-Agent-Cluster: ?1`, and give `exposed_to` only secure origins."
        }
        Some(_) => {
            "Rename it if another script has its name, or else offer fewer or smaller tools."
        }
        None => "Change its definition, or the place where it is declared, to remove that cause.",
    }
}

/// What the library cannot mend by itself, as it would change what the tool is called or takes.
fn refused_by_model_apis(name: &str, schema: &Value) -> impl Iterator<Item = Finding> {
    let violations = api_rules::name_violation(name)
        .into_iter()
        .chain(api_rules::violations(schema));
    violations.map(move |violation| {
        let subject = format!("{name}{}", violation.path);
        Finding::new(subject, violation.problem, violation.fix)
    })
}

fn check_fields(path: &str, schema: &Value, findings: &mut Vec<Finding>) {
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        let path = format!("{path}.{name}");
        findings.extend(over_budget(
            &path,
            "name",
            name,
            NAME,
            "Shorten it, with `#[serde(rename)]` if need be.",
        ));
        let is_tag = field["enum"]
            .as_array()
            .is_some_and(|values| values.len() == 1);
        findings.extend(match field["description"].as_str() {
            Some(text) => {
                let own = without_choices(text, field);
                over_budget(
                    &path,
                    "description",
                    &own,
                    FIELD_DESCRIPTION,
                    "Keep to its meaning and format.",
                )
            }
            None if is_tag => None,
            None => Some(undescribed(&path)),
        });
        check_fields(&path, field, findings);
    }
    let branches = ["anyOf", "oneOf", "allOf"]
        .into_iter()
        .filter_map(|keyword| schema[keyword].as_array())
        .flatten();
    for inner in branches.chain(schema.get("items")) {
        check_fields(path, inner, findings);
    }
}

fn undescribed(field: &str) -> Finding {
    Finding::new(
        field,
        "It has no description.",
        "Give the field a doc comment, or the form's control a label.",
    )
}

/// A description without the lines that explain one choice each, which no author can do without.
fn without_choices(description: &str, field: &Value) -> String {
    let choices = field.get("items").unwrap_or(field)["enum"].as_array();
    let choices: HashSet<_> = choices.into_iter().flatten().map(plain_text).collect();
    let is_choice = |start: &str| choices.contains(start) || start == r#""""#;
    let is_own = |line: &&str| {
        let explains_one = line
            .split_once(": ")
            .is_some_and(|(start, _)| is_choice(start));
        !explains_one && !line.starts_with(MANY_CHOICES)
    };
    description
        .lines()
        .filter(is_own)
        .collect::<Vec<_>>()
        .join("\n")
}

/// Checks the document's forms: those that are not tools, and the unlabelled or left-out controls
/// of those that are. Outside a browser there are none.
pub fn check_forms() -> Vec<Finding> {
    let forms = forms::in_document();
    forms.flat_map(|form| check_form(&form)).collect()
}

pub(crate) fn check_form(form: &HtmlFormElement) -> Vec<Finding> {
    if let Some(name) = form.get_attribute("data-toolname") {
        let unlabelled =
            forms::unlabelled_fields(form).map(|field| undescribed(&format!("{name}.{field}")));
        let left_out = forms::left_out_controls(form).into_iter().map(|control| {
            let problem = format!("Agents cannot fill {control}.");
            Finding::new(
                &name,
                problem,
                "Give it a `name`, or bind it with `.field(..)`.",
            )
        });
        return unlabelled.chain(left_out).collect();
    }
    let known_as = ["toolname", "id", "name", "action"]
        .into_iter()
        .find_map(|name| Some(format!(" {name}=\"{}\"", form.get_attribute(name)?)));
    let (problem, fix) = match form.has_attribute("toolname") {
        true => (
            "Only Chromium offers it, and with its password fields.",
            "Call `use_webmcp_forms()`.",
        ),
        false => (
            "It is not a tool.",
            "Spread `tool_form(name, description)` on it.",
        ),
    };
    let subject = format!("<form{}>", known_as.unwrap_or_default());
    vec![Finding::new(subject, problem, fix)]
}

/// Checks the size of one answer of `tool`.
pub fn check_result(tool: &str, result: &ToolResult) -> Option<Finding> {
    over_budget(
        tool,
        "result",
        &result.as_ref().ok()?.to_wire(),
        RESULT,
        "Return fewer items or fields, and let the agent ask for more.",
    )
}
