//! Works out a run's times, each once.

use crate::choose::TargetRef;
use crate::crowd::agents::{Address, NEVER};
use crate::crowd::state::State;
use crate::definition::Time;
use crate::expr::Term;
use crate::score::{Calculator, Value};
use crate::time::{self, Nanos};

impl State {
    /// For a run that starts.
    pub(super) fn time_run(&mut self, address: Address) {
        let mut values = std::mem::take(&mut self.values);
        let (table, row) = self.agents.at(address);
        let timeout = table
            .running(row)
            .and_then(|(_, action)| action.timeout.as_ref());
        let computed = timeout.filter(|time| time.expression().is_some());
        let length = computed.and_then(|time| self.work_out(address, time, None, &mut values));
        self.values = values;
        self.agents
            .at_mut(address)
            .0
            .jobs
            .timeouts
            .set(row, length.unwrap_or(NEVER));
    }

    /// For a step that begins, an exit step too.
    pub(super) fn time_step(&mut self, address: Address) {
        let mut values = std::mem::take(&mut self.values);
        let (table, row) = self.agents.at(address);
        let Some((_, action)) = table.running(row) else {
            return;
        };
        let step = usize::from(table.steps.get(row));
        let ordinary = action.steps.get(step).filter(|_| !table.is_exiting(row));
        let exit = action.exit_at(step).filter(|_| table.is_exiting(row));
        let times = ordinary.map(|step| [&step.seconds, &step.timeout]);
        let times = times.or(exit.map(|exit| [&exit.seconds, &exit.timeout]));
        let [seconds, timeout] = times.unwrap_or([&None; 2]);

        let pick = ordinary.and_then(|_| self.pick_of_step(address));
        let distance = pick.map(|(kind, slot)| self.known(address, kind).target(slot).distance);
        let mut work_out = |time: &Time| self.work_out(address, time, distance, &mut values);
        let seconds = seconds.as_ref().map(|time| work_out(time).unwrap_or(0));
        let timeout = timeout.as_ref().and_then(work_out);
        let meets = ordinary.is_some_and(|step| step.meet);
        self.values = values;

        let (table, row) = self.agents.at_mut(address);
        let clock = table.clock(row, self.schedule.now);
        let from_now = |length: Option<Nanos>| length.map_or(NEVER, |length| clock + length);
        table.jobs.step_ends.set(row, from_now(seconds));
        table.jobs.step_deadlines.set(row, from_now(timeout));
        table.jobs.meeting.set(row, meets);
        self.schedule.watch(table, row);
    }

    /// The length that the running action's cooldown would have after a use now, if it is an expression.
    pub fn cooldown_now(&self, address: Address, values: &mut Vec<Value>) -> Option<Nanos> {
        let (table, row) = self.agents.at(address);
        let cooldown = &table.running(row)?.1.cooldown;
        cooldown.expression()?;
        Some(self.work_out(address, cooldown, None, values).unwrap_or(0))
    }

    /// `None` for NaN. With a `distance`, that stands for the target's.
    fn work_out(
        &self,
        address: Address,
        time: &Time,
        distance: Option<f32>,
        values: &mut Vec<Value>,
    ) -> Option<Nanos> {
        let expression = match time {
            Time::Fixed(length) => return Some(*length),
            Time::Computed(expression) => expression,
        };
        let (table, row) = self.agents.at(address);
        let (place, action) = table.running(row)?;
        let kind = table.binding.actions[place].label.kind;
        let target = kind.map_or(TargetRef::GONE, |kind| {
            self.known(address, kind).running_target()
        });
        let read = |term| {
            Some(match (term, action.kind) {
                (Term::Input(input), _) => self.read_input(table, row, input),
                (Term::Field(field), Some(kind)) => {
                    let mut value = [0.0];
                    self.read_fields(table, &[target], kind, field, &mut value);
                    value[0]
                }
                // The checker lets a time read nothing else.
                _ => distance.unwrap_or(target.distance),
            })
        };
        let mut calculator = Calculator {
            brain: table.brain(),
            kernels: &table.binding.brain.programs().kernels,
            values,
        };
        time::computed(calculator.evaluate(expression, &read).number)
    }
}
