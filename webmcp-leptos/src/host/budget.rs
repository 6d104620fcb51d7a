//! What a host with caps is told, so that no page and no visit takes it past them.

use std::sync::Arc;

use super::{HostLimits, gateway};
use crate::tool::Descriptor;

pub(crate) struct Budget {
    limits: HostLimits,
    listed: Vec<Arc<Descriptor>>,
    changes: usize,
}

/// One change of the host's list. Withdrawals go first.
#[derive(Default)]
pub(crate) struct Plan {
    pub(crate) withdraw: Vec<Arc<Descriptor>>,
    pub(crate) offer: Vec<Arc<Descriptor>>,
}

fn bytes(tool: &Arc<Descriptor>) -> usize {
    tool.to_json().len() + Budget::OVERHEAD
}

fn missing_from(list: &[Arc<Descriptor>], tools: &[Arc<Descriptor>]) -> Vec<Arc<Descriptor>> {
    let missing = tools.iter().filter(|tool| !list.contains(tool));
    missing.cloned().collect()
}

impl Budget {
    /// What a host may add to each descriptor when it counts bytes, such as an origin.
    pub(crate) const OVERHEAD: usize = 128;

    pub(crate) fn new(limits: HostLimits) -> Self {
        Self {
            limits,
            listed: Vec::new(),
            changes: 0,
        }
    }

    /// What the host lists under `name`.
    pub(crate) fn entry(&self, name: &str) -> Option<&Arc<Descriptor>> {
        self.listed.iter().find(|entry| entry.name == name)
    }

    /// Whether the host's list alone is not the whole truth about `wanted`.
    pub(crate) fn hides_any_of(&self, wanted: &[Arc<Descriptor>]) -> bool {
        wanted.iter().any(|tool| !self.listed.contains(tool))
    }

    /// The change that brings the host as near to `wanted` as the limits allow.
    pub(crate) fn plan(&self, wanted: &[Arc<Descriptor>]) -> Plan {
        let is_in_step = self.listed.len() == wanted.len() && !self.hides_any_of(wanted);
        if is_in_step || self.changes >= self.limits.changes {
            return Plan::default();
        }
        let is_last = self.changes + 1 == self.limits.changes;
        let fits = wanted.len() <= self.limits.tools
            && wanted.iter().map(bytes).sum::<usize>() <= self.limits.bytes;
        let next = match fits && !is_last {
            true => wanted.to_vec(),
            false => self.with_gateway(wanted),
        };
        Plan {
            withdraw: missing_from(&next, &self.listed),
            offer: missing_from(&self.listed, &next),
        }
    }

    /// The gateway and what fits beside it. Listed tools keep their places, which saves changes.
    fn with_gateway(&self, wanted: &[Arc<Descriptor>]) -> Vec<Arc<Descriptor>> {
        let gateway = gateway::descriptors();
        let (listed, new): (Vec<_>, Vec<_>) =
            wanted.iter().partition(|tool| self.listed.contains(tool));
        let (mut next, mut room) = (Vec::<Arc<Descriptor>>::new(), self.limits.bytes);
        for tool in gateway.iter().chain(listed).chain(new) {
            if next.len() < self.limits.tools
                && next.iter().all(|other| other.name != tool.name)
                && let Some(left) = room.checked_sub(bytes(tool))
            {
                room = left;
                next.push(tool.clone());
            }
        }
        next
    }

    /// Records that the host has been told of `plan`.
    pub(crate) fn spend(&mut self, plan: &Plan) {
        if plan.withdraw.is_empty() && plan.offer.is_empty() {
            return;
        }
        self.changes += 1;
        self.listed.retain(|entry| !plan.withdraw.contains(entry));
        self.listed.extend_from_slice(&plan.offer);
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;

    fn some_tools(rng: &mut fastrand::Rng) -> Vec<Arc<Descriptor>> {
        let (count, longest) = (rng.usize(..14), rng.usize(1..900));
        let tool = |n| Descriptor {
            name: format!("tool_{n}"),
            description: "d".repeat(1 + longest * (n % 2)),
            ..Default::default()
        };
        (0..count).map(tool).map(Arc::new).collect()
    }

    #[test]
    fn no_visit_passes_a_limit_and_every_tool_stays_within_reach() {
        let limits = HostLimits {
            tools: 8,
            bytes: 4000,
            changes: 5,
            ..Default::default()
        };
        for seed in 0..200 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let (mut budget, mut changes) = (Budget::new(limits), 0);
            let mut host = Vec::<Arc<Descriptor>>::new();
            for _ in 0..20 {
                let wanted = some_tools(&mut rng);
                let (plan, before) = (budget.plan(&wanted), host.clone());
                budget.spend(&plan);
                host.retain(|entry| plan.withdraw.iter().all(|gone| gone.name != entry.name));
                host.extend(plan.offer);
                changes += usize::from(host != before);

                let size: usize = host.iter().map(|entry| entry.to_json().len()).sum();
                assert!(
                    host.len() <= 8 && size <= 4000 && changes <= 5,
                    "seed {seed}"
                );
                let has = |name| host.iter().any(|entry| entry.name == name);
                let is_exact =
                    host.len() == wanted.len() && wanted.iter().all(|t| host.contains(t));
                assert!(
                    is_exact || has(gateway::LIST) && has(gateway::CALL),
                    "seed {seed}"
                );
                let again = budget.plan(&wanted);
                assert!(
                    again.offer.is_empty() && again.withdraw.is_empty(),
                    "seed {seed}"
                );
            }
        }
    }
}
