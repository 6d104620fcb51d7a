use std::collections::BTreeMap;

use super::*;

const SITES: [&Location<'static>; 3] = [Location::caller(), Location::caller(), Location::caller()];

fn claim(id: u32, name: &str, description: &str, site: usize, stance: Stance) -> Claim<u32> {
    let descriptor = Descriptor {
        name: name.into(),
        description: description.into(),
        ..Default::default()
    };
    Claim {
        id,
        site: SITES[site],
        descriptor: Arc::new(descriptor),
        stance,
        tool: id,
    }
}

#[test]
fn a_verdict_on_a_withdrawn_listing_is_ignored() {
    let mut registry = Registry::new();
    registry.host_arrived();
    registry.claim(claim(0, "a", "first", 0, Stance::Active));
    let (first, _) = registry.reconcile().unwrap().offer[0];
    registry.release("a", 0);
    registry.claim(claim(0, "a", "second", 0, Stance::Active));
    registry.reconcile();
    registry.settle("a", first, Err("AbortError".into()));
    assert_eq!(
        registry.reconcile().unwrap().statuses,
        [(0, ToolStatus::Pending)]
    );
}

#[test]
fn a_tool_whose_route_is_being_left_holds_its_name_until_a_copy_arrives() {
    let mut registry = Registry::new();
    registry.claim(claim(0, "a", "old page", 0, Stance::Leaving));
    assert_eq!(registry.holder("a"), Some(&0));
    registry.claim(claim(1, "a", "new page", 0, Stance::Active));
    assert_eq!(registry.holder("a"), Some(&1));
    let statuses = registry.reconcile().unwrap().statuses;
    assert_eq!(
        statuses,
        [(0, ToolStatus::Disabled), (1, ToolStatus::Unsupported)]
    );
}

struct Modelled {
    name: String,
    description: String,
    site: usize,
    active: bool,
}

/// What a host should list, worked out from nothing but the live claims.
fn expected_listing(live: &BTreeMap<u32, Modelled>) -> BTreeMap<String, (u32, String)> {
    let active = || live.iter().filter(|(_, tool)| tool.active);
    let newest: BTreeMap<_, _> = active()
        .map(|(id, tool)| (&tool.name, (*id, tool)))
        .collect();
    newest
        .into_values()
        .filter(|(_, tool)| {
            active()
                .filter(|(_, other)| other.name == tool.name && other.site == tool.site)
                .count()
                == 1
        })
        .map(|(id, tool)| (tool.name.clone(), (id, tool.description.clone())))
        .collect()
}

#[test]
fn after_any_sequence_of_claims_the_host_lists_exactly_the_live_tools() {
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut registry = Registry::new();
        let (mut live, mut host) = (BTreeMap::<u32, Modelled>::new(), BTreeMap::new());
        let (mut statuses, mut next_id) = (BTreeMap::new(), 0);
        let arrival = rng.usize(..5);
        for round in 0..40 {
            if round == arrival {
                registry.host_arrived();
            }
            for _ in 0..rng.usize(..4) {
                // Mount, change or unmount.
                let existing = rng
                    .choice(live.keys().copied().collect::<Vec<_>>())
                    .filter(|_| rng.u8(..5) < 3);
                if let Some(id) = existing {
                    registry.release(&live.remove(&id).unwrap().name, id);
                }
                if existing.is_none() || rng.u8(..3) == 0 {
                    next_id += 1;
                    let id = existing.unwrap_or(next_id);
                    let (name, description) = (
                        rng.char('a'..'e').to_string(),
                        rng.char('x'..'z').to_string(),
                    );
                    let tool = Modelled {
                        name,
                        description,
                        site: rng.usize(..3),
                        active: rng.u8(..5) > 0,
                    };
                    let stance = if tool.active {
                        Stance::Active
                    } else {
                        Stance::Disabled
                    };
                    registry.claim(claim(id, &tool.name, &tool.description, tool.site, stance));
                    live.insert(id, tool);
                }
            }
            let before = host.clone();
            while let Some(changes) = registry.reconcile() {
                for name in changes.withdraw {
                    assert!(
                        host.remove(&name).is_some(),
                        "seed {seed}: withdrew an unlisted name"
                    );
                }
                for (serial, descriptor) in changes.offer {
                    assert_ne!(
                        before.get(&descriptor.name),
                        Some(&descriptor.description),
                        "seed {seed}: needless churn"
                    );
                    assert!(
                        host.insert(descriptor.name.clone(), descriptor.description.clone())
                            .is_none(),
                        "seed {seed}: duplicate"
                    );
                    registry.settle(&descriptor.name, serial, Ok(()));
                }
                statuses.extend(changes.statuses);
            }

            let expected = expected_listing(&live);
            let listed = expected
                .iter()
                .filter(|_| round >= arrival)
                .map(|(name, (_, text))| (name.clone(), text.clone()));
            assert_eq!(host, listed.collect(), "seed {seed}");
            let held = if round >= arrival {
                ToolStatus::Registered
            } else {
                ToolStatus::Unsupported
            };
            for (id, tool) in &live {
                let holder = expected.get(&tool.name).map(|(holder, _)| holder);
                assert_eq!(registry.holder(&tool.name), holder, "seed {seed}");
                assert_eq!(statuses[id] == held, holder == Some(id), "seed {seed}");
            }
            assert_eq!(registry.claims().count(), live.len(), "seed {seed}");
        }
    }
}
