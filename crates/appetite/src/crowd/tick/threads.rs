//! Shares the choosing of one tick among threads.

use super::block::AgentBlock;
use super::worker::Worker;
use crate::crowd::agents::Table;
use crate::crowd::state::State;
use crate::definition::Action;
use crate::lanes::{Bits, Simd};
use rayon::prelude::*;
use std::io;

/// With more shares than threads, one that is held up does not hold up the tick.
const SHARES_EACH: usize = 4;
/// Waking threads takes about as long as this many choices among actions with no target.
const WORTH_WAKING: u32 = 8192;
/// About how much longer a choice takes if targets come into it.
const TARGET_FACTOR: u32 = 32;

/// Threads that a game owns, and lends to ticks with [`TickOptions::threads`](crate::TickOptions::threads).
///
/// They sleep between ticks, and end when this is dropped. Needs the feature `threads`.
/// A tick wakes them only for a brain with thousands of turns in it, or hundreds if the brain has targets.
/// Their own queue allocates now and then, so a game that must never allocate should go without.
///
/// ```
/// use appetite::{Crowd, Threads, TickOptions};
/// # let (mut crowd, dt) = (Crowd::new(0), std::time::Duration::ZERO);
/// let threads = Threads::new(4)?;
/// crowd.tick_with(dt, TickOptions::new().threads(&threads))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Threads(rayon::ThreadPool);

impl Threads {
    /// Starts this many, or with 0 one for each core. The thread that ticks waits while they work.
    pub fn new(count: usize) -> io::Result<Self> {
        let builder = rayon::ThreadPoolBuilder::new()
            .num_threads(count)
            .thread_name(|index| format!("appetite-{index}"));
        builder.build().map(Self).map_err(io::Error::other)
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.0.current_num_threads()
    }

    /// Whether threads can choose for these agents, and would be quicker than one thread.
    pub(crate) fn are_worth_using(&self, table: &Table, due: &[Bits], sensing: bool) -> bool {
        let is_lazy = table
            .binding
            .brain
            .programs()
            .features
            .iter()
            .any(|action| action.lazy);
        let needs_sensor =
            sensing && (is_lazy || table.brain().actions.iter().any(Action::has_needs));
        let cost = if table
            .brain()
            .actions
            .iter()
            .any(|action| action.kind.is_some())
        {
            TARGET_FACTOR
        } else {
            1
        };
        let turns: u32 = due.iter().map(|lanes| lanes.count_ones()).sum();
        self.count() > 1 && !needs_sensor && turns >= WORTH_WAKING / cost
    }

    /// Gives the workers in the order of their rows, so the events do not depend on who chose what.
    pub(crate) fn choose<'w>(
        &self,
        state: &State,
        table: usize,
        due: &[Bits],
        simd: Simd,
        workers: &'w mut Vec<Worker>,
    ) -> &'w mut [Worker] {
        let blocks = due.len().div_ceil(self.count() * SHARES_EACH);
        let shares = due.len().div_ceil(blocks);
        workers.resize_with(workers.len().max(shares), Worker::default);
        self.0.install(|| {
            let work = due
                .par_chunks(blocks)
                .zip(&mut *workers)
                .enumerate()
                .with_max_len(1);
            work.for_each(|(share, (due, worker))| {
                AgentBlock::for_each(table, share * blocks, due, |agents| {
                    worker.with_chooser(state, agents, simd, None, |chooser| chooser.choose());
                    worker.defer(state, agents);
                });
            });
        });
        &mut workers[..shares]
    }
}
