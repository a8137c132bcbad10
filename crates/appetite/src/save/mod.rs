//! Saves: a crowd's state by name, as versioned and checksummed bytes.

pub(crate) mod format;
mod sections;
mod validate;

use crate::hash;
use crate::ids::{AgentId, TargetId};
use crate::output::FileKind;
use format::Contents;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The line feed shows a file that was passed through a conversion of line ends.
const MAGIC: &[u8; 9] = b"APPETITE\n";
const VERSION: u32 = 2;
/// The magic, the version and the length of the contents.
const HEADER: usize = MAGIC.len() + 4 + 8;
const CHECKSUM: usize = 4;

const SAVE: FileKind = FileKind {
    name: "an Appetite save",
    // The last byte of the version is 0, which tells a save from a text with the same first line.
    recognizes: |head| {
        head.starts_with(MAGIC) && matches!(head.get(MAGIC.len() + 3), None | Some(0))
    },
};

/// A crowd's agents and targets, in a form that outlives patches to its brains and to Appetite.
///
/// It holds no brains and no events. For rollback within one run, a [`Snapshot`](crate::Snapshot) is much faster.
///
/// ```
/// use appetite::{Brain, Crowd, Save};
/// let brain = Brain::parse("[actions.nap]")?;
/// let mut crowd = Crowd::new(0);
/// let cat = crowd.add_brain(brain.clone())?;
/// crowd.spawn(7, cat)?;
/// let bytes = crowd.save().to_bytes();
///
/// let mut later = Crowd::new(0);
/// later.add_brain(brain)?;
/// later.load(&Save::from_bytes(&bytes)?)?;
/// assert!(later.agent(7).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Save(pub(crate) Contents);

/// Why a save could not be read, written or loaded. The crowd is as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message is its description")]
pub enum SaveError {
    #[error("this is not an Appetite save: it does not begin as one does")]
    NotASave,
    #[error("the save is cut short or damaged: it has {found} bytes, and should have {expected}")]
    CutShort { found: u64, expected: u64 },
    #[error("the save is damaged: its bytes do not match their checksum")]
    Damaged,
    #[error("the save has format {0}, and this Appetite reads up to {VERSION}: upgrade Appetite")]
    Newer(u32),
    #[error("the save has a section {0:?}, which this Appetite does not know: upgrade Appetite")]
    NewerSection(String),
    #[error("the save is damaged: {0}")]
    Impossible(&'static str),
    #[error(
        "the save has agents of the brain `{0}`, which the crowd lacks: add that brain before loading"
    )]
    MissingBrain(String),
    #[error("the {0} id {1} is used twice, or is the reserved one: give each its own")]
    BadId(String, u64),
    #[error("cannot read the save {}: {cause}", .path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("cannot write the save {}: {cause}", .path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
}

impl Save {
    /// The same on every CPU and system.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.append_contents(vec![0; HEADER]);
        let length = (bytes.len() - HEADER) as u64;
        bytes[..HEADER]
            .copy_from_slice(&[&MAGIC[..], &VERSION.to_le_bytes(), &length.to_le_bytes()].concat());
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave, in this version of Appetite or an earlier one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SaveError> {
        let (version, expected) = read_header(bytes)?;
        let found = bytes.len() as u64;
        let Some((checked, checksum)) = bytes.split_last_chunk().filter(|_| found >= expected)
        else {
            return Err(SaveError::CutShort { found, expected });
        };
        if found > expected || crc32fast::hash(checked) != u32::from_le_bytes(*checksum) {
            return Err(SaveError::Damaged);
        }
        let contents = match (version, postcard::take_from_bytes(&checked[HEADER..])) {
            (1, Ok((contents, []))) => from_format_1(contents),
            (VERSION, Ok((mut contents, rest))) => {
                sections::read(&mut contents, rest)?;
                contents
            }
            _ if version > VERSION => return Err(SaveError::Newer(version)),
            _ => return Err(sections::MALFORMED),
        };
        contents.validate()?;
        Ok(Self(contents))
    }

