//! Who holds each tool name, and the fewest host operations that make a host agree.

mod status;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;

use std::{panic::Location, sync::Arc};

pub use self::status::ToolStatus;
use crate::{
    schema::advised,
    tool::{Descriptor, Stance},
};

/// One tool's wish for a name. `T` is whatever the page needs to reach the tool.
pub(crate) struct Claim<T> {
    /// Grows with each mount, so the newest claim has the highest.
    pub(crate) id: u32,
    pub(crate) site: &'static Location<'static>,
    pub(crate) descriptor: Arc<Descriptor>,
    pub(crate) stance: Stance,
    pub(crate) tool: T,
}

/// What the host has been told under a name.
pub(crate) struct Listing {
    /// Tells the host's verdict on this listing from one on an earlier listing.
    pub(crate) serial: u32,
    pub(crate) descriptor: Arc<Descriptor>,
    pub(crate) status: ToolStatus,
}

struct Slot<T> {
    name: String,
    /// Oldest first.
    claims: Vec<Claim<T>>,
    listing: Option<Listing>,
    /// While this is above zero, the listing stays as it is.
    pins: u32,
    dirty: bool,
}

impl<T> Slot<T> {
    fn active(&self) -> impl DoubleEndedIterator<Item = &Claim<T>> {
        self.claims
            .iter()
            .filter(|claim| claim.stance == Stance::Active)
    }

    /// The site of the newest claim, if an older one shares it, as the rows of a list would.
    fn contested_site(&self) -> Option<&'static Location<'static>> {
        let mut active = self.active();
        let newest = active.next_back()?.site;
        active.any(|claim| claim.site == newest).then_some(newest)
    }

    fn holder(&self) -> Option<&Claim<T>> {
        match self.active().next_back() {
            Some(newest) => self.contested_site().is_none().then_some(newest),
            None => self
                .claims
                .iter()
                .rfind(|claim| claim.stance == Stance::Leaving),
        }
    }
}

/// What must happen for the host and the tools to agree with the claims. Withdrawals go first.
pub(crate) struct Changes<T> {
    pub(crate) withdraw: Vec<String>,
    pub(crate) offer: Vec<(u32, Arc<Descriptor>)>,
    pub(crate) statuses: Vec<(T, ToolStatus)>,
    /// Whether claims came, went or changed, and not only their statuses.
    pub(crate) edited: bool,
}

pub(crate) struct Registry<T> {
    /// Sorted by name.
    slots: Vec<Slot<T>>,
    dirty: Vec<String>,
    edited: bool,
    has_host: bool,
    listings: u32,
}

impl<T: Clone> Registry<T> {
    pub(crate) const fn new() -> Self {
        Self {
            slots: Vec::new(),
            dirty: Vec::new(),
            edited: false,
            has_host: false,
            listings: 0,
        }
    }

    fn find(&self, name: &str) -> Result<usize, usize> {
        self.slots
            .binary_search_by(|slot| slot.name.as_str().cmp(name))
    }

    fn touch(&mut self, at: usize) -> &mut Slot<T> {
        let slot = &mut self.slots[at];
        if !std::mem::replace(&mut slot.dirty, true) {
            self.dirty.push(slot.name.clone());
        }
        slot
    }

    pub(crate) fn claim(&mut self, claim: Claim<T>) {
        let name = &claim.descriptor.name;
        let at = self.find(name).unwrap_or_else(|at| {
            self.slots.insert(
                at,
                Slot {
                    name: name.clone(),
                    claims: Vec::new(),
                    listing: None,
                    pins: 0,
                    dirty: false,
                },
            );
            at
        });
        self.edited = true;
        let claims = &mut self.touch(at).claims;
        claims.insert(claims.partition_point(|other| other.id < claim.id), claim);
    }

    pub(crate) fn release(&mut self, name: &str, id: u32) {
        if let Ok(at) = self.find(name) {
            self.edited = true;
            self.touch(at).claims.retain(|claim| claim.id != id);
        }
    }

    /// Keeps the listing of `name` as it is until it is unpinned as often.
    pub(crate) fn pin(&mut self, name: &str, pinned: bool) {
        if let Ok(at) = self.find(name) {
            let pins = &mut self.touch(at).pins;
            *pins = if pinned {
                *pins + 1
            } else {
                pins.saturating_sub(1)
            };
        }
    }

