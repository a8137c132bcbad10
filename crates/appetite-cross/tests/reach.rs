//! The scripts reach all that the library has. The lists of that are read from the library's
//! source, so a new shape or reason fails here until a script has it.

use appetite::Simd;
use appetite::internals::{Action, Definition, Node, Shape, Term};
use appetite_cross::scripts;
use std::collections::BTreeSet;
use std::fmt::Debug;
use std::fs;

/// Each enum's name, its file, and the line that opens it.
const ENUMS: &[(&str, &str, &str)] = &[
    ("shape", "curve/mod.rs", "pub enum Shape {"),
    ("node", "expr/mod.rs", "pub enum Node {"),
    ("term", "expr/mod.rs", "pub enum Term {"),
    ("percept", "expr/mod.rs", "pub enum Percept {"),
    ("unary", "expr/mod.rs", "pub enum Unary {"),
    ("binary", "expr/mod.rs", "pub enum Binary {"),
    ("combine", "definition.rs", "pub enum Combine {"),
    ("aggregate", "definition.rs", "pub enum Aggregate {"),
    ("unseen", "explain/senses.rs", "pub enum Unseen {"),
    ("moment", "event.rs", "pub enum Moment {"),
    ("reason", "event.rs", "reasons! {"),
    ("blame", "choose/rules.rs", "pub enum Blocked {"),
];

#[test]
fn the_hashes_cover_every_shape_function_sense_reason_and_blame() {
    let reached = play_everything();
    let mut missed = Vec::new();
    for &(sort, file, opening) in ENUMS {
        let variants = variants(file, opening);
        assert!(variants.len() > 2, "{file} has no `{opening}`");
        let wanted = variants.into_iter().map(|variant| (sort, variant));
        missed.extend(wanted.filter(|it| !reached.0.contains(it)));
    }
    assert!(missed.is_empty(), "no script reaches {missed:?}");
}

#[derive(Default)]
struct Reached(BTreeSet<(&'static str, String)>);

fn play_everything() -> Reached {
    let mut reached = Reached::default();
    let mut events = 0;
    let mut scores = 0;
    for script in scripts().unwrap() {
        let mut crowd = script.begin(Simd::default()).unwrap();
        let mut winners = BTreeSet::new();
        let scores_before = scores;
        for number in 0..script.frames {
            let frame = script.play(&mut crowd, number).unwrap();
            events += frame.events.len();
            for event in frame.events {
                reached.add("moment", Some(event.moment()));
                reached.add("reason", event.moment().reason());
                if event.score().is_some() {
                    winners.insert(crowd.name(event.action()).to_owned());
                    scores += 1;
                }
            }
            let options = frame.explanations.iter().flat_map(|it| &it.options);
            reached.add("blame", options.filter_map(|option| option.blocked));
            let sights = frame.explanations.iter().flat_map(|it| &it.sights);
            reached.add("unseen", sights.filter_map(|sight| sight.unseen));
        }
        assert!(scores - scores_before > 500, "`{}` is idle", script.name);

        // An action counts only if it has won, since only then is its score in an event.
        let brain = Definition::of(&script.brains[0]);
        for action in &brain.actions {
            if winners.contains(&action.name) {
                reached.add_action(brain, action);
            } else {
                // Each of a guard's actions can win only by way of one sense, or of the grid.
                assert_ne!(
                    script.brains[0].name(),
                    "guard",
                    "`{}` never wins",
                    action.name
                );
            }
        }
    }
    println!("{events} events, {scores} of them with a score");
    reached
}

impl Reached {
    fn add(&mut self, sort: &'static str, values: impl IntoIterator<Item = impl Debug>) {
        let variant = |value| (sort, first_word(&format!("{value:?}")));
        self.0.extend(values.into_iter().map(variant));
    }

    fn add_action(&mut self, brain: &Definition, action: &Action) {
        if action.considerations.len() > 1 {
            self.add("combine", [action.combine]);
        }
        let mut expressions = Vec::from_iter(action.all_expressions());
        for consideration in &action.considerations {
            let shape = &brain.curves[consideration.curve].shape;
            self.add("shape", [shape]);
            if let Shape::Formula(formula) = shape {
                expressions.push(formula);
            }
        }
        for node in expressions.iter().flat_map(|expression| &expression.nodes) {
            self.add("node", [node]);
            match node {
                Node::Read(term) => self.add_term(brain, action, *term),
                Node::Unary(operator, _) => self.add("unary", [operator]),
                Node::Binary(operator, ..) => self.add("binary", [operator]),
                _ => {}
            }
        }
    }

    fn add_term(&mut self, brain: &Definition, action: &Action, term: Term) {
        self.add("term", [term]);
        let measure = match (term, action.kind) {
            (Term::Percept(percept), _) => return self.add("percept", [percept]),
            (Term::Input(input), _) => &brain.inputs[input].measure,
            (Term::Field(field), Some(kind)) => &brain.kinds[kind].fields[field].measure,
            _ => &None,
        };
        self.add("aggregate", measure.iter().map(|it| it.aggregate));
    }
}

fn variants(file: &str, opening: &str) -> Vec<String> {
    let source = fs::read_to_string(format!("../appetite/src/{file}")).unwrap();
    let lines = source.lines().skip_while(|line| *line != opening);
    let words = lines.take_while(|line| *line != "}").map(first_word);
    let variants = words.filter(|word| word.starts_with(char::is_uppercase));
    variants.collect()
}

fn first_word(text: &str) -> String {
    let letters = text.trim_start().chars();
    letters.take_while(|it| it.is_alphanumeric()).collect()
}
