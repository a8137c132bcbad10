//! The search: rounds of successive halving among small changes, and then the removal of those not needed.
//!
//! Within a round all candidates run the same seeds, so that they differ only by their changes.
//! Each round has new seeds, so that no lucky candidate stays ahead.

use super::candidate::{Candidate, Changes, Space};
use super::loss::Loss;
use super::moves;
use super::runs::{Halt, Runner, Sample};
use super::verdict::{Verdict, misses_few};
use rayon::prelude::*;
use std::collections::BTreeSet;

/// The loss that one line of a proposal must make up for.
const LINE: f64 = 0.02;
/// How many rounds in a row may find nothing better.
const PATIENCE: usize = 4;
/// How many of the prover's steps take about as long as one tick of one agent.
const PROVER_STEPS: u64 = 20;
/// Edits that fall short are proposed only if they take away this much of the loss.
const LEAST_GAIN: f64 = 0.2;
/// Harm below this is chance.
const HARMLESS: f64 = 0.05;

pub(super) struct Found {
    pub before: Verdict,
    pub after: Verdict,
    pub is_out_of_effort: bool,
}

struct Search<'a> {
    space: &'a Space<'a>,
    runner: &'a Runner<'a>,
    loss: Loss<'a>,
    /// How many seeds every candidate runs, and how many the last in a race do.
    seeds: [usize; 2],
    /// The most single changes in a round.
    width: usize,
}

/// A candidate in a race, with its runs on the first of the round's seeds.
#[derive(Clone)]
struct Entrant {
    candidate: Candidate,
    samples: Vec<Sample>,
}

pub(super) fn search(space: &Space, runner: &Runner) -> Result<Found, Halt> {
    let before = Verdict::reach(space.unchanged(), runner)?;
    let budget = runner.budget();
    let search = Search {
        space,
        runner,
        loss: Loss::new(runner, &before.samples),
        seeds: [
            if budget < 4000 { 1 } else { 2 },
            (budget / 250).next_power_of_two().clamp(4, 32),
        ],
        width: (budget / 16).clamp(8, 240),
    };
    let after = match before.holds(runner) {
        true => before.clone(),
        false => search.improve(&before)?,
    };
    Ok(Found {
        before,
        after,
        is_out_of_effort: runner.is_spent(),
    })
}

