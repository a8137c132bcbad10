//! Checks that each `[[expect]]` makes sense. Whether an expectation holds is a question for the analyses.

use super::declared::Declared;
use super::given::{add_given, seconds};
use super::scope::{Context, Scope};
use super::{Named, Record, Setting};
use crate::definition::Action;
use crate::expectation::{Expectation, ExpectedOption};
use crate::file::{BrokenExpectations, Code, Place, Report, quoted};
use crate::keys;

/// The last `inherited` items of the list come from other files.
pub(super) fn expectations(
    setting: Setting,
    inherited: usize,
    declared: &Declared,
    actions: &Named<Action>,
) -> Option<(Vec<Expectation>, BrokenExpectations)> {
    let items = setting.list("[[expect]]")?;
    let own = items.len() - inherited;
    let inherited_report = setting.report.fresh();
    let mut sound = Vec::new();
    let mut broken = BrokenExpectations::new();
    for (place, mut item) in items.enumerate() {
        if place >= own {
            item.report = &inherited_report;
        }
        let before = inherited_report.count();
        let expectation = expectation(item, declared, actions);
        if inherited_report.count() == before {
            sound.push(expectation);
        } else {
            broken.insert(place, inherited_report.nth(before));
        }
    }
    Some((sound, broken))
}

fn expectation(setting: Setting, declared: &Declared, actions: &Named<Action>) -> Expectation {
    let record = Record::new(setting, keys::EXPECTATION, "[[expect]]");
    let scope = Scope::new(declared, Context::Region);
    let entries = |key| record.read(key, Setting::entries).into_iter().flatten();
    let mut region = Expectation::default();
    let before = setting.report.count();
    for given in entries("given") {
        add_given(given, declared, &mut region);
    }
    let options = Options {
        declared,
        actions,
        region: &region,
        is_complete: setting.report.count() == before,
        report: setting.report,
    };
    let named = |name: Setting| options.find(name.text()?, name.place);
    let all_named = |names: Setting| Setting::all(names.one_or_more().into_iter().map(named));
    let keyed_action = |it: Setting| actions.find_at(it.key, it.key_place, it.report);

    let running = record.read("running", named);
    let require_running = |setting: Setting| {
        if record.lacks("running") {
            let message = format!("`{}` needs `running`", setting.key);
            let help = "name the action that the agent is in the middle of: `running = \"NAME\"`";
            return setting.refuse_key(Code::Conflict, message, help);
        }
        Some(())
    };
    let step = record.read("step", |it| {
        let name = it.text()?;
        require_running(it)?;
        step(it, name, &actions.items[running?.action])
    });
    let elapsed = record.read("elapsed", |it| {
        seconds(it).filter(|_| require_running(it).is_some())
    });
    let since = entries("since").filter_map(|it| keyed_action(it).zip(seconds(it)));
    let needs_met = entries("needs_met").filter_map(|it| {
        let action = keyed_action(it)?;
        if !actions.items[action].has_needs() {
            let message = format!("{} has no `needs` and no `partner`", quoted(it.key));
            return it.refuse_key(Code::Conflict, message, "name an action that has some");
        }
        Some((action, it.flag()?))
    });
    let sometimes = entries("sometimes");
    let sometimes = sometimes.filter_map(|it| options.find(it.key, it.key_place).zip(share(it)));
    Expectation {
        name: record.read("name", Setting::text).map(str::to_owned),
        condition: record.read("where", |it| scope.expression(it)),
        running,
        step: step.unwrap_or(0),
        elapsed,
        since: since.collect(),
        needs_met: needs_met.collect(),
        choose: record.read("choose", all_named),
        never: record.read("never", all_named).unwrap_or_default(),
        sometimes: sometimes.collect(),
        ..region
    }
}

/// Looks up `ACTION` and `ACTION:TARGET`.
struct Options<'a> {
    declared: &'a Declared<'a>,
    actions: &'a Named<'a, Action>,
    region: &'a Expectation,
    /// False if a mistake in `given` may have hidden a target's name.
    is_complete: bool,
    report: &'a Report,
}

impl Options<'_> {
    fn find(&self, text: &str, place: Place) -> Option<ExpectedOption> {
        // An action's own name may have a colon, and a target's may not.
        let parts = text.rsplit_once(':');
        let parts = parts.filter(|_| self.actions.place(text).is_none());
        let name = parts.map_or(text, |(action, _)| action);
        let action = self.actions.find_at(name, place, self.report)?;
        let target = match parts {
            Some((_, target)) => Some(self.target(&self.actions.items[action], target, place)?),
            None => None,
        };
        Some(ExpectedOption { action, target })
    }

    fn target(&self, action: &Action, name: &str, place: Place) -> Option<usize> {
        let Some(kind) = action.kind else {
            let message = format!("{} takes no target", quoted(&action.name));
            let help = format!("write {}", quoted(&action.name));
            self.report.add(Code::Conflict, place, message, help);
            return None;
        };
        let targets = self.region.targets_of(kind).unwrap_or_default();
        let names = targets.iter().filter_map(|target| target.name.as_deref());
        let found = names.clone().position(|known| known == name);
        if found.is_none() && self.is_complete {
            let kind = &self.declared.kinds.items[kind].kind.name;
            let advice = format!("name it, as in `given.{kind}.{name} = {{ distance = 5 }}`");
            let help = self.report.help_for_unknown(name, names, &advice);
            let message = format!("`given` has no {} named {}", quoted(kind), quoted(name));
            self.report.add(Code::UnknownName, place, message, help);
        }
        found
    }
}

fn step(setting: Setting, name: &str, action: &Action) -> Option<usize> {
    let names = action.steps.iter().map(|step| &*step.name);
    names.clone().position(|known| known == name).or_else(|| {
        let help = setting
            .report
            .help_for_unknown(name, names, "add it to `steps`");
        let message = format!("{} has no step {}", quoted(&action.name), quoted(name));
        setting.refuse(Code::UnknownName, message, help)
    })
}

fn share(setting: Setting) -> Option<f64> {
    let share = setting.precise_number()?;
    setting.require(share > 0.0 && share <= 1.0, || {
        "a share above 0 and up to 1, as 0.05 is for 5%".into()
    })?;
    Some(share)
}
