//! What can be asked of the ledger.

use super::{Denial, Ledger, PoolRules, StandingRequest, Subpool, Ticket};
use crate::time::Time;

impl Ledger {
    pub(crate) fn pools(&self) -> &[PoolRules] {
        &self.pools
    }

    /// For a change of rules, which [`Self::rebuild`] must follow.
    pub(crate) fn pools_mut(&mut self) -> &mut [PoolRules] {
        &mut self.pools
    }

    pub(crate) fn subpools(&self) -> &[Subpool] {
        &self.subpools
    }

    /// For a restore, which [`Self::rebuild`] must follow.
    pub(crate) fn subpools_mut(&mut self) -> &mut [Subpool] {
        &mut self.subpools
    }

    /// The pool and the scope of a subpool.
    pub(crate) fn place_of(&self, subpool: usize) -> (u32, u32) {
        ((subpool % self.pools.len()) as u32, (subpool / self.pools.len()) as u32)
    }

    /// The inverse of [`Self::place_of`].
    #[inline]
    pub(crate) fn subpool_at(&self, pool: u32, scope: u32) -> usize {
        scope as usize * self.pools.len() + pool as usize
    }

    /// The subpool from which a member gets this pool's tickets.
    #[inline]
    pub(crate) fn subpool_of(&self, slot: usize, pool: u32) -> usize {
        let scope = if self.pools[pool as usize].per_target { self.members[slot].scope } else { 0 };
        self.subpool_at(pool, scope)
    }

    pub(crate) fn rules_of(&self, subpool: usize) -> &PoolRules {
        &self.pools[subpool % self.pools.len()]
    }

    pub(crate) fn requests(&self, slot: usize) -> &[StandingRequest] {
        &self.requests[slot]
    }

    pub(crate) fn ticket(&self, slot: usize) -> Option<Ticket> {
        self.members[slot].ticket
    }

    /// How many tickets are out, over all subpools.
    pub(crate) fn held(&self) -> u32 {
        self.subpools.iter().fold(0, |held, subpool| held.saturating_add(subpool.held))
    }

    pub(crate) fn free(&self, subpool: usize, now: Time) -> u32 {
        self.subpools[subpool].free(now, self.rules_of(subpool))
    }

    /// Everyone with a request at a subpool, and perhaps some others.
    #[inline]
    pub(crate) fn askers(&self, subpool: usize) -> impl Iterator<Item = usize> {
        self.subpools[subpool].askers.iter()
    }

    /// The indices of a member's requests that stand at a subpool and have lost a rescoring.
    #[inline]
    pub(crate) fn passed_over(
        &self,
        slot: usize,
        subpool: usize,
        now: Time,
    ) -> impl Iterator<Item = usize> {
        let requests = &self.requests[slot];
        (0..requests.len()).filter(move |&choice| {
            let request = &requests[choice];
            request.stands(now)
                && self.subpool_of(slot, request.pool) == subpool
                && self.subpools[subpool].has_passed_over(request.from)
        })
    }

    /// Whether a request is granted without a rescoring.
    #[inline]
    pub(super) fn is_free(&self, request: &StandingRequest) -> bool {
        self.pools[request.pool as usize].is_free(request.cost)
    }

    /// Why a request is denied; `None` while it is still waiting.
    pub(crate) fn denial(&self, slot: usize, choice: usize) -> Option<Denial> {
        let StandingRequest { pool, cost, from, .. } = self.requests[slot][choice];
        self.subpools[self.subpool_of(slot, pool)].denial(from, cost, &self.pools[pool as usize])
    }
}
