//! The queue of events that the game drains.

use crate::crowd::jobs::StartDetails;
use crate::event::{Event, Label, Moment, Reason, Run};
use crate::ids::{AgentId, Ticket};
use crate::lanes::prefetch_address;
use crate::store::clone_in_place;

/// Two lists, read one after the other. A tick writes its starts to the second and all else to the
/// first, which puts all ends before all starts with no sorting.
#[derive(Default)]
pub(crate) struct Events {
    first: Vec<Packed>,
    second: Vec<Packed>,
    /// How many have been read, of both lists together.
    read: usize,
    pub details: StartDetails,
}
clone_in_place!(Events {
    first,
    second,
    read,
    details
});

/// An event in half a cache line. When every agent changes its mind, memory is what the events cost.
#[derive(Clone, Copy)]
struct Packed {
    agent: u64,
    ticket: u64,
    target: u64,
    score: f32,
    /// The label's number, and in the lowest byte the place of the moment in [`MOMENTS`].
    what: u32,
}

const START: u8 = 0;
const RESUME: u8 = 1;
const STEP: u8 = 2;
const DROPPED: u8 = 3;
/// Each of these is followed by a code for each reason.
const ENDS: u8 = 16;
const EXITS: u8 = 32;
const RESUMED_EXITS: u8 = 48;
/// For each code: the moment, whether it is resumed, and the reason of an exit.
const MOMENTS: [(Moment, bool, Option<Reason>); 64] = {
    let mut moments = [(Moment::Start, false, None); 64];
    moments[RESUME as usize].1 = true;
    moments[STEP as usize].0 = Moment::Step;
    moments[DROPPED as usize].0 = Moment::Dropped;
    let mut place = 0;
    while place < Reason::ALL.len() {
        let reason = Reason::ALL[place];
        moments[ENDS as usize + place].0 = Moment::End(reason);
        moments[EXITS as usize + place] = (Moment::Step, false, Some(reason));
        moments[RESUMED_EXITS as usize + place] = (Moment::Start, true, Some(reason));
        place += 1;
    }
    moments
};

/// How far ahead of the writing or reading the lists are fetched, in events.
const AHEAD: usize = 64;

impl Events {
    /// Must come before the events of each tick or command, which all follow those so far.
    #[inline]
    pub fn open(&mut self) {
        if self.read == self.first.len() + self.second.len() {
            self.first.clear();
            self.second.clear();
            self.read = 0;
            return;
        }
        self.first.append(&mut self.second);
        if self.read > self.first.len() / 2 {
            self.first.drain(..self.read);
            self.read = 0;
        }
    }

    #[inline(always)]
    pub fn push(&mut self, event: Event) {
        let (list, moment) = match (event.moment, event.exit) {
            (Moment::End(reason), _) => (&mut self.first, ENDS + reason as u8),
            (Moment::Step, None) => (&mut self.first, STEP),
            (Moment::Step, Some(reason)) => (&mut self.first, EXITS + reason as u8),
            (Moment::Dropped, _) => (&mut self.first, DROPPED),
            (Moment::Start, None) => (&mut self.second, if event.resumed { RESUME } else { START }),
            (Moment::Start, Some(reason)) => (&mut self.second, RESUMED_EXITS + reason as u8),
        };
        let Run {
            ticket,
            target,
            label,
        } = event.run;
        let what = label.code & !0xFF | u32::from(moment);
        prefetch_address(list.as_ptr().wrapping_add(list.len() + AHEAD));
        list.push(Packed {
            agent: ticket.agent.0,
            ticket: ticket.count,
            target,
            score: event.score,
            what,
        });
    }

    #[inline]
    pub fn next(&mut self, labels: &[Label]) -> Option<Event> {
        let packed = self
            .first
            .get(self.read)
            .or_else(|| self.second.get(self.read - self.first.len()))?;
        self.read += 1;
        Some(packed.unpack(labels))
    }

    #[inline]
    pub fn drain(&mut self, labels: &[Label]) -> impl Iterator<Item = Event> {
        let read = std::mem::replace(&mut self.read, self.first.len() + self.second.len());
        self.since(read, labels)
    }

    pub fn waiting(&self) -> usize {
        self.first.len() + self.second.len() - self.read
    }

    /// Opens the queue, and gives a mark for [`Events::since`].
    pub fn mark(&mut self) -> usize {
        self.open();
        self.first.len()
    }

    #[inline]
    pub fn since(&self, mark: usize, labels: &[Label]) -> impl Iterator<Item = Event> {
        let first = &self.first[mark.min(self.first.len())..];
        let second = &self.second[mark.saturating_sub(self.first.len())..];
        first
            .iter()
            .chain(second)
            .map(|packed| packed.unpack(labels))
    }

    #[cfg(feature = "internals")]
    pub fn bytes(&self) -> usize {
        (self.first.capacity() + self.second.capacity()) * size_of::<Packed>()
    }
}

impl Packed {
    #[inline(always)]
    fn unpack(&self, labels: &[Label]) -> Event {
        prefetch_address(std::ptr::from_ref(self).wrapping_add(AHEAD));
        let ticket = Ticket {
            agent: AgentId(self.agent),
            count: self.ticket,
        };
        let (moment, resumed, exit) = MOMENTS[self.what as usize % MOMENTS.len()];
        Event {
            run: Run {
                ticket,
                target: self.target,
                label: labels[self.what as usize >> 8],
            },
            moment,
            resumed,
            exit,
            score: self.score,
        }
    }
}
