//! Finds the files that a rename concerns, and checks that their brains survive it.

use super::{Change, Workspace, child};
use crate::rename::{File, rename};
use appetite::internals::Value;
use std::collections::BTreeSet;
use std::fs;

/// A document's text after a rename.
pub struct Renamed {
    pub document: usize,
    pub text: String,
    /// How many names have changed in it.
    pub count: usize,
    is_scenario: bool,
}

/// A document, with itself and every document that it includes or runs.
struct Member {
    document: usize,
    file: File,
    uses: BTreeSet<usize>,
}

impl Workspace {
    /// The texts that change if what a draft declares at a path gets a new name. No text is changed yet.
    pub fn plan_rename(
        &mut self,
        draft: usize,
        path: &[String],
        name: &str,
    ) -> Result<Vec<Renamed>, String> {
        let whole = self.drafts[draft].written.clone();
        let whole = whole.ok_or("Mend the brain's text first.")?;
        let members = self.family(draft, path);
        let (documents, files): (Vec<_>, Vec<_>) =
            members.into_iter().map(|it| (it.document, it.file)).unzip();
        let texts = rename(&files, &whole, path, name)?;
        let all = documents.iter().zip(&files).zip(texts);
        let mut renamed = Vec::from_iter(all.map(|((&document, file), (text, count))| Renamed {
            document,
            text,
            count,
            is_scenario: file.is_scenario(),
        }));
        self.check_survival(&renamed)?;
        renamed.retain(|it| it.count > 0);
        Ok(renamed)
    }

    /// Changes all the texts, as one step to undo.
    pub fn apply_rename(&mut self, renamed: Vec<Renamed>) {
        for renamed in renamed.iter().filter(|it| !it.is_scenario) {
            self.list(renamed.document);
        }
        let texts = renamed.into_iter().map(|it| (it.document, it.text));
        self.write(texts.collect(), None);
    }

    /// The draft's files that have the name, the files that use those, their other files that have it, and so on.
    fn family(&mut self, draft: usize, path: &[String]) -> Vec<Member> {
        self.open_neighbors(draft);
        let mut members = Vec::new();
        let mut document = 0;
        // Reading a member can open further documents.
        while document < self.documents.len() {
            members.extend(self.member(document, path));
            document += 1;
        }
        let name = path.last().map_or("", String::as_str);
        let named = members.iter().filter(|it| it.file.has(name));
        let named = BTreeSet::from_iter(named.map(|it| it.document));
        let mut family =
            &named & &BTreeSet::from_iter(self.drafts[draft].documents.iter().copied());
        let is_user = |member: &Member, family: &_| !(&member.uses & &named).is_disjoint(family);
        loop {
            let users = members.iter().filter(|it| is_user(it, &family));
            let grown = BTreeSet::from_iter(users.flat_map(|it| &it.uses & &named));
            if grown.is_subset(&family) {
                members.retain(|it| is_user(it, &family));
                return members;
            }
            family.extend(grown);
        }
    }

    /// A layer or a scenario is mostly kept beside the files that it uses.
    fn open_neighbors(&mut self, draft: usize) {
        let documents = self.drafts[draft]
            .documents
            .iter()
            .map(|&it| &self.documents[it]);
        let folders = documents
            .filter(|it| it.is_on_disk)
            .filter_map(|it| it.path.parent());
        let entries = folders.flat_map(fs::read_dir).flatten().flatten();
        for path in BTreeSet::from_iter(entries.map(|entry| entry.path())) {
            if path
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("toml"))
            {
                let document = self.open(&path);
                self.refresh(document);
            }
        }
    }

    /// `None` if the document is not TOML.
    fn member(&mut self, document: usize, path: &[String]) -> Option<Member> {
        let text = self.spelled_out(document, self.text(document).ok()?, path)?;
        let mut uses = vec![document];
        let written = self.merge(document, &text, &mut uses).ok()?;
        let file = File::new(self.documents[document].name(), text, written);
        for path in file.brain_paths() {
            if let Some(brain) = self.beside(document, path) {
                uses.push(brain);
                let text = self.text(brain).unwrap_or_default();
                drop(self.merge(brain, &text, &mut uses));
            }
        }
        let uses = BTreeSet::from_iter(uses);
        Some(Member {
            document,
            file,
            uses,
        })
    }

    /// A label that stood for a consideration's `input` or a need's `kind` hands that over, before it changes.
    fn spelled_out(&mut self, document: usize, text: String, path: &[String]) -> Option<String> {
        let (key, label) = match path {
            [_, _, section, label] if section == "consider" => (child(path, "input"), label),
            [_, _, section, label] if section == "needs" => (child(path, "kind"), label),
            _ => return Some(text),
        };
        let mut merge = |text: &str| self.merge(document, text, &mut Vec::new()).ok();
        let written = merge(&text)?;
        let is_own = written.get(path).is_some() && written.inherited_from(path).is_none();
        match is_own && written.get(&key).is_none() {
            true => Change::Set(key, Value::Text(label.clone())).apply(&text, &mut merge),
            false => Some(text),
        }
    }

    fn check_survival(&mut self, renamed: &[Renamed]) -> Result<(), String> {
        let brains = renamed
            .iter()
            .filter(|it| !it.is_scenario)
            .map(|it| it.document);
        let sound = Vec::from_iter(brains.filter(|&it| self.load(it).is_ok()));
        let swap = |it: &Renamed| self.documents[it.document].text.replace(it.text.clone());
        let old = Vec::from_iter(renamed.iter().map(swap));
        let error = sound.into_iter().find_map(|it| self.load(it).err());
        for (renamed, text) in renamed.iter().zip(old) {
            self.documents[renamed.document].text = text;
        }
        match error.as_ref().and_then(|error| error.mistakes().first()) {
            Some(mistake) => Err(format!("That would be a mistake: {}.", mistake.message())),
            None => Ok(()),
        }
    }
}
