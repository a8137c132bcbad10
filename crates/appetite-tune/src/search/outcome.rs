//! From the best draft to a proposal.

use super::Solver;
use super::board::Purpose;
use super::draft::{Draft, LineId};
use crate::{Line, Loss, Obstacle, Proposal, count_proved, with_edits};
use appetite::Brain;
use appetite_analysis::{Proof, Verdict, prove};

impl Solver<'_> {
    pub(super) fn proposal(mut self, before: Vec<Proof>) -> Proposal {
        let is_complete = self.may_go_on();
        let mut draft = self.best.draft.clone();
        let (mut brain, mut after) = self.prove(&draft, &before);
        // Where the effort ran out, the draft in hand may be ahead of any that the prover has seen.
        if !is_complete && !self.is_stopped {
            let (latest, proofs) = self.prove(&self.board.draft, &before);
            let constraints = self.board.constraints.iter();
            let mut wins = constraints.filter(|it| it.purpose.expectation().is_none());
            let mut pairs = before.iter().zip(&proofs);
            if count_proved(&proofs) > count_proved(&after)
                && pairs.all(|(old, new)| new.is_proved() || !old.is_proved())
                && wins.all(|it| it.excess(it.missed) == 0.0)
            {
                (draft, brain, after) = (self.board.draft.clone(), latest, proofs);
            }
        }
        self.restart();
        self.enforce_wins(true);
        // A line that a designer could be given no reason for is left out.
        let mut lines = loop {
            self.board.set_draft(draft.clone());
            for (place, proof) in after.iter().enumerate() {
                self.set_active(place, proof.is_proved());
            }
            let ids = self.board.editable.lines(&draft).into_iter();
            let lines = Vec::from_iter(ids.filter_map(|id| Some((id, self.line(id, &after)?))));
            let mut idle = lines.iter().filter(|_| !self.is_stopped);
            match idle.find(|(_, line)| line.serves.is_empty() && line.spares.is_empty()) {
                Some(&(id, _)) => draft = self.board.editable.only(&draft, |it| it != id),
                None => break Vec::from_iter(lines.into_iter().map(|(_, line)| line)),
            }
            (brain, after) = self.prove(&draft, &before);
        };
        let place = |name: &str| {
            self.board
                .editable
                .definition
                .actions
                .iter()
                .position(|it| it.name == name)
        };
        lines.sort_by_key(|line| {
            (line.edit.path[0] == "actions").then(|| place(&line.edit.path[1]))
        });
        Proposal {
            losses: self.losses(),
            obstacles: self.obstacles(&after, is_complete),
            steps: self.board.steps.get(),
            lines,
            brain,
            before,
            after,
            is_complete,
        }
    }

    /// A draft as a brain, with the verdicts that `appetite test` will give it.
    fn prove(&self, draft: &Draft, before: &[Proof]) -> (Brain, Vec<Proof>) {
        let editable = &self.board.editable;
        let edits = editable.edits(draft);
        match with_edits(editable.brain, &edits) {
            Ok(brain) if !edits.is_empty() => {
                let mut proofs = prove(&brain);
                for (new, old) in proofs.iter_mut().zip(before) {
                    new.inherited_from.clone_from(&old.inherited_from);
                }
                (brain, proofs)
            }
            _ => (editable.brain.clone(), before.into()),
        }
    }

    /// A line serves whatever would fail without it.
    fn line(&self, line: LineId, after: &[Proof]) -> Option<Line> {
        let editable = &self.board.editable;
        let without = editable.only(&self.board.draft, |it| it != line);
        let broken = self.board.broken_by(&without).into_iter();
        let broken = Vec::from_iter(broken.map(|it| self.board.constraints[it].purpose));
        let mut serves = Vec::from_iter(broken.iter().filter_map(|it| it.expectation()));
        serves.dedup();
        if serves.is_empty() && !self.is_stopped {
            let (_, proofs) = self.prove(&without, after);
            let is_lost = |&it: &usize| after[it].is_proved() && !proofs[it].is_proved();
            serves.extend((0..after.len()).filter(is_lost));
        }
        Some(Line {
            edit: editable.edit(&self.board.draft, line)?,
            spares: broken.iter().filter_map(|&it| self.winner(it)).collect(),
            serves,
        })
    }

    fn winner(&self, purpose: Purpose) -> Option<String> {
        let Purpose::Wins(action, _) = purpose else {
            return None;
        };
        Some(self.board.editable.definition.actions[action?].name.clone())
    }

    fn losses(&self) -> Vec<Loss> {
        let constraints = self.board.constraints.iter().filter(|it| it.missed > 0.0);
        let mut losses = Vec::from_iter(constraints.filter_map(|constraint| {
            Some(Loss {
                action: self.winner(constraint.purpose)?,
                lost: constraint.share(constraint.missed).into(),
            })
        }));
        losses.sort_by(|a, b| b.lost.total_cmp(&a.lost));
        losses
    }

    /// One for each expectation that is not proved.
    fn obstacles(&mut self, after: &[Proof], is_complete: bool) -> Vec<Obstacle> {
        let left = after.iter().enumerate().filter(|(_, it)| !it.is_proved());
        Vec::from_iter(left.map(|(place, proof)| {
            let known = self.obstacles.iter().position(|it| it.left == place);
            match (known, &proof.verdict) {
                (Some(known), _) => self.obstacles.remove(known),
                (
                    _,
                    Verdict::Undecided {
                        mistake: Some(mistake),
                        ..
                    },
                ) => Obstacle::mistake(place, &self.names, mistake),
                _ if !is_complete => Obstacle::unfinished(place, &self.names),
                _ => Obstacle::undecided(place, &self.names),
            }
        }))
    }
}
