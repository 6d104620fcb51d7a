//! Whether anyone wants the page's tools: a host, or the page's own code.

use std::{
    cell::{Cell, OnceCell},
    time::Duration,
};

use reactive_graph::{
    signal::ArcTrigger,
    traits::{Notify, Track},
};

use crate::{
    host::ModelContext,
    platform::{IN_BROWSER, sleep, spawn},
};

#[derive(Default)]
struct Demand {
    has_looked: Cell<bool>,
    host: OnceCell<ModelContext>,
    host_arrived: ArcTrigger,
    is_wanted: Cell<bool>,
    became_wanted: ArcTrigger,
}

thread_local! {
    static DEMAND: Demand = Demand::default();
}

/// The host, if there is one by now. It subscribes to a later one.
pub(crate) fn host() -> Option<ModelContext> {
    look_for_host();
    DEMAND.with(|demand| {
        demand.host_arrived.track();
        demand.host.get().cloned()
    })
}

/// Once true it stays so. Until then it subscribes.
pub(crate) fn is_wanted() -> bool {
    look_for_host();
    DEMAND.with(|demand| {
        if !demand.is_wanted.get() {
            demand.became_wanted.track();
        }
        demand.is_wanted.get()
    })
}

pub(crate) fn want() {
    DEMAND.with(|demand| {
        if !demand.is_wanted.replace(true) {
            demand.became_wanted.notify();
        }
    });
}

fn look_for_host() {
    if !IN_BROWSER || DEMAND.with(|demand| demand.has_looked.replace(true)) || find_host() {
        return;
    }
    // An extension or a polyfill can add a host at any time, and nothing announces it.
    spawn(Box::pin(async {
        let mut pause = 25;
        while !find_host() {
            sleep(Duration::from_millis(pause)).await;
            pause = (pause * 2).min(1000);
        }
    }));
}

fn find_host() -> bool {
    let Some(host) = ModelContext::find() else {
        return false;
    };
    DEMAND.with(|demand| {
        _ = demand.host.set(host);
        demand.host_arrived.notify();
    });
    want();
    true
}