    /// Reads a file that [`write`](Self::write) wrote.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, SaveError> {
        let unreadable = |cause| SaveError::Unreadable {
            path: path.as_ref().into(),
            cause,
        };
        let mut file = std::fs::File::open(&path).map_err(unreadable)?;
        // The header comes first, so that a huge file of another sort is never read.
        let mut bytes = Vec::new();
        file.by_ref()
            .take(HEADER as u64)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
        let (_, expected) = read_header(&bytes)?;
        file.take(expected)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
        Self::from_bytes(&bytes)
    }

    /// Replaces a file atomically: whatever happens, it holds either the old save or the new.
    ///
    /// A file that is neither empty nor a save is refused, and kept.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), SaveError> {
        let path = path.as_ref();
        SAVE.write(path, &self.to_bytes())
            .map_err(|cause| SaveError::Unwritable {
                path: path.into(),
                cause,
            })
    }

    /// The names of the brains that a crowd needs in order to load it.
    pub fn brains(&self) -> impl Iterator<Item = &str> {
        self.0.brains.iter().map(|brain| &*brain.name)
    }

    /// The ids of its agents.
    pub fn agents(&self) -> impl Iterator<Item = AgentId> {
        self.0.agents().map(|agent| AgentId(agent.id))
    }

    /// Gives agents new ids, also where they are targets in a kind with `agents = true`.
    ///
    /// `new_id` is asked at each mention, also of an agent that is gone but still remembered. It must
    /// answer the same each time, and differently for each id: otherwise the save is refused.
    pub fn remap_agents(
        mut self,
        mut new_id: impl FnMut(AgentId) -> AgentId,
    ) -> Result<Self, SaveError> {
        let mut remap = |id: &mut u64| *id = new_id(AgentId(*id)).0;
        self.0.agents_mut().for_each(|agent| remap(&mut agent.id));
        for party in &mut self.0.parties {
            party.members.iter_mut().for_each(&mut remap);
            remap(&mut party.leader);
        }
        let targets = self.0.kinds.iter_mut().flat_map(|kind| &mut kind.targets);
        targets
            .filter_map(|target| target.goal_of.as_mut())
            .for_each(&mut remap);
        self.remap_kinds(true, |_, id| remap(id))
    }

    /// As [`remap_agents`](Self::remap_agents), for the targets and goals of all other kinds but grids.
    /// `new_id` is also given the name of the kind.
    pub fn remap_targets(
        self,
        mut new_id: impl FnMut(&str, TargetId) -> TargetId,
    ) -> Result<Self, SaveError> {
        self.remap_kinds(false, |kind, id| *id = new_id(kind, TargetId(*id)).0)
    }

    /// Gives runs the step clocks that a binding kept beside a save of format 1, which has none.
    #[doc(hidden)]
    #[must_use]
    pub fn with_step_elapsed(
        mut self,
        mut elapsed: impl FnMut(AgentId) -> Option<Duration>,
    ) -> Self {
        for agent in self.0.agents_mut() {
            if let (Some(run), Some(elapsed)) = (&mut agent.run, elapsed(AgentId(agent.id))) {
                let elapsed = elapsed.as_nanos().try_into().unwrap_or(i64::MAX);
                run.step_offset = (agent.clock - run.started - elapsed).max(0);
            }
        }
        self
    }

    /// Leaves out the agents for which a binding has no object.
    #[doc(hidden)]
    #[must_use]
    pub fn retain_agents(mut self, is_kept: impl Fn(AgentId) -> bool) -> Self {
        self.0.retain_agents(|id| is_kept(AgentId(id)));
        self
    }

    fn remap_kinds(
        mut self,
        of_agents: bool,
        mut remap: impl FnMut(&str, &mut u64),
    ) -> Result<Self, SaveError> {
        let Contents {
            agent_kinds,
            grid_kinds,
            brains,
            kinds,
            ..
        } = &mut self.0;
        let mut remap = |kind: Option<&String>, id: &mut u64| {
            if let Some(kind) = kind.filter(|kind| {
                agent_kinds.contains(kind) == of_agents && !grid_kinds.contains(kind)
            }) {
                remap(kind, id);
            }
        };
        for kind in kinds {
            for target in &mut kind.targets {
                remap(Some(&kind.name), &mut target.id);
            }
        }
        for brain in brains {
            let kind_of = |action: u16| brain.actions[usize::from(action)].kind.as_ref();
            for agent in &mut brain.agents {
                for bar in &mut agent.bars {
                    remap(bar.kind.as_ref().or(kind_of(bar.action)), &mut bar.target);
                }
                for bar in &mut agent.imposed_bars {
                    if let Some(target) = &mut bar.target {
                        remap(kind_of(bar.action), target);
                    }
                }
                for (kind, id) in agent.orders.iter_mut().filter_map(|it| it.target.as_mut()) {
                    remap(Some(kind), id);
                }
                for visit in &mut agent.visits {
                    remap(Some(&visit.kind), &mut visit.id);
                }
                if let Some(run) = &mut agent.run {
                    remap(kind_of(run.action), &mut run.target);
                    for need in &mut run.job.needs {
                        need.picks
                            .iter_mut()
                            .for_each(|id| remap(Some(&need.kind), id));
                    }
                    for (kind, id) in &mut run.claims {
                        remap(Some(kind), id);
                    }
                }
            }
        }
        self.0.validate_ids()?;
        Ok(self)
    }

    /// Leaves out the tickets, which a load changes.
    pub(crate) fn digest(mut self) -> u64 {
        self.0.ticket_floor = 0;
        self.0.agents_mut().for_each(|agent| agent.ticket = 0);
        hash::digest(&self.append_contents(Vec::new()))
    }

    fn append_contents(&self, bytes: Vec<u8>) -> Vec<u8> {
        sections::write(&self.0, sections::append(&self.0, bytes))
    }
}

