//! The figures that Appetite sets out to reach, each beside what it is measured against.

use crate::programs::Programs;
use crate::{Result, best, calls, heading, limit, ratio};

pub fn print(programs: &Programs) -> Result {
    let ours = |brain, agents, flags: &str| {
        Result::Ok(programs.appetite(brain, agents, flags)?.nanoseconds)
    };
    let peer =
        |name, agents, variant| Result::Ok(programs.peer(name, agents, variant)?.nanoseconds);
    let targeted = |brain, agents, targets: u64| {
        ours(
            brain,
            agents,
            &format!("--variant churn --targets {targets}"),
        )
    };
    let bytes = programs.appetite("flat", 100_000, "")?.bytes;

    let [
        oplist,
        steady,
        oplist_churn,
        churn,
        million,
        threaded,
        ten,
        dyn_ten,
        staggered,
        scalar,
        tutorial,
        forage,
        tuned,
        by_hand,
        large_forage,
        large_tuned,
        large_by_hand,
        beds,
        many_beds,
    ] = best(|| {
        Ok([
            peer("oplist", 100_000, "steady")?,
            ours("flat", 100_000, "")?,
            peer("oplist", 100_000, "churn")?,
            ours("flat", 100_000, "--variant churn")?,
            ours("flat", 1_000_000, "")?,
            ours("flat", 1_000_000, "--threads 2")?,
            ours("flat", 10, "")?,
            peer("dyn", 10, "steady")?,
            ours("staggered", 100_000, "")?,
            ours("flat", 100_000, "--simd scalar")?,
            peer("dyn", 100_000, "steady")?,
            targeted("forage", 10_000, 10_000)?,
            programs.forage("tuned", 10_000)?,
            programs.forage("by-hand", 10_000)?,
            targeted("forage", 100_000, 100_000)?,
            programs.forage("tuned", 100_000)?,
            programs.forage("by-hand", 100_000)?,
            targeted("beds", 2_000, 1_000)?,
            targeted("beds", 20_000, 10_000)?,
        ])
    })?;
    let [set, set_scattered, set_all] = best(calls::setting)?;
    let [snapshot, copy] = best(|| calls::snapshot(bytes))?;

    heading(&["workload", "measured", "against", "ratio", "goal", "met"]);
    ratio(
        "`flat`, 100,000 agents, steady",
        steady,
        ("`oplist`", oplist),
        1.8,
    );
    ratio(
        "`flat`, 100,000 agents, churn",
        churn,
        ("`oplist`", oplist_churn),
        3.0,
    );
    ratio(
        "`flat`, 1,000,000 agents",
        million,
        ("100,000", steady),
        1.3,
    );
    ratio(
        "`flat`, 1,000,000 agents, two threads",
        threaded,
        ("one thread", million),
        1.0 / 1.6,
    );
    ratio("`flat`, 10 agents", ten, ("`dyn`", dyn_ten), 1.0);
    ratio(
        "`staggered`, 100,000 agents",
        staggered,
        ("`flat`", steady),
        4.0,
    );
    ratio(
        "`flat`, 100,000 agents, `scalar`",
        scalar,
        ("`dyn`", tutorial),
        1.0,
    );
    for (size, ours, tuned, by_hand) in [
        ("10,000", forage, tuned, by_hand),
        ("100,000", large_forage, large_tuned, large_by_hand),
    ] {
        let workload = format!("`forage`, {size} agents and targets, churn");
        ratio(&workload, ours, ("`tuned`", tuned), 2.0);
        ratio("the same", ours, ("`by-hand`", by_hand), 1.0);
    }
    ratio(
        "`beds`, 20,000 agents, churn",
        many_beds,
        ("2,000", beds),
        2.0,
    );
    ratio(
        "a snapshot of 100,000 agents, each",
        snapshot,
        ("a plain copy", copy),
        2.0,
    );
    limit("`flat`, memory of an agent", bytes, 112.0, "bytes");
    limit("`set`, ids counted from 0", set, 10.0, "ns");
    limit("`set`, random 64-bit ids", set_scattered, 10.0, "ns");
    limit("`set_all`, a value", set_all, 1.0, "ns");
    Ok(())
}
