//! How two brains differ as written, so that a difference that no sample shows is not taken for none.

use appetite::internals::{Action, Definition, Expr, Node, Term, Variable};
use std::collections::HashMap;

/// One key that two brains do not have alike.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edit {
    /// Its path in the file, such as `actions.eat.hold`.
    pub key: String,
    /// What became of it.
    pub kind: EditKind,
}

/// What became of a key, and whether a first choice can show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditKind {
    /// Only the new brain has it.
    Added,
    /// Only the old brain has it.
    Removed,
    /// It bears on first choices.
    Scoring,
    /// It matters where a first choice cannot show it: once an action has run, with several targets
    /// or agents, or to a game that leaves a value unset.
    Unseen,
}

use EditKind::{Added, Removed, Scoring, Unseen};

struct Edits<'a> {
    brains: [&'a Definition; 2],
    found: Vec<Edit>,
}

/// Names, `meta` and expectations are left out, as no choice depends on them.
pub(super) fn edits(brains @ [old, new]: [&Definition; 2]) -> Vec<Edit> {
    let mut edits = Edits {
        brains,
        found: Vec::new(),
    };
    let scoring = [
        ("variety", old.variety != new.variety),
        ("top", old.top != new.top),
    ];
    edits.note("decide", Scoring, scoring);
    edits.note(
        "decide",
        Unseen,
        [("interval", old.interval != new.interval)],
    );
    edits.variables("inputs", [&old.inputs, &new.inputs]);
    for (_, [old, new]) in edits.common("groups", [&old.groups, &new.groups], |it| &it.name) {
        edits.note(
            "groups",
            Scoring,
            [(&*old.name, old.enabled != new.enabled)],
        );
    }
    for (path, [old, new]) in edits.common("targets", [&old.kinds, &new.kinds], |it| &it.name) {
        edits.variables(&format!("{path}.fields"), [&old.fields, &new.fields]);
        let unseen = [
            ("capacity", old.capacity != new.capacity),
            ("agents", old.agents != new.agents),
        ];
        edits.note(&path, Unseen, unseen);
    }
    let actions = edits.common("actions", [&old.actions, &new.actions], |it| &it.name);
    // Ties go to the earlier action.
    let in_order = actions.is_sorted_by_key(|(_, [_, new])| std::ptr::from_ref(*new));
    edits.note("actions", Scoring, [("(their order)", !in_order)]);
    for (path, pair) in actions {
        edits.action(&path, pair);
    }
    edits.found
}

