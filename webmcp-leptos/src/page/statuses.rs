//! Telling tools, and the console, where they stand.

use std::sync::Arc;

use super::Mounted;
use crate::{
    platform::{log_error, log_warning},
    registry::ToolStatus,
};

pub(super) fn report(statuses: Vec<(Arc<Mounted>, ToolStatus)>) {
    let mut last_report = String::new();
    for (tool, status) in statuses {
        if !tool.set_status(status.clone()) {
            continue;
        }
        let (problem, log): (_, fn(&str)) = match status {
            ToolStatus::Failed(reason) => (format!("failed: {reason}"), log_error),
            ToolStatus::Shadowed if cfg!(debug_assertions) => (
                "is declared twice. The newer one answers".into(),
                log_warning,
            ),
            _ => continue,
        };
        let Some(claimed) = tool.claimed() else {
            continue;
        };
        let report = format!("WebMCP tool \"{}\" {problem}.", claimed.descriptor.name);
        // The rows of a list fail together, for one reason.
        if report != last_report {
            log(&report);
            last_report = report;
        }
    }
}
