//! Everything that is open, and which of the workspace's brains replaces which brain of the run.

use crate::run::{Command, Run};
use crate::scene::Decision;
use crate::source::Source;
use crate::task::Workers;
use crate::workspace::{Change, Diagnostic, Document, Workspace, parse_toml};
use appetite::{Brain, BrainError};
use appetite_sandbox::{Demo, Scenario, Setup};
use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

/// Differs after any change to the world's files, or to the brains that run in it.
pub type WorldRevision = (u64, u64, Vec<(usize, u64)>);

#[derive(Default)]
pub struct Session {
    pub workspace: Workspace,
    /// The brain that is being edited.
    pub draft: Option<usize>,
    pub run: Option<Run>,
    /// Why the world would not start, or not start again.
    pub failure: Vec<Diagnostic>,
    pub seed: u64,
    /// Overrides the world's usual number of agents.
    pub agents: Option<u64>,
    /// Counts the worlds and recordings that were opened.
    pub openings: u64,
    /// Whether a brain's file has been opened since the interface last took note.
    pub has_new_brain: bool,
    world: Option<World>,
    roles: Vec<Role>,
    /// The sum of the versions of the world's files when they were last read.
    versions: u64,
}

enum World {
    /// A demo that is written in code.
    Demo(Demo),
    /// A scenario's document, and its last version that had no errors.
    Scenario(usize, Option<Scenario>),
}

/// One of the run's brains, and the draft that takes its place.
struct Role {
    /// The run's brain, with no edits.
    own: Brain,
    draft: usize,
    /// The draft's revision, and its brain renamed to match `own`.
    edited: Option<(u64, Brain)>,
}

impl Session {
    pub fn open(&mut self, source: Source) {
        let opened = match &source {
            Source::Brain(path) => return self.open_brain(path),
            Source::Demo(demo) => (Some(World::Demo(*demo)), None),
            Source::Scenario(path) => {
                (Some(World::Scenario(self.workspace.open(path), None)), None)
            }
            Source::Recording(path) => (None, Some(Run::of_recording(path))),
        };
        self.close_run();
        (self.world, self.run) = opened;
        if let Source::Demo(demo) = source {
            // A brain is read as it is listed, so every file that it may include is opened first.
            let files = demo.files().iter();
            let files = files.map(|(name, text)| (*name, self.open_demo_file(demo, name, text)));
            for (name, document) in Vec::from_iter(files) {
                match name {
                    "scenario.toml" => self.world = Some(World::Scenario(document, None)),
                    _ => drop(self.workspace.list(document)),
                }
            }
        }
        self.read_scenario();
        self.restart();
    }

    /// Closes the world or the recording. Edits to its files are kept.
    pub fn close_run(&mut self) {
        self.world = None;
        self.run = None;
        self.agents = None;
        self.draft = None;
        self.openings += 1;
        self.roles.clear();
        self.failure.clear();
        self.workspace.watched.clear();
        self.workspace.unlist_unedited();
    }

    /// Starts the world anew, with the edited brains.
    pub fn restart(&mut self) {
        let plain = Setup {
            agents: self.agents,
            ..Setup::seeded(self.seed)
        };
        // A world that refuses the edited brains starts with its own, and reloads the edited ones later.
        let started = match &self.world {
            Some(World::Demo(demo)) => {
                let brains = self.roles.iter().filter_map(|it| it.brain(&self.workspace));
                let edited = Setup {
                    brains: brains.collect(),
                    ..plain.clone()
                };
                demo.start(&edited).or_else(|_| demo.start(&plain))
            }
            Some(World::Scenario(_, Some(scenario))) => {
                let scenario = scenario.clone();
                self.edited_scenario()
                    .and_then(Result::ok)
                    .unwrap_or(scenario)
                    .start(&plain)
            }
            _ => return,
        };
        self.failure
            .retain(|diagnostic| !diagnostic.place.is_empty());
        let simulation = match started {
            Ok(simulation) => simulation,
            Err(error) => return self.failure.push(Diagnostic::plain(error.to_string())),
        };
        let old_roles = std::mem::take(&mut self.roles);
        for brain in simulation.crowd().brains() {
            let old = old_roles.iter().find(|role| role.is_for(brain.name()));
            let draft = old.map_or_else(|| self.draft_of(brain), |role| role.draft);
            self.add_role(brain, draft);
        }
        let mut run = Run::of_world(simulation);
        if let Some(old) = self.run.take() {
            (run.is_playing, run.speed) = (old.is_playing, old.speed);
        }
        self.run = Some(run);
    }

    /// The document of the world, unless that is written in code.
    pub fn scenario_document(&self) -> Option<usize> {
        match self.world {
            Some(World::Scenario(document, _)) => Some(document),
            _ => None,
        }
    }

