//! What can be asked of the ledger.

use super::{Claim, Denial, Ledger, Rules, Stock, Ticket};
use crate::time::Time;

impl Ledger {
    pub(crate) fn pools(&self) -> &[Rules] {
        &self.pools
    }

    /// For a change of rules, which [`Self::rebuild`] must follow.
    pub(crate) fn pools_mut(&mut self) -> &mut [Rules] {
        &mut self.pools
    }

    pub(crate) fn stocks(&self) -> &[Stock] {
        &self.stocks
    }

    /// For a restore, which [`Self::rebuild`] must follow.
    pub(crate) fn stocks_mut(&mut self) -> &mut [Stock] {
        &mut self.stocks
    }

    /// The pool and the row of a stock.
    pub(crate) fn place_of(&self, stock: usize) -> (u32, u32) {
        ((stock % self.pools.len()) as u32, (stock / self.pools.len()) as u32)
    }

    /// The inverse of [`Self::place_of`].
    #[inline]
    pub(crate) fn stock_at(&self, pool: u32, row: u32) -> usize {
        row as usize * self.pools.len() + pool as usize
    }

    /// Where a member asks for a pool's tickets.
    #[inline]
    pub(crate) fn stock_of(&self, slot: usize, pool: u32) -> usize {
        let row = if self.pools[pool as usize].per_target { self.members[slot].row } else { 0 };
        self.stock_at(pool, row)
    }

    pub(crate) fn rules_of(&self, stock: usize) -> &Rules {
        &self.pools[stock % self.pools.len()]
    }

    pub(crate) fn claims(&self, slot: usize) -> &[Claim] {
        &self.claims[slot]
    }

    pub(crate) fn ticket(&self, slot: usize) -> Option<Ticket> {
        self.members[slot].ticket
    }

    /// How many tickets are out, over all stocks.
    pub(crate) fn held(&self) -> u32 {
        self.stocks.iter().fold(0, |held, stock| held.saturating_add(stock.held))
    }

    pub(crate) fn free(&self, stock: usize, now: Time) -> u32 {
        self.stocks[stock].free(now, self.rules_of(stock))
    }

    /// Everyone with a request at a stock, and perhaps some others.
    #[inline]
    pub(crate) fn askers(&self, stock: usize) -> impl Iterator<Item = usize> {
        self.stocks[stock].askers.iter()
    }

    /// The claims of a member that stand at a stock, and have been through a rescoring.
    #[inline]
    pub(crate) fn passed_over(
        &self,
        slot: usize,
        stock: usize,
        now: Time,
    ) -> impl Iterator<Item = usize> {
        let is_here = move |it: &Claim| it.stands(now) && self.stock_of(slot, it.pool) == stock;
        let claims = self.claims[slot].iter().enumerate().filter(move |(_, it)| is_here(it));
        claims.filter(move |(_, it)| self.stocks[stock].has_passed_over(it.from)).map(|it| it.0)
    }

    /// Why a request is denied; `None` while it is still waiting.
    pub(crate) fn denial(&self, slot: usize, choice: usize) -> Option<Denial> {
        let Claim { pool, cost, from, .. } = self.claims[slot][choice];
        self.stocks[self.stock_of(slot, pool)].denial(from, cost, &self.pools[pool as usize])
    }
}