    pub(crate) fn host_arrived(&mut self) {
        self.has_host = true;
        for at in 0..self.slots.len() {
            self.touch(at);
        }
    }

    /// Records the host's verdict, unless that listing has been withdrawn since.
    pub(crate) fn settle(&mut self, name: &str, serial: u32, verdict: Result<(), String>) {
        let Ok(at) = self.find(name) else { return };
        if let Some(listing) = self
            .touch(at)
            .listing
            .as_mut()
            .filter(|listing| listing.serial == serial)
        {
            listing.status = match verdict {
                Ok(()) => ToolStatus::Registered,
                Err(cause) => ToolStatus::Failed(format!("the host refused it ({cause})")),
            };
        }
    }

    /// The tool that answers to `name`.
    pub(crate) fn holder(&self, name: &str) -> Option<&T> {
        Some(&self.slots[self.find(name).ok()?].holder()?.tool)
    }

    /// The claims that hold a name, by name.
    pub(crate) fn holders(&self) -> impl Iterator<Item = &Claim<T>> {
        self.slots.iter().filter_map(Slot::holder)
    }

    /// What a host should list, by name.
    pub(crate) fn listings(&self) -> impl Iterator<Item = &Listing> {
        self.slots.iter().filter_map(|slot| slot.listing.as_ref())
    }

    /// Every claim, by name and then by age.
    pub(crate) fn claims(&self) -> impl Iterator<Item = &Claim<T>> {
        self.slots.iter().flat_map(|slot| &slot.claims)
    }

    /// `None` if nothing has happened since the last time.
    pub(crate) fn reconcile(&mut self) -> Option<Changes<T>> {
        if self.dirty.is_empty() {
            return None;
        }
        let edited = std::mem::take(&mut self.edited);
        let mut changes = Changes {
            withdraw: Vec::new(),
            offer: Vec::new(),
            statuses: Vec::new(),
            edited,
        };
        for name in std::mem::take(&mut self.dirty) {
            if let Ok(at) = self.find(&name) {
                self.reconcile_slot(at, &mut changes);
            }
        }
        if edited || !changes.withdraw.is_empty() {
            self.slots
                .retain(|slot| !slot.claims.is_empty() || slot.listing.is_some());
        }
        Some(changes)
    }

    fn reconcile_slot(&mut self, at: usize, changes: &mut Changes<T>) {
        let slot = &mut self.slots[at];
        slot.dirty = false;
        let wanted = slot
            .holder()
            .filter(|_| self.has_host)
            .map(|claim| claim.descriptor.clone());
        if slot.pins == 0
            && wanted.as_ref() != slot.listing.as_ref().map(|listing| &listing.descriptor)
        {
            if slot.listing.take().is_some() {
                changes.withdraw.push(slot.name.clone());
            }
            if let Some(descriptor) = wanted {
                self.listings += 1;
                changes.offer.push((self.listings, descriptor.clone()));
                slot.listing = Some(Listing {
                    serial: self.listings,
                    descriptor,
                    status: ToolStatus::Pending,
                });
            }
        }
        let (holder, contested) = (slot.holder().map(|claim| claim.id), slot.contested_site());
        for claim in &slot.claims {
            let status = match &claim.stance {
                Stance::Disabled => ToolStatus::Disabled,
                Stance::Broken(reason) => ToolStatus::Failed(reason.clone()),
                Stance::Active if contested == Some(claim.site) => ToolStatus::Failed(advised(
                    "several copies of it are mounted, so a call could act on the wrong one",
                    "give each a unique name, or declare one tool that takes an id",
                )),
                Stance::Active if holder != Some(claim.id) => ToolStatus::Shadowed,
                Stance::Leaving if holder != Some(claim.id) => ToolStatus::Disabled,
                Stance::Active | Stance::Leaving => slot
                    .listing
                    .as_ref()
                    .map_or(ToolStatus::Unsupported, |listing| listing.status.clone()),
            };
            changes.statuses.push((claim.tool.clone(), status));
        }
    }
}