    /// The scenario as its text is now, with the edited brains. `None` if the world is written in code.
    pub fn edited_scenario(&mut self) -> Option<Result<Scenario, BrainError>> {
        self.scenario_with(None)
    }

    /// The same, perhaps with another text.
    pub fn scenario_with(&mut self, other: Option<&str>) -> Option<Result<Scenario, BrainError>> {
        let document = self.scenario_document()?;
        let Document { path, text, .. } = &self.workspace.documents[document];
        let path = path.clone();
        let Some(text) = other.or(text.as_deref()).map(String::from) else {
            return Some(Scenario::load(path));
        };
        let workspace = RefCell::new(&mut self.workspace);
        Some(Scenario::parse_with(&path, &text, &|file| {
            let workspace = &mut **workspace.borrow_mut();
            let Some(document) = workspace.beside(document, file) else {
                return Brain::load(path.with_file_name("").join(file));
            };
            let mut drafts = workspace.drafts.iter();
            let last_valid = drafts
                .find(|it| it.document == document)
                .and_then(|it| it.brain.clone());
            let own = last_valid.map_or_else(|| workspace.load(document), Ok)?;
            let role = self.roles.iter().find(|role| role.is_for(own.name()));
            Ok(role.and_then(|role| role.brain(workspace)).unwrap_or(own))
        }))
    }

    /// Changes what the scenario expects, which is no reason to restart its world.
    pub fn edit_outcomes(&mut self, changes: Vec<Change>) -> Result<(), String> {
        let edit = self.scenario_document().map(|document| (document, changes));
        self.workspace.edit(edit.as_slice())?;
        if self.read_scenario() && self.run.is_none() {
            self.restart();
        }
        Ok(())
    }

    pub fn world_revision(&self) -> WorldRevision {
        let drafts = self
            .roles
            .iter()
            .map(|it| (it.draft, self.workspace.drafts[it.draft].revision));
        (self.openings, self.world_versions(), drafts.collect())
    }

    pub fn has_world(&self) -> bool {
        self.world.is_some()
    }

    /// Lets one frame pass.
    pub fn update(
        &mut self,
        workers: &Workers,
        dt: Duration,
        should_poll: bool,
        wants_past: Option<bool>,
    ) {
        if should_poll {
            self.workspace.poll();
        }
        if self.versions != self.world_versions() && self.read_scenario() {
            self.restart();
        }
        self.assign_recorded_brains();
        let Some(run) = &mut self.run else {
            return;
        };
        for role in &mut self.roles {
            if let Some(brain) = role.refresh(&self.workspace)
                && let Some(live) = &mut run.live
            {
                live.send(Command::Reload(brain));
            }
        }
        run.update(workers, dt, should_poll);
        // A mere copy of a recorded brain is no edit, even of an earlier version in the recording.
        let is_live = run.live.is_some();
        let edited = self.roles.iter().filter(|role| {
            let document = self.workspace.document_of(role.draft);
            is_live || document.is_on_disk || document.is_unsaved()
        });
        let edited = edited.filter_map(|role| role.edited.as_ref());
        run.show(workers, wants_past, || {
            edited.map(|(_, brain)| brain.clone()).collect()
        });
    }

    /// The draft that replaces the run's brain of this name.
    pub fn draft_for(&self, name: &str) -> Option<usize> {
        let role = self.roles.iter().find(|role| role.is_for(name));
        role.map(|role| role.draft)
    }

    /// The drafts that replace the run's brains.
    pub fn drafts_in_run(&self) -> Vec<usize> {
        self.roles.iter().map(|role| role.draft).collect()
    }

    /// The selected agent, if this draft is its brain.
    pub fn decision_with(&self, draft: usize) -> Option<&Decision> {
        let decision = self.run.as_ref()?.decision();
        decision.filter(|decision| self.draft_for(decision.brain.name()) == Some(draft))
    }

    /// Each brain whose actions may be on screen.
    pub fn brains(&self) -> Vec<Brain> {
        let recorded = self
            .run
            .iter()
            .flat_map(|run| run.history.index.lock().brains.clone());
        let drafts = self.roles.iter().map(|role| role.draft).chain(self.draft);
        let edited = drafts.filter_map(|draft| self.workspace.drafts[draft].brain.clone());
        recorded.chain(edited).collect()
    }

    /// The name of a brain that the edited draft could replace, if the draft has no role yet.
    pub fn role_for_draft(&self) -> Option<&str> {
        if self.roles.iter().any(|role| Some(role.draft) == self.draft) {
            return None;
        }
        let selected = self.run.as_ref()?.decision().map(|it| &it.brain);
        Some(selected.or(self.roles.first().map(|it| &it.own))?.name())
    }

