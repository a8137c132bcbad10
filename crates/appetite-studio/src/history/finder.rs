//! Searches a recording from its start, and on as it grows.

use super::index::Shared;
use super::recording::Recording;
use crate::task::{Task, Workers};
use appetite::AgentId;
use appetite::internals::{Played, Rerun};
use appetite_sandbox::{Found, Search};
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// How long one task searches, so that a search stops soon after it is given up.
const TIME_SLICE: Duration = Duration::from_millis(200);

pub struct Finder {
    pub expression: String,
    pub finds: Finds,
    /// The index's generation that is being searched.
    pub(super) generation: u64,
    /// `None` while the task has it, and after a problem.
    searcher: Option<Box<Searcher>>,
    task: Task<(Box<Searcher>, Finds)>,
}

/// What has been found so far.
#[derive(Default)]
pub struct Finds {
    /// In the order in which they begin.
    pub found: Vec<Found>,
    /// The places in `found` of each agent's.
    pub of_agent: BTreeMap<AgentId, Vec<usize>>,
    /// There can be more than `found` has.
    pub count: u64,
    /// The time up to which the recording has been searched.
    pub end: Duration,
    /// A mistake in the expression, or why the search cannot go on.
    pub problem: Option<String>,
}

struct Searcher {
    recording: Recording,
    search: Search,
    rerun: Rerun,
    offset: u64,
}

impl Finder {
    pub(super) fn new(expression: &str, recording: &Recording, index: &Shared) -> Self {
        let index = index.lock();
        let mut searcher = Searcher {
            recording: recording.clone(),
            search: Search::new(expression),
            rerun: Rerun::new(recording.folder()),
            offset: 0,
        };
        // A long run has lost its start, and is about to lose what follows.
        let kept = recording.extent();
        let mark = index
            .bookmarks
            .at_or_after(kept.start + (kept.end - kept.start) / 8);
        let problem = mark.filter(|_| kept.start > 0).and_then(|mark| {
            searcher.offset = mark.offset;
            searcher.rerun.resume(&mark.bookmark).err()
        });
        Self {
            expression: expression.into(),
            generation: index.generation,
            searcher: problem.is_none().then(|| searcher.into()),
            finds: Finds {
                problem,
                ..Finds::default()
            },
            task: Task::default(),
        }
    }

    /// Goes on toward an offset, up to which the recording is known to be sound.
    pub(super) fn follow(&mut self, workers: &Workers, until: u64) {
        match self.task.finish() {
            Some(Ok((searcher, finds))) => {
                self.searcher = Some(searcher);
                self.finds = finds;
            }
            Some(Err(fault)) => self.finds.problem = Some(fault),
            None => {}
        }
        if let Some(mut searcher) = self.searcher.take_if(|it| it.offset < until) {
            self.task.start(workers, move || {
                let failure = searcher.search(until).err();
                if failure.is_some() {
                    searcher.offset = u64::MAX;
                }
                let finds = searcher.finds(failure);
                (searcher, finds)
            });
        }
    }
}

impl Searcher {
    fn search(&mut self, until: u64) -> Result<(), String> {
        let started = Instant::now();
        let lines = self.recording.lines(self.offset);
        let mut lines = lines.map_err(|cause| cause.to_string())?;
        while self.offset < until && started.elapsed() < TIME_SLICE {
            let line = lines.read()?.ok_or("the file has changed")?;
            if let Played::Tick { .. } = self.rerun.play(line)? {
                self.search.look(&self.rerun);
            }
            self.offset = lines.offset;
        }
        Ok(())
    }

    fn finds(&self, failure: Option<String>) -> Finds {
        let mut of_agent = BTreeMap::<_, Vec<_>>::new();
        for (place, found) in self.search.found().iter().enumerate() {
            of_agent.entry(found.agent).or_default().push(place);
        }
        Finds {
            found: self.search.found().into(),
            of_agent,
            count: self.search.count(),
            end: self.rerun.time(),
            problem: failure.or(self.search.mistake()),
        }
    }
}