impl Edits<'_> {
    fn action(&mut self, path: &str, actions @ [old, new]: [&Action; 2]) {
        let brains = self.brains;
        let [old_names, new_names] = [0, 1].map(|side| {
            let (brain, action) = (brains[side], actions[side]);
            let mut groups = Vec::from_iter(action.groups.iter().map(|&it| &brain.groups[it].name));
            groups.sort();
            (action.kind.map(|kind| &brain.kinds[kind].name), groups)
        });
        let scoring = [
            ("target", old_names.0 != new_names.0),
            ("groups", old_names.1 != new_names.1),
            ("enabled", old.enabled != new.enabled),
            ("combine", old.combine != new.combine),
            ("threshold", old.threshold != new.threshold),
            ("within", old.within != new.within),
        ];
        self.note(path, Scoring, scoring);
        let [old_steps, new_steps] = actions.map(|action| {
            action.steps.iter().map(|step| {
                (
                    &step.name,
                    step.hold,
                    step.locked,
                    step.detached,
                    step.spends,
                )
            })
        });
        let differ = |old: &Option<Expr>, new: &Option<Expr>| {
            !are_alike(brains, actions, [old.as_ref(), new.as_ref()])
        };
        let unseen = [
            ("commitment", old.commitment != new.commitment),
            ("hold", old.hold != new.hold),
            ("locked", old.locked != new.locked),
            ("steps", old_steps.ne(new_steps)),
            ("require", differ(&old.require, &new.require)),
            ("grace", old.grace != new.grace),
            ("until", differ(&old.until, &new.until)),
            ("timeout", old.timeout != new.timeout),
            ("cooldown", old.cooldown != new.cooldown),
            ("retry", old.retry != new.retry),
            ("claim", old.claim != new.claim),
            ("nearest", old.nearest != new.nearest),
        ];
        self.note(path, Unseen, unseen);

        for (key, pair) in [
            ("when", [old.when.as_ref(), new.when.as_ref()]),
            ("weight", [Some(&old.weight), Some(&new.weight)]),
            ("priority", [Some(&old.priority), Some(&new.priority)]),
        ] {
            self.note(
                path,
                bearing(pair),
                [(key, !are_alike(brains, actions, pair))],
            );
        }
        let path = format!("{path}.consider");
        let lists = [&old.considerations[..], &new.considerations];
        for (_, [old, new]) in self.common(&path, lists, |it| &it.label) {
            let inputs = [Some(&old.input), Some(&new.input)];
            let alike = are_alike(brains, actions, inputs)
                && (old.range, old.finish) == (new.range, new.finish)
                && curves_are_alike(brains, [old.curve, new.curve]);
            self.note(&path, bearing(inputs), [(&*old.label, !alike)]);
        }
    }

    fn variables(&mut self, path: &str, lists: [&[Variable]; 2]) {
        for (path, [old, new]) in self.common(path, lists, |it| &it.name) {
            self.note(&path, Scoring, [("range", old.range != new.range)]);
            let unseen = [
                ("default", old.default != new.default),
                ("lazy", old.lazy != new.lazy),
                ("shared", old.shared != new.shared),
            ];
            self.note(&path, Unseen, unseen);
        }
    }

    /// Notes what only one list has, and gives the rest in pairs, each with its path.
    fn common<'b, T>(
        &mut self,
        path: &str,
        lists @ [old, new]: [&'b [T]; 2],
        name: fn(&T) -> &str,
    ) -> Vec<(String, [&'b T; 2])> {
        let [in_old, in_new] =
            lists.map(|list| HashMap::<_, _>::from_iter(list.iter().map(|it| (name(it), it))));
        self.note(
            path,
            Removed,
            old.iter()
                .map(|it| (name(it), !in_new.contains_key(name(it)))),
        );
        self.note(
            path,
            Added,
            new.iter()
                .map(|it| (name(it), !in_old.contains_key(name(it)))),
        );
        let pair = |old| {
            Some((
                format!("{path}.{}", name(old)),
                [old, *in_new.get(name(old))?],
            ))
        };
        old.iter().filter_map(pair).collect()
    }

    fn note<'b>(
        &mut self,
        path: &str,
        kind: EditKind,
        keys: impl IntoIterator<Item = (&'b str, bool)>,
    ) {
        for (key, _) in keys.into_iter().filter(|&(_, differs)| differs) {
            let key = format!("{path}.{key}");
            self.found.push(Edit { key, kind });
        }
    }
}

/// A first choice sees only one value of `running`, `elapsed` and `since`.
fn bearing(expressions: [Option<&Expr>; 2]) -> EditKind {
    let mut terms = expressions.into_iter().flatten().flat_map(Expr::terms);
    match terms.any(|term| matches!(term, Term::Running | Term::Elapsed | Term::Since)) {
        true => Unseen,
        false => Scoring,
    }
}

/// By what they compute: their text would hide a changed constant, and their places a moved input.
fn are_alike(
    brains: [&Definition; 2],
    actions: [&Action; 2],
    expressions: [Option<&Expr>; 2],
) -> bool {
    let [old, new] = expressions.map(|it| it.map_or(&[][..], |it| &it.nodes));
    let name = |side: usize, term| brains[side].spelling(actions[side], term);
    old.len() == new.len()
        && old.iter().zip(new).all(|nodes| match nodes {
            (&Node::Read(old), &Node::Read(new)) => name(0, old) == name(1, new),
            (
                &Node::Curve {
                    curve: old,
                    operand,
                },
                &Node::Curve {
                    curve: new,
                    operand: other,
                },
            ) => {
                operand == other
                    && brains[0].curves[old].range == brains[1].curves[new].range
                    && curves_are_alike(brains, [old, new])
            }
            (old, new) => old == new,
        })
}

fn curves_are_alike(brains: [&Definition; 2], places: [usize; 2]) -> bool {
    let [old, new] = [0, 1].map(|side| &brains[side].curves[places[side]]);
    (&old.shape, old.finish) == (&new.shape, new.finish)
}
