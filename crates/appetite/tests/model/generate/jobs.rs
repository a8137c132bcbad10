//! Gives a random action its times, exit steps, needs and guests.

use super::brain::{Author, REACHES, TIMES};
use super::{ACTIONS, GUEST_ACTIONS, Size};
use crate::brain::{Action, Exit, Input, Name, Need, Step, Time};
use crate::expr::{Expr, Term};

impl Author {
    pub fn add_jobs(&mut self, action: &mut Action) {
        if self.random.uses("computed timeout", 0.2) {
            action.timeout = Some(self.computed_time(false));
        }
        if self.random.uses("computed cooldown", 0.25) {
            action.cooldown = self.computed_time(false);
        }
        action.exit = self.random.uses("exit", 0.3).then(|| self.exit());
        action.consumes = self.kind.is_some() && self.random.uses("consumes", 0.4);
        self.add_guests(action);
        // In a crowd, many should start one action with needs at once, and contest its picks.
        let is_rush = self.style.size == Size::Crowded
            && !action.invited
            && !action.invites()
            && self.random.chance(0.5);
        for odds in [1.0, 0.3] {
            if self.random.uses("needs", 0.25) || (is_rush && self.random.chance(odds)) {
                let kinds = self.brain.kinds.iter().filter(|(_, it)| it.grid.is_none());
                let kind = self.random.any(kinds.map(|(name, _)| *name));
                action
                    .needs
                    .extend(kind.map(|kind| self.need(kind, None, &action.needs)));
            }
        }
        if self.random.chance(0.5) {
            action.needs.reverse();
        }
        let is_social = action.invites() || GUEST_ACTIONS.contains(&action.name);
        if (is_social || is_rush) && self.random.chance(0.7) {
            self.make_tempting(action);
        }
        for step in &mut action.steps {
            self.add_to_step(step, &action.needs);
            step.meet = self.random.chance(if is_social { 0.45 } else { 0.1 });
        }
    }

    /// Left to chance, a leader and all its guests would hardly ever be willing at once.
    fn make_tempting(&mut self, action: &mut Action) {
        let priorities: &[f32] = if action.invited {
            &[1.0, 2.0, 3.0]
        } else {
            &[0.0, 1.0, 1.0]
        };
        action.priority = Expr::Number(self.random.pick(priorities));
        action.weight = Expr::Number(self.random.pick(&[1.0, 2.0]));
        action.considerations.truncate(1);
        for consideration in &mut action.considerations {
            consideration.floor = 0.5;
        }
        (action.when, action.require, action.until) = (None, None, None);
    }

    fn add_guests(&mut self, action: &mut Action) {
        let is_for_guests = GUEST_ACTIONS.contains(&action.name);
        action.invited = self.random.chance(if is_for_guests { 0.6 } else { 0.03 });
        let kinds = self.brain.kinds.iter().filter(|(_, kind)| kind.agents);
        let agent_kinds = Vec::from_iter(kinds.map(|(name, _)| *name));
        if self.kind.is_some_and(|it| agent_kinds.contains(&it)) && self.random.chance(0.5) {
            action.partner = Some(self.guest_action(action.name));
        }
        for odds in [0.3, 0.04] {
            if let Some(kind) = self
                .random
                .any(agent_kinds.iter().copied())
                .filter(|_| self.random.chance(odds))
            {
                let asked = self.guest_action(action.name);
                action
                    .needs
                    .push(self.need(kind, Some(asked), &action.needs));
            }
        }
    }

    fn guest_action(&mut self, own: Name) -> Name {
        let any = self.random.pick(&ACTIONS);
        let usual = self.random.pick(&GUEST_ACTIONS);
        self.random.pick(&[usual, usual, usual, usual, own, any])
    }

    fn need(&mut self, kind: Name, action: Option<Name>, earlier: &[Need]) -> Need {
        let is_taken = earlier.iter().any(|need| need.label == kind);
        let label = if is_taken || self.random.chance(0.3) {
            ["tool", "spare", "extra", "last"][earlier.len()]
        } else {
            kind
        };
        // Few brains are crowded, and between them they must have every key.
        let is_crowded = self.style.size == Size::Crowded;
        let [has_when, has_within] =
            [("need's when", 0.4), ("need's reach", 0.3)].map(|(key, odds)| {
                self.random.uses(key, odds) || (is_crowded && self.random.chance(0.4))
            });
        Need {
            label,
            kind,
            count: self.random.pick(&[1, 1, 1, 1, 2, 2, 3]),
            from_agent: self.random.chance(0.3),
            within: has_within.then(|| self.random.pick(&REACHES)),
            when: has_when.then(|| self.need_condition(label, kind)),
            action,
        }
    }

    fn need_condition(&mut self, label: Name, kind: Name) -> Expr {
        let fields = self.fields(kind, |field| field.values.is_empty());
        let Some(Term::Field(field)) = self.random.any(fields) else {
            return self.condition(1);
        };
        let edge = if self.random.chance(0.5) {
            self.number(0)
        } else {
            Expr::Number(0.5)
        };
        let comparison = self.random.pick(&["<=", ">=", "!="]);
        let clause = Expr::binary(comparison, Expr::Term(Term::Pick(label, field)), edge);
        match self.random.pick(&[None, None, Some("and"), Some("or")]) {
            Some(logic) => Expr::binary(logic, clause, self.condition(0)),
            None => clause,
        }
    }

    fn add_to_step(&mut self, step: &mut Step, needs: &[Need]) {
        let label = self.random.any(needs.iter().map(|need| need.label));
        step.to = label.filter(|_| self.random.chance(0.5));
        step.seconds = self.time("seconds", 0.35, step.to.is_some());
        step.timeout = self.time("step timeout", 0.25, step.to.is_some());
        if self.random.uses("step's exit", 0.25) {
            step.exit = Some(self.random.chance(0.7).then(|| self.exit()));
        }
    }

    fn exit(&mut self) -> Exit {
        Exit {
            name: self.random.pick(&["drop", "rise"]),
            seconds: self.time("exit's seconds", 0.5, false),
            timeout: self.time("exit's timeout", 0.4, false),
        }
    }

    fn time(&mut self, feature: &'static str, odds: f64, has_to: bool) -> Option<Time> {
        let plain = self.random.maybe(feature, odds, &TIMES)?;
        Some(if self.random.chance(0.4) {
            self.computed_time(has_to)
        } else {
            Time::Plain(plain)
        })
    }

    fn computed_time(&mut self, has_to: bool) -> Time {
        let mut terms = self.inputs(Input::is_plain);
        if let Some(kind) = self.kind {
            terms.extend(self.fields(kind, Input::is_plain));
        }
        if self.kind.is_some() || has_to {
            terms.extend([Term::Distance; 3]);
        }
        let constant = self.random.pick(&[0.25, 0.5, 1.0]);
        let Some(term) = self.random.any(terms) else {
            return Time::Plain(constant.into());
        };
        let operator = self.random.pick(&["+", "*", "*", "-", "/"]);
        Time::Computed(Expr::binary(
            operator,
            Expr::Number(constant),
            Expr::Term(term),
        ))
    }
}
