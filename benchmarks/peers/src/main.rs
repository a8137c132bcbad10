//! `peers NAME N churn|steady` prints one JSON line.

#[cfg(feature = "big-brain")]
mod big_brain_peer;
mod by_hand;
mod emergent_peer;
mod lanes;
#[cfg(feature = "observed")]
mod observed_peer;
mod oplist;
mod workload;

use std::alloc::{GlobalAlloc, Layout, System};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};
use workload::{ACTIONS, Inputs};

/// A population of agents under one implementation.
pub trait Sim {
    /// Writes one agent's inputs. Not timed.
    fn set(&mut self, agent: usize, x: &Inputs);
    /// One decision for every agent. Timed.
    fn decide(&mut self);
    /// Every agent's current action. Not timed.
    fn chosen(&mut self) -> Vec<u8>;
}

/// Counts live bytes. The program has one thread, so a plain load and store is enough, and it
/// spares the peers that allocate a locked instruction.
struct Counting;
static LIVE: AtomicUsize = AtomicUsize::new(0);

fn count(more: usize, less: usize) {
    LIVE.store(
        LIVE.load(Relaxed).wrapping_add(more).wrapping_sub(less),
        Relaxed,
    );
}

// SAFETY: every call is passed unchanged to the system allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { System.alloc(layout) }
    }
    unsafe fn dealloc(&self, ptr: *mut u8, layout: Layout) {
        count(0, layout.size());
        unsafe { System.dealloc(ptr, layout) }
    }
    unsafe fn realloc(&self, ptr: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size, layout.size());
        unsafe { System.realloc(ptr, layout, size) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn build(name: &str, n: usize) -> Option<Box<dyn Sim>> {
    Some(match name {
        "dyn" => Box::new(by_hand::ByHand::new(n)),
        "emergent" => Box::new(emergent_peer::PerAgent::new(n)),
        "emergent-shared" => Box::new(emergent_peer::Shared::new(n)),
        #[cfg(feature = "big-brain")]
        "big-brain" | "big-brain-fused" => {
            Box::new(big_brain_peer::BigBrain::new(n, name.ends_with("fused")))
        }
        #[cfg(feature = "observed")]
        "observed" | "observed-fused" => {
            Box::new(observed_peer::Observed::new(n, name.ends_with("fused")))
        }
        "oplist" => Box::new(oplist::Oplist::new(n)),
        _ => return None,
    })
}

/// Rounds that are run but not counted, so that switches which take several frames are under way.
const WARM_UP: u64 = 3;
const MIN_ROUNDS: usize = 5;
const BUDGET: Duration = Duration::from_millis(1000);

fn measure(name: &str, n: usize, variant: &str) -> Option<()> {
    let stride = match variant {
        "churn" => 1,
        "steady" => 50,
        _ => return None,
    };
    let mut times = Vec::with_capacity(20_000);
    let before = LIVE.load(Relaxed);
    let mut sim = build(name, n)?;

    (0..n).for_each(|i| sim.set(i, &workload::inputs(i, 0)));
    sim.decide();
    let mut histogram = [0usize; ACTIONS];
    let mut differing = 0;
    for (i, action) in sim.chosen().into_iter().enumerate() {
        histogram[action as usize] += 1;
        differing +=
            usize::from(i < 100_000 && action != workload::reference(&workload::inputs(i, 0)).0);
    }

    let began = Instant::now();
    for round in 1.. {
        for i in (round as usize % stride..n).step_by(stride) {
            sim.set(i, &workload::inputs(i, round));
        }
        let start = Instant::now();
        sim.decide();
        let took = start.elapsed();
        if round > WARM_UP {
            times.push(took.as_nanos() as f64 / n as f64);
        }
        if times.len() == times.capacity()
            || (times.len() >= MIN_ROUNDS && began.elapsed() > BUDGET)
        {
            break;
        }
    }
    let bytes = LIVE.load(Relaxed).wrapping_sub(before) as f64 / n as f64;
    times.sort_by(f64::total_cmp);

    println!(
        r#"{{"name":"{name}","agents":{n},"variant":"{variant}","ns_per_decision":{:.2},"bytes_per_agent":{bytes:.1},"histogram":{histogram:?}}}"#,
        times[0]
    );
    eprintln!(
        "rounds={} median={:.2} differing_from_f64={differing}",
        times.len(),
        times[times.len() / 2]
    );
    std::mem::forget(sim); // Dropping millions of entities only wastes time.
    Some(())
}

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let done = match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [name, n, variant] => n
            .parse()
            .ok()
            .filter(|&n| n > 0)
            .and_then(|n| measure(name, n, variant)),
        _ => None,
    };
    if done.is_none() {
        eprintln!("usage: peers NAME N churn|steady (`build` in main.rs has the names)");
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}