impl Search<'_> {
    fn improve(&self, before: &Verdict) -> Result<Verdict, Halt> {
        let runner = self.runner;
        let mut current = before.candidate.clone();
        let mut best = before.clone();
        let mut judged = BTreeSet::from([Changes::new()]);
        let mut idle_rounds = 0;
        // A round that has room for only some of the moves shows that much less.
        let all_moves =
            moves::singles(self.space, runner.scenario, &current.changes, 0, usize::MAX);
        let patience = PATIENCE * all_moves.len().div_ceil(self.width);
        for round in 0.. {
            if runner.is_spent() || idle_rounds == patience {
                break;
            }
            let finalists = self.race(&current, round)?;
            let winner = finalists[0].candidate.clone();
            idle_rounds = if winner.changes == current.changes {
                idle_rounds + 1
            } else {
                0
            };
            current = winner;
            let is_promising =
                |it: &Entrant| misses_few(runner, &it.samples, it.samples.len() / 32);
            for Entrant { candidate, .. } in finalists.into_iter().filter(is_promising) {
                if judged.insert(candidate.changes.clone()) {
                    let verdict = Verdict::reach(candidate, runner)?;
                    if self.is_good(&verdict) {
                        return self.simplify(verdict);
                    }
                    best = self.better(best, verdict);
                }
            }
        }
        if judged.insert(current.changes.clone()) {
            best = self.better(best, Verdict::reach(current, runner)?);
        }
        let [old, new] = [before, &best].map(|it| self.loss.of(&it.samples));
        let is_worth_it = best.holds(runner) || new < old * (1.0 - LEAST_GAIN);
        Ok(if is_worth_it { best } else { before.clone() })
    }

    /// One round. Gives those that ran every seed, the best first. `current` is among them.
    fn race(&self, current: &Candidate, round: usize) -> Result<Vec<Entrant>, Halt> {
        let [first, all] = self.seeds;
        let seeds = self.runner.new_seeds(all);
        let holder = self.enter(vec![current.changes.clone()], &seeds)?;
        let mut field = self.open(&holder[0], &seeds[..first], round)?;
        self.rank(&mut field);
        let mut field = self.first_that_keep_proofs(field, (self.width / 6).clamp(4, all));
        let mut done = first;
        while done < all {
            let next = &seeds[done..done * 2];
            let candidates = Vec::from_iter(field.iter().map(|it| &it.candidate));
            let runs = self.runner.run(&candidates, next)?;
            for (entrant, samples) in field.iter_mut().zip(runs) {
                entrant.samples.extend(samples);
            }
            done *= 2;
            self.rank(&mut field);
            field.truncate(field.len().div_ceil(2).max(3));
        }
        field.splice(..0, holder);
        self.rank(&mut field);
        Ok(field)
    }

    /// A round's first runs: of single changes, and then of the pairs of them that promise most.
    fn open(&self, holder: &Entrant, seeds: &[u64], round: usize) -> Result<Vec<Entrant>, Halt> {
        let space = self.space;
        let from = &holder.candidate.changes;
        let moves = moves::singles(space, self.runner.scenario, from, round, self.width);
        let singles = moves
            .iter()
            .map(|&(index, place)| space.with(from, index, place));
        let singles = Vec::from_iter(singles);
        let mut field = self.enter(singles.clone(), seeds)?;
        // A change that made no difference would only cost a line.
        let made_a_difference = |entrant: &Entrant| {
            let mut samples = entrant.samples.iter().zip(&holder.samples);
            samples.any(|(own, held)| own.shares != held.shares || own.readings != held.readings)
        };
        field.retain(|it| made_a_difference(it) || it.candidate.changes.len() < from.len());

        let moved = moves.iter().zip(&singles).filter_map(|(&step, changes)| {
            Some((
                step,
                field.iter().find(|it| it.candidate.changes == *changes)?,
            ))
        });
        let moved = Vec::from_iter(moved);
        let mut pairs = Vec::new();
        for (count, &((index, place), one)) in moved.iter().enumerate() {
            for &(_, other) in moved[..count]
                .iter()
                .filter(|((other, _), _)| *other != index)
            {
                let guesses = (0..seeds.len())
                    .map(|at| holder.samples[at].with_both(&one.samples[at], &other.samples[at]));
                let guess = self.loss.of(&Vec::from_iter(guesses));
                pairs.push((guess, &other.candidate.changes, index, place));
            }
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let pairs = pairs.into_iter().take(moves.len() / 4);
        let pairs = pairs.map(|(_, other, index, place)| space.with(other, index, place));
        let pairs = self.enter(pairs.collect(), seeds)?;
        field.extend(pairs);
        Ok(field)
    }

    /// Takes away whatever a good candidate can do without.
    fn simplify(&self, mut best: Verdict) -> Result<Verdict, Halt> {
        let runner = self.runner;
        let mut tried = BTreeSet::from([Changes::new()]);
        while !runner.is_spent() {
            let mut simpler = moves::simpler(self.space, &best.candidate.changes).into_iter();
            let Some(changes) = simpler.find(|changes| tried.insert(changes.clone())) else {
                break;
            };
            let trial = self.enter(vec![changes], &runner.new_seeds(self.seeds[1]))?;
            for Entrant { candidate, samples } in self.first_that_keep_proofs(trial, 1) {
                // To be simpler is no reason to be nearer the edge.
                let loss = self.loss.of(&samples) - self.loss.of(&best.samples);
                let saved =
                    self.space.size(&best.candidate.changes) - self.space.size(&candidate.changes);
                if misses_few(runner, &samples, 0) && loss < 3.0 * LINE * saved {
                    let verdict = Verdict::reach(candidate, runner)?;
                    if self.is_good(&verdict) {
                        best = verdict;
                    }
                }
            }
        }
        Ok(best)
    }

    fn enter(&self, changes: Vec<Changes>, seeds: &[u64]) -> Result<Vec<Entrant>, Halt> {
        let candidates = changes
            .into_par_iter()
            .filter_map(|it| self.space.candidate(it));
        let candidates: Vec<_> = candidates.collect();
        let runs = self.runner.run(&Vec::from_iter(&candidates), seeds)?;
        let entrants = candidates.into_iter().zip(runs);
        Ok(entrants
            .map(|(candidate, samples)| Entrant { candidate, samples })
            .collect())
    }

    /// Proofs can cost more than runs, so only those in the lead are put to the prover.
    fn first_that_keep_proofs(&self, field: Vec<Entrant>, count: usize) -> Vec<Entrant> {
        let keeps_proofs = |entrant: &Entrant| {
            let (keeps, steps) = self.space.keeps_proofs(&entrant.candidate);
            self.runner.spend(steps / PROVER_STEPS);
            keeps
        };
        let mut kept = Vec::new();
        let mut waiting = field.into_iter().peekable();
        while kept.len() < count && waiting.peek().is_some() {
            let next = Vec::from_iter(waiting.by_ref().take(count - kept.len()));
            kept.par_extend(next.into_par_iter().filter(keeps_proofs));
            if self.runner.is_spent() {
                break;
            }
        }
        kept
    }

    fn rank(&self, field: &mut Vec<Entrant>) {
        let scored = field
            .drain(..)
            .map(|it| (self.score(&it.candidate, &it.samples), it));
        let mut scored = Vec::from_iter(scored);
        scored.sort_by(|a, b| a.0.total_cmp(&b.0));
        field.extend(scored.into_iter().map(|(_, entrant)| entrant));
    }

    fn score(&self, candidate: &Candidate, samples: &[Sample]) -> f64 {
        self.loss.of(samples) + LINE * self.space.size(&candidate.changes)
    }

    fn is_good(&self, verdict: &Verdict) -> bool {
        verdict.has_margin(self.runner) && self.loss.harm(&verdict.samples) < HARMLESS
    }

    fn better(&self, one: Verdict, other: Verdict) -> Verdict {
        let key = |it: &Verdict| {
            (
                !it.holds(self.runner),
                self.score(&it.candidate, &it.samples),
            )
        };
        if key(&other) < key(&one) { other } else { one }
    }
}
