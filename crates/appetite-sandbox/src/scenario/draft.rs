//! Writes a first scenario for a brain.

use super::asked::{self, AskedStep};
use appetite::internals::{Definition, Expr, Term};
use appetite::{ActionInfo, Brain, InputInfo, KindInfo};

/// How long an input takes to drift across its range.
const SWEEP_SECONDS: f32 = 100.0;
/// The places of a kind, unless a need asks for more.
const PLACES: usize = 8;

const WALLS: [&str; 3] = [
    "north = { x = [-9, 2], y = 6 }",
    "east = { x = 7, y = [-6, 4] }",
    "block = { x = [-7, -3], y = [-8, -4] }",
];

/// The text of a scenario that runs `brain`, which it finds at `path`.
pub(super) fn scenario(brain: &Brain, path: &str) -> String {
    let top = format!(
        "# A first world for a brain. Its numbers are guesses, and its steps change nothing yet.\n\
         \nformat = 1\nmap = [30, 30]\n\n[agents.{}]\nbrain = {}\ncount = 8\n",
        key(brain.name()),
        string(path),
    );
    let rays = rays(brain);
    let is_set = |it: &InputInfo| !it.is_measured() && rays.iter().all(|ray| ray.0 != it.name());
    let walls = WALLS.into_iter().filter(|_| !rays.is_empty());
    let sections = [
        section(
            "Walls block rays, and are walked round.",
            "walls",
            walls.map(String::from),
        ),
        section(
            "What these lazy values mean is a guess.",
            "rays",
            rays.iter()
                .map(|(name, test)| format!("{} = {test}", key(name))),
        ),
        section(
            "Each input sweeps its range, over and over.",
            "inputs",
            brain.inputs().filter(is_set).map(input),
        ),
        section(
            "What the brain's actions can go to.",
            "places",
            places(brain, &is_set),
        ),
        section(
            "What agents can only hear.",
            "sounds",
            brain.kinds().filter(is_only_heard).map(|kind| {
                let fields = fields(kind, &is_set);
                format!(
                    "{} = {{ radius = 12, every = [5, 15]{fields} }}",
                    key(kind.name())
                )
            }),
        ),
        section(
            "Give each step its effect, such as `per_second.hunger = -5`.",
            "steps",
            steps(brain),
        ),
        section(
            "Nothing in the brain invites to these actions, so they are ordered.",
            "orders",
            orders(brain),
        ),
    ];
    top + &sections.concat()
}

/// A key as it has to be typed.
pub(super) fn key(name: &str) -> String {
    let is_bare = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-');
    if name.chars().all(is_bare) {
        name.into()
    } else {
        string(name)
    }
}

/// JSON's strings are TOML's, but for one control character.
fn string(text: &str) -> String {
    let json = serde_json::Value::from(text).to_string();
    json.replace('\u{7f}', "\\u007f")
}

fn section(comment: &str, name: &str, lines: impl Iterator<Item = String>) -> String {
    let lines = String::from_iter(lines.map(|line| line + "\n"));
    if lines.is_empty() {
        return lines;
    }
    format!("\n# {comment}\n[{name}]\n{lines}")
}

/// Any of its values.
fn range(input: InputInfo) -> String {
    if input.values().len() > 0 {
        return format!(
            "[{}]",
            Vec::from_iter(input.values().map(string)).join(", ")
        );
    }
    format!("[{:?}, {:?}]", input.range().start(), input.range().end())
}

fn input(input: InputInfo) -> String {
    let (low, high) = input.range().into_inner();
    let drift = (high - low) / SWEEP_SECONDS;
    let name = key(input.name());
    let start = range(input);
    format!("{name} = {{ start = {start}, per_second = {drift:?}, wrap = true }}")
}