/// Fills in what format 1 does not say.
fn from_format_1(mut contents: Contents) -> Contents {
    // Every input counts as set, so that no reload overwrites one.
    contents.ever_set = contents
        .inputs
        .iter()
        .map(|(name, _)| name.clone())
        .collect();
    contents.ever_set_shared = contents.ever_set.clone();
    // A later step's clock starts afresh.
    for agent in contents.agents_mut() {
        if let Some(run) = agent.run.as_mut().filter(|run| run.step > 0) {
            run.step_offset = agent.clock.saturating_sub(run.started);
        }
    }
    contents
}

/// The version, and how long the whole save should be.
fn read_header(bytes: &[u8]) -> Result<(u32, u64), SaveError> {
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return Err(SaveError::NotASave);
    }
    let frame = (HEADER + CHECKSUM) as u64;
    let numbers = || {
        let (version, rest) = bytes.get(MAGIC.len()..)?.split_first_chunk()?;
        Some((
            u32::from_le_bytes(*version),
            u64::from_le_bytes(*rest.first_chunk()?).saturating_add(frame),
        ))
    };
    numbers().ok_or(SaveError::CutShort {
        found: bytes.len() as u64,
        expected: frame,
    })
}

impl std::fmt::Debug for Save {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let brains: Vec<_> = self.brains().collect();
        formatter
            .debug_struct("Save")
            .field("brains", &brains)
            .field("agents", &self.agents().count())
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::Save;
    use crate::time::LAST_COUNT;
    use crate::{Crowd, Outcome};
    use std::time::Duration;

    /// The fixture guards the format only as far as it uses it.
    #[test]
    fn the_fixture_uses_every_feature() {
        let Save(contents) =
            Save::from_bytes(include_bytes!("../../tests/fixtures/town-1.save")).unwrap();
        let agents = || contents.brains.iter().flat_map(|brain| &brain.agents);
        let runs = || agents().filter_map(|agent| agent.run.as_ref());
        let targets = || contents.kinds.iter().flat_map(|kind| &kind.targets);
        let used = [
            contents.brains.len() > 1
                && contents.ticket_floor > 0
                && !contents.agent_kinds.is_empty(),
            contents.inputs.iter().any(|(_, shared)| shared.is_some()),
            agents().any(|agent| agent.paused),
            agents().any(|agent| agent.urgent),
            agents().any(|agent| agent.awake && agent.found_due > 0),
            agents().any(|agent| agent.run.is_none()),
            agents().any(|agent| !agent.other_inputs.is_empty()),
            agents().any(|agent| !agent.switches.is_empty()),
            agents().any(|agent| !agent.last_uses.is_empty()),
            agents().any(|agent| agent.bars.iter().any(|bar| bar.until > agent.clock)),
            runs().any(|run| run.step > 0),
            runs().any(|run| run.luck > 1.0),
            runs().any(|run| run.failing_since.is_some()),
            runs().any(|run| run.locked),
            runs().any(|run| run.ordered),
            runs().any(|run| !run.claims.is_empty()),
            targets().any(|target| target.goal_of.is_some()),
            targets().any(|target| target.capacity.is_some() && target.position.is_some()),
            targets().any(|target| target.fields.iter().any(Option::is_some)),
        ];
        assert_eq!(used, [true; 19]);
    }

    #[test]
    fn a_crowd_whose_counts_have_run_out_still_gives_a_sound_save() {
        let mut crowd = Crowd::new(0);
        let brain = "actions.nap.steps = ['yawn', 'snore']".parse().unwrap();
        let brain = crowd.add_brain(brain).unwrap();
        crowd.spawn(1, brain).unwrap();
        let Save(mut contents) = crowd.save();
        contents.ticks = LAST_COUNT;
        contents.brains[0].agents[0].ticket = LAST_COUNT;
        let reread = |save: Save| Save::from_bytes(&save.to_bytes()).unwrap();

        crowd.load(&reread(Save(contents))).unwrap();
        crowd.tick(Duration::from_secs(1)).unwrap();
        let ticket = crowd.next_event().unwrap().ticket();
        assert!(crowd.finish(ticket, Outcome::Done));
        assert_eq!(reread(crowd.save()).digest(), crowd.state_hash());
    }
}
