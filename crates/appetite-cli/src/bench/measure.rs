//! Times rounds of decisions. A round is one tick, and the reading of every event.

use super::workload::{self, Workload};
use super::{Arguments, check_size, heap};
use crate::failure::Failure;
use crate::text;
use appetite::{Brain, Crowd, Error, Moment, Simd, Threads, TickOptions};
use std::collections::HashMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_nanos(16_666_667);
/// Rounds after round 0 that are run but not counted, so that buffers have grown.
const WARM_UP: u64 = 3;
const FEWEST_ROUNDS: u64 = 5;
const BUDGET: Duration = Duration::from_secs(1);

pub struct Measurement {
    /// The time of the best round.
    pub ns_per_decision: f64,
    /// Of every round that counts, with turns or without.
    pub median_round: Duration,
    pub worst_round: Duration,
    pub bytes_per_agent: f64,
    pub rounds: u64,
    pub simd: Simd,
    /// How many agents chose each action in round 0, in file order.
    pub histogram: Vec<(String, u64)>,
}

pub fn measure(
    brain: Brain,
    threads: &Threads,
    arguments: &Arguments,
) -> Result<Measurement, Failure> {
    let mut crowd = Crowd::new(0);
    let simd = arguments.simd.unwrap_or_default();
    crowd.set_simd(simd);
    let mut workload = Workload::new(&mut crowd, &brain, arguments.agents, arguments.targets)?;
    // How far agents see can depend on their inputs, so it is known only now.
    check_size(
        &brain,
        arguments,
        workload::in_sight(&crowd, &brain, arguments.targets)?,
    )?;

    let progress = text::progress("Timing", 100);
    progress.tick();
    let histogram = first_round(&mut crowd, threads, &brain)?;
    let mut best = f64::INFINITY;
    let mut times = Vec::new();
    let mut round = 0;
    let began = Instant::now();
    let mut done = 0.0;
    // With a long interval, many rounds may pass in which nobody has a turn.
    while done < 1.0 || best.is_infinite() {
        round += 1;
        workload.change_inputs(&mut crowd, arguments.variant, round)?;
        let (took, turns) = time_round(&mut crowd, threads)?;
        if round > WARM_UP {
            times.push(took);
            if turns > 0 {
                best = best.min(took.as_nanos() as f64 / turns as f64);
            }
        }
        let rounds_done = round as f64 / (WARM_UP + FEWEST_ROUNDS) as f64;
        done = rounds_done.min(began.elapsed().div_duration_f64(BUDGET));
        progress.set_position((done * 100.0) as u64);
    }

    let queue = appetite::internals::event_queue_bytes(&crowd);
    let bytes = heap::freed_by_dropping((crowd, brain)).saturating_sub(queue);
    times.sort_unstable();
    Ok(Measurement {
        ns_per_decision: best,
        median_round: times[times.len() / 2],
        worst_round: times[times.len() - 1],
        bytes_per_agent: bytes as f64 / arguments.agents as f64,
        rounds: round - WARM_UP,
        simd,
        histogram,
    })
}

fn first_round(
    crowd: &mut Crowd,
    threads: &Threads,
    brain: &Brain,
) -> Result<Vec<(String, u64)>, Error> {
    crowd.tick_with(TICK, TickOptions::new().threads(threads))?;
    let mut starts = HashMap::new();
    for event in crowd.drain_events() {
        *starts.entry(event.action()).or_default() += u64::from(event.moment() == Moment::Start);
    }
    let count = |name: &str| Ok((name.into(), *starts.get(&crowd.action(name)?).unwrap_or(&0)));
    brain.actions().map(|action| count(action.name())).collect()
}

/// Also gives the number of turns.
fn time_round(crowd: &mut Crowd, threads: &Threads) -> Result<(Duration, usize), Error> {
    let start = Instant::now();
    let turns = crowd
        .tick_with(TICK, TickOptions::new().threads(threads))?
        .turns;
    crowd.drain_events().for_each(|event| {
        black_box(event);
    });
    Ok((start.elapsed(), turns))
}
