//! The columns of a table that only jobs use.

use super::NEVER;
use crate::event::{Label, Reason};
use crate::store::{Column, Flags, Rows, clone_in_place};
use crate::time::Nanos;

/// Times are on the agent's own clock.
pub(crate) struct JobColumns {
    /// Some run has had more to it than an action, a target and a step.
    pub are_in_use: bool,
    /// When the current step finishes by itself, and when it times out.
    pub step_ends: Column<Nanos>,
    pub step_deadlines: Column<Nanos>,
    /// The length of the run's timeout, if it was worked out from an expression.
    pub timeouts: Column<Nanos>,
    /// For each action, likewise the length of its cooldown.
    pub cooldowns: Vec<Column<Nanos>>,
    pub exits: Column<Option<Exiting>>,
    /// The current step has `meet`.
    pub meeting: Flags,
    /// The priority of the order that is running, if it has one. Otherwise infinite.
    pub order_priorities: Column<f32>,
    /// Some order is waiting.
    pub has_orders: Flags,
}
clone_in_place!(JobColumns {
    are_in_use,
    step_ends,
    step_deadlines,
    timeouts,
    cooldowns,
    exits,
    meeting,
    order_priorities,
    has_orders
});

/// An exit step that is under way. The table's step stays the one that was left.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Exiting {
    pub label: Label,
    pub reason: Reason,
    /// The run failed, or only changes target.
    pub is_fruitless: bool,
}

impl JobColumns {
    pub fn new(actions: usize, are_in_use: bool) -> Self {
        Self {
            are_in_use,
            step_ends: Column::new(NEVER),
            step_deadlines: Column::new(NEVER),
            timeouts: Column::new(NEVER),
            cooldowns: vec![Column::new(NEVER); actions],
            exits: Column::new(None),
            meeting: Flags::default(),
            order_priorities: Column::new(f32::INFINITY),
            has_orders: Flags::default(),
        }
    }

    pub fn clear_run(&mut self, row: usize) {
        self.step_ends.take(row);
        self.step_deadlines.take(row);
        self.timeouts.take(row);
        self.exits.take(row);
        self.meeting.set(row, false);
        self.order_priorities.take(row);
    }

    fn each_column(&mut self, mut visit: impl FnMut(&mut dyn Rows)) {
        let Self {
            are_in_use: _,
            step_ends,
            step_deadlines,
            timeouts,
            cooldowns,
            exits,
            meeting,
            order_priorities,
            has_orders,
        } = self;
        let columns: [&mut dyn Rows; 7] = [
            step_ends,
            step_deadlines,
            timeouts,
            exits,
            meeting,
            order_priorities,
            has_orders,
        ];
        columns.into_iter().for_each(&mut visit);
        cooldowns.iter_mut().for_each(|column| visit(column));
    }
}

impl Rows for JobColumns {
    fn make_room(&mut self, rows: usize) {
        self.each_column(|column| column.make_room(rows));
    }

    fn move_row(&mut self, from: usize, to: usize) {
        self.each_column(|column| column.move_row(from, to));
    }
}