/// Takes a lazy field that `sight` asks for to be a line of sight, and one of a grid to be cover from what is remembered.
fn rays(brain: &Brain) -> Vec<(&str, String)> {
    let remembered = brain.kinds().filter(|kind| kind.forget().is_some());
    let watcher = remembered.min_by_key(|kind| kind.sight().is_none());
    let mut rays = Vec::new();
    for kind in &Definition::of(brain).kinds {
        let when = kind.sight.iter().flat_map(|sight| &sight.when);
        let asked = Vec::from_iter(when.flat_map(Expr::terms));
        for (index, field) in kind.fields.iter().enumerate().filter(|it| it.1.lazy) {
            let test = match watcher {
                _ if asked.contains(&Term::Field(index)) => string("line_of_sight"),
                Some(watcher) if kind.grid.is_some() => {
                    format!("{{ hidden_from = {} }}", string(watcher.name()))
                }
                _ => continue,
            };
            rays.push((&*field.name, test));
        }
    }
    rays.sort_by_key(|ray| ray.0);
    rays.dedup_by_key(|ray| ray.0);
    rays
}

fn is_only_heard(kind: &KindInfo) -> bool {
    kind.forget().is_some() && kind.sight().is_none() && !kind.is_agents()
}

fn fields(kind: KindInfo, is_set: &dyn Fn(&InputInfo) -> bool) -> String {
    let field = |field: InputInfo| format!(", fields.{} = {}", key(field.name()), range(field));
    kind.fields().filter(is_set).map(field).collect()
}

fn places(brain: &Brain, is_set: &dyn Fn(&InputInfo) -> bool) -> impl Iterator<Item = String> {
    let kinds = brain.kinds().filter(|kind| !kind.is_agents());
    let kinds = kinds.filter(|kind| kind.grid().is_none() && !is_only_heard(kind));
    kinds.map(move |kind| {
        let picked_by = |action: ActionInfo| -> usize {
            let needs = action.needs().filter(|it| it.kind().name() == kind.name());
            needs.map(|need| need.count()).sum()
        };
        // A need never picks the action's own target.
        let counts = brain.actions().map(|action| picked_by(action) + 1);
        let count = counts.fold(PLACES, usize::max);
        let fields = fields(kind, is_set);
        format!("{} = {{ count = {count}{fields} }}", key(kind.name()))
    })
}

fn steps(brain: &Brain) -> impl Iterator<Item = String> {
    let mut asked = asked::steps(brain);
    asked.sort_by_key(|step| step.name);
    let looks = brain.kinds().any(|kind| kind.sight().is_some());
    let lines = asked.chunk_by(|a, b| a.name == b.name).filter_map(|uses| {
        let keys = step(uses, looks)?;
        Some(format!("{} = {{ {keys} }}", key(uses[0].name)))
    });
    Vec::from_iter(lines).into_iter()
}

/// What a step of one name does, in all the actions that have it. `None` if the brain sees to it.
/// An agent that `looks` must get about, or it would never see anything new.
fn step(uses: &[AskedStep], looks: bool) -> Option<&'static str> {
    let is_timed = uses.iter().any(|step| step.ends_by_itself);
    let sets_out =
        |step: &AskedStep| step.to.is_some() || step.index == Some(0) && step.next.is_some();
    // A guest's last step lasts as long as its leader's.
    let ends_anyway = |step: &AskedStep| {
        step.ends_by_itself || step.action.is_invited() && !step.waits_for_world()
    };
    if is_timed && uses.iter().all(ends_anyway) {
        None
    } else if uses.iter().any(sets_out) && uses.iter().all(AskedStep::has_destination) {
        Some("walk = 3")
    } else if looks && !uses.iter().any(AskedStep::has_destination) {
        Some("wander = 1.5, seconds = [2, 4]")
    } else {
        Some("seconds = [2, 4]")
    }
}

fn orders(brain: &Brain) -> impl Iterator<Item = String> {
    let is_invited_to = |name| {
        brain.actions().any(|host| {
            host.partner() == Some(name) || host.needs().any(|need| need.action() == Some(name))
        })
    };
    let actions = brain.actions().filter(|action| action.is_invited());
    let ordered = actions.filter(move |action| !is_invited_to(action.name()));
    ordered.map(|action| format!("{} = {{ every = 30, queue = true }}", key(action.name())))
}
