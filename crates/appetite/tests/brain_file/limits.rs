//! A brain loads at each limit, and is refused in a few lines past it.

use appetite::{Brain, BrainError};

use crate::only_mistake;

/// `load` makes and loads a brain of a given size.
#[track_caller]
fn check_loading(most: usize, load: impl Fn(usize) -> Result<Brain, BrainError>) {
    load(most).unwrap();
    let mistake = only_mistake(load(most + 1), "limit", &most.to_string());
    assert!(mistake.to_string().len() < 1000);
}

#[track_caller]
fn check(most: usize, text: impl Fn(usize) -> String) {
    check_loading(most, |size| Brain::parse(&text(size)));
}

/// The pattern so many times, with a count in place of each `#`.
fn many(pattern: &str, times: usize) -> String {
    (0..times)
        .map(|count| pattern.replace('#', &count.to_string()))
        .collect()
}

fn weight(expression: String) -> String {
    format!("actions.a.weight = '{expression}'")
}

#[test]
#[rustfmt::skip]
fn counts() {
    check(1024, |n| many("[actions.a#]\n", n));
    check(1024, |n| many("inputs.a# = {}\n", n) + "actions.a.when = 'a0'");
    check(1024, |n| many("constants.a# = 1\n", n) + "[actions.a]");
    check(1024, |n| many("curves.a# = {}\n", n) + "[actions.a]");
    check(1024, |n| many("groups.a# = true\n", n) + "[actions.a]");
    check(1024, |n| many("[targets.a#]\n", n) + "[actions.a]");
    check(256, |n| many("targets.a.fields.a# = {}\n", n) + "[actions.a]");
    check(64, |n| many("actions.a.consider.a#.input = 1\n", n));
    check(256, |n| format!("actions.a.steps = [{}]", many("'a',", n)));
    check(256, |n| format!("curves.a.points = [{}]\n[actions.a]", many("[0, 0],", n)));
}

#[test]
#[rustfmt::skip]
fn expressions() {
    check(4096, |n| weight(format!("{:>n$}", many("1+", 2047) + "1")));
    check(64, |n| weight(many("(", n) + "1" + &many(")", n)));
    check(64, |n| weight(many("abs(", n) + "1" + &many(")", n)));
    check(64, |n| weight(many("-(", n) + "1" + &many(")", n)));
    check(64, |n| weight(many("not ", n) + "1"));
    check(64, |n| weight(many("1^", n) + "1"));
    check(64, |n| weight(many("(1)^", n) + "(1)"));
}

#[test]
fn formulas_count_at_each_use() {
    let formula = format!("curves.f.formula = '-x{}'\n", many("+x", 999));
    let text = |uses| formula.clone() + &many("actions.a#.weight = 'f(1)'\n", uses);
    Brain::parse(&text(500)).unwrap();
    only_mistake(Brain::parse(&text(600)), "limit", "1000000");
}

#[test]
fn includes() {
    check_loading(16, |depth| {
        Brain::parse_with("top", "include = '1'", |path| {
            path.parse().map(|level: usize| match level == depth {
                true => "[actions.a]".to_owned(),
                false => format!("include = '{}'", level + 1),
            })
        })
    });
    check_loading(256, |count| {
        Brain::parse_with("top", "include = 'list'", |path| match path {
            "list" => Ok::<_, String>(format!("include = [{}]", many("'#',", count - 1))),
            _ => Ok("[actions.a]".to_owned()),
        })
    });
}

#[test]
fn size_counts_with_the_includes() {
    let top = "include = 'base'";
    let base = "[actions.a] #";
    let load = |size: usize| {
        let filler = " ".repeat(size - top.len() - base.len());
        Brain::parse_with("top", top, |_| Ok::<_, String>(format!("{base}{filler}")))
    };
    load(4 << 20).unwrap();
    only_mistake(load((4 << 20) + 1), "limit", "4 MiB");
}

#[test]
fn deep_nesting_overflows_no_stack() {
    let check = |text: String| only_mistake(Brain::parse(&text), "limit", "64 deep");
    let dotted = many("a.", 60) + "a = {";
    check(format!("meta = {}", many("[", 100_000)));
    check(format!("meta.{}a = 1", many("a.", 100)));
    check(many(&dotted, 75) + &many("}", 75));
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    let inputs = many("inputs.input_number_# = {}\n", 1024);
    let flood = many("[[expect]]\ngiven.input_numbr_# = 1\n", 20_000);
    let error = Brain::parse(&format!("{inputs}[actions.a]\n{flood}")).unwrap_err();
    assert_eq!(error.mistakes().len(), 50);
    assert!(error.to_string().ends_with("and 19950 more"));
}