    /// Replaces the run's brain of this name with the edited draft.
    pub fn assign(&mut self, name: &str) {
        let role = self.roles.iter_mut().find(|role| role.is_for(name));
        if let Some((role, draft)) = role.zip(self.draft) {
            (role.draft, role.edited) = (draft, None);
        }
    }

    fn open_brain(&mut self, path: &Path) {
        self.has_new_brain = true;
        let document = self.workspace.open(path);
        let draft = *self.draft.insert(self.workspace.list(document));
        if let Some(brain) = self.workspace.drafts[draft].brain.clone() {
            self.assign(brain.name());
        }
    }

    /// Says whether there is a scenario file, and it could be read.
    fn read_scenario(&mut self) -> bool {
        let Some((own, read)) = self.scenario_document().zip(self.edited_scenario()) else {
            return false;
        };
        self.workspace.watched = vec![own];
        self.failure.clear();
        match read {
            Ok(scenario) => self.world = Some(World::Scenario(own, Some(scenario))),
            Err(error) => {
                let text = self.workspace.documents[own].text.as_deref();
                self.failure = Diagnostic::errors(&error, text.and_then(parse_toml).as_ref());
                // The fault may lie in a brain, which can be mended here.
                for file in error.files() {
                    let document = self.workspace.document_at(file);
                    if document != own {
                        self.workspace.watched.push(document);
                    }
                    if document != own && self.workspace.documents[document].text.is_some() {
                        let draft = self.workspace.list(document);
                        self.draft.get_or_insert(draft);
                    }
                }
            }
        }
        self.versions = self.world_versions();
        self.failure.is_empty()
    }

    fn world_versions(&self) -> u64 {
        let watched = self.workspace.watched.iter();
        watched
            .map(|&document| self.workspace.documents[document].version)
            .sum()
    }

    fn draft_of(&mut self, brain: &Brain) -> usize {
        let file = &brain.files()[0];
        let document = match self.world {
            Some(World::Demo(demo)) => {
                let mut files = demo.files().iter();
                let found = files.find(|(name, _)| file == Path::new(name));
                let (name, text) = found.expect("a demo's brains are among its files");
                self.open_demo_file(demo, name, text)
            }
            _ => self.workspace.document_at(file),
        };
        self.workspace.list(document)
    }

    /// Gives each recorded brain a draft: an open file of the same name, or else a copy of the brain.
    fn assign_recorded_brains(&mut self) {
        let Some(run) = self.run.as_ref().filter(|run| run.live.is_none()) else {
            return;
        };
        let brains = run.history.index.lock().brains.clone();
        let folder = run.title.world.clone();
        for brain in brains {
            let copy = |workspace: &mut Workspace| {
                let stem = brain
                    .name()
                    .replace(|it: char| !it.is_alphanumeric() && it != '-', "_");
                workspace.open_built_in(&format!("{folder}/{stem}.toml"), &brain.to_toml())
            };
            if let Some(role) = self.roles.iter_mut().find(|role| role.is_for(brain.name())) {
                if std::mem::replace(&mut role.own, brain.clone()) != brain
                    && !self.workspace.document_of(role.draft).is_on_disk
                {
                    copy(&mut self.workspace);
                }
                continue;
            }
            let file = self.workspace.drafts.iter().rposition(|draft| {
                let name = draft.brain.as_ref().map(Brain::name);
                self.workspace.documents[draft.document].is_on_disk && name == Some(brain.name())
            });
            let draft = file.unwrap_or_else(|| {
                let document = copy(&mut self.workspace);
                self.workspace.list(document)
            });
            self.add_role(&brain, draft);
        }
    }

    fn open_demo_file(&mut self, demo: Demo, name: &str, text: &str) -> usize {
        let path = format!("{}/{name}", demo.name());
        self.workspace.open_built_in(&path, text)
    }

    fn add_role(&mut self, brain: &Brain, draft: usize) {
        self.draft.get_or_insert(draft);
        self.roles.push(Role {
            own: brain.clone(),
            draft,
            edited: None,
        });
    }
}

impl Role {
    fn is_for(&self, name: &str) -> bool {
        self.own.name() == name
    }

    /// The draft's brain under the role's name.
    fn brain(&self, workspace: &Workspace) -> Option<Brain> {
        let brain = workspace.drafts[self.draft].brain.as_ref()?;
        brain.with_name(self.own.name()).ok()
    }

    /// That brain, if the draft has changed since the last call.
    fn refresh(&mut self, workspace: &Workspace) -> Option<Brain> {
        let draft = &workspace.drafts[self.draft];
        if matches!(self.edited, Some((revision, _)) if revision == draft.revision) {
            return None;
        }
        let brain = self.brain(workspace)?;
        self.edited = Some((draft.revision, brain.clone()));
        Some(brain)
    }
}
