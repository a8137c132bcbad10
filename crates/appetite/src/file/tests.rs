//! What a file means, which only a [`Definition`] shows. Mistakes are tested from outside the crate.

use crate::Brain;
use crate::curve::{Finish, Range, Shape};
use crate::definition::{Action, Combine, Definition, Hold};
use crate::expr::{Expr, Node};

const DECLARED: &str = "
    inputs = { a = [0, 10], b = {}, c = {}, 'größe' = {} }
    constants.k = 7
    curves = { plain = { power = 2 }, ranged = { range = [5, 1] } }
    targets.food = { fields.ripe = [2, 4], within = 30, nearest = 3 }
    targets.bed = {}
";

fn define(text: &str) -> Definition {
    let brain = Brain::parse(&format!("{DECLARED}\n{text}")).unwrap();
    brain.definition().clone()
}

fn action(keys: &str) -> Action {
    define(&format!("[actions.go]\n{keys}")).actions.remove(0)
}

fn weight(text: &str) -> Expr {
    action(&format!("target = 'food'\nweight = '{text}'")).weight
}

/// With each operator before its operands, and each name as it was written.
fn prefix(expression: &Expr, node: usize) -> String {
    let show = |node| prefix(expression, node);
    match expression.nodes[node] {
        Node::Number(value) => value.to_string(),
        Node::Read(_) => expression.text[expression.spans[node].clone()].to_owned(),
        Node::Unary(operator, a) => format!("{operator:?}({})", show(a)),
        Node::Binary(operator, a, b) => format!("{operator:?}({} {})", show(a), show(b)),
        Node::If(a, b, c) => format!("If({} {} {})", show(a), show(b), show(c)),
        Node::Curve { curve, operand } => format!("Curve{curve}({})", show(operand)),
    }
}

#[test]
fn expressions_group_by_precedence() {
    let check = |text, expected: &str| {
        let expression = weight(text);
        assert_eq!(prefix(&expression, expression.nodes.len() - 1), expected);
    };
    check("a or b and c", "Or(a And(b c))");
    check("a || b && !c", "Or(a And(b Not(c)))");
    check("not a < b and c", "And(Not(Less(a b)) c)");
    check("!(a == b)", "Not(Equal(a b))");
    check("(!a) != b", "NotEqual(Not(a) b)");
    check("!min(a, b)", "Not(Min(a b))");
    check("(a < b) >= c", "GreaterOrEqual(Less(a b) c)");
    check("a - b - c", "Subtract(Subtract(a b) c)");
    check("a + b / c * 2", "Add(a Multiply(Divide(b c) 2))");
    check("-a * b", "Multiply(Negate(a) b)");
    check("-2^a", "Negate(Power(2 a))");
    check("a^b^c", "Power(a Power(b c))");
    check("a^-b * c", "Multiply(Power(a Negate(b)) c)");
    check("a - -1", "Subtract(a -1)");
    check(".5 + 1e3 + 2.5E-1", "Add(Add(0.5 1000) 0.25)");
    check("if(true, k, false)", "If(1 7 0)");
    check("max(a, b, c)", "Max(Max(a b) c)");
    check("clamp(a, b, c)", "Min(Max(a b) c)");
    check("abs(sqrt(exp(ln(größe))))", "Abs(Sqrt(Exp(Ln(größe))))");
    check("ranged(target.ripe)", "Curve1(target.ripe)");
    check("falling(distance)", "Curve3(distance)");
}

#[test]
fn a_bare_name_or_number_is_one_node() {
    for text in ["a", " (a) ", "k", "-1", "true", "target.ripe", "since"] {
        assert_eq!(weight(text).nodes.len(), 1, "{text}");
    }
}

#[test]
fn each_node_knows_its_text() {
    let expression = weight("(a + 1) * abs(b)");
    let spans = expression.spans.iter().cloned();
    let texts: Vec<_> = spans.map(|span| &expression.text[span]).collect();
    assert_eq!(
        texts,
        ["a", "1", "a + 1", "b", "abs(b)", "(a + 1) * abs(b)"]
    );
}

#[test]
fn a_brains_own_names_hide_built_in_ones() {
    let check = |text, expected: &str| {
        let brain = Brain::parse(text).unwrap();
        let nodes = &brain.definition().actions[0].weight.nodes;
        assert_eq!(format!("{:?}", nodes.last().unwrap()), expected);
    };
    check(
        "inputs.distance = {}\nactions.go.weight = 'distance'",
        "Read(Input(0))",
    );
    check(
        "constants.since = 2\nactions.go.weight = 'since'",
        "Number(2.0)",
    );
    check(
        "curves.abs = {}\nactions.go.weight = 'abs(1)'",
        "Curve { curve: 0, operand: 0 }",
    );
    check(
        "inputs.abs = {}\nactions.go.weight = 'abs(abs)'",
        "Unary(Abs, 0)",
    );
}

#[test]
fn a_consideration_takes_the_first_range_on_offer() {
    let check = |keys, low, high| {
        let action = action(&format!("target = 'food'\n{keys}"));
        assert_eq!(
            action.considerations[0].range,
            Range { low, high },
            "{keys}"
        );
    };
    check(
        "consider.a = { curve = 'ranged', range = [8, 9] }",
        8.0,
        9.0,
    );
    check("consider.a = 'ranged'", 5.0, 1.0);
    check("consider.a = 'plain'", 0.0, 10.0);
    check("consider.it = { input = 'a' }", 0.0, 10.0);
    check("consider.it = { input = 'a + 0' }", 0.0, 1.0);
    check("consider.it = { input = 'target.ripe' }", 2.0, 4.0);
    check("consider.'target.ripe' = {}", 2.0, 4.0);
    check("consider.distance = {}", 0.0, 30.0);
    check("consider.distance = {}\nwithin = 12", 0.0, 12.0);
    check("consider.running = {}", 0.0, 1.0);
}

#[test]
fn a_shape_written_in_place_is_an_unnamed_curve() {
    let check = |keys, shape| {
        let definition = define(&format!(
            "actions.go.consider.a = {{ invert = true, {keys} }}"
        ));
        let consideration = &definition.actions[0].considerations[0];
        let curve = &definition.curves[consideration.curve];
        assert_eq!((&curve.name, &curve.shape), (&None, &shape));
        assert!(consideration.finish.invert && curve.finish == Finish::default());
    };
    check("", Shape::Line);
    check("power = 0.01", Shape::Power(0.01));
    check("step = 1", Shape::Step(1.0));
    check(
        "logistic = {}",
        Shape::Logistic {
            steepness: 10.0,
            midpoint: 0.5,
        },
    );
    check(
        "bell = {}",
        Shape::Bell {
            center: 0.5,
            width: 0.15,
        },
    );
    check(
        "points = [[0.5, 2], [0.5, 0]]",
        Shape::Points(vec![[0.5, 2.0], [0.5, 0.0]]),
    );
    check(
        "smooth = [[0, 0], [1, 1]]",
        Shape::Smooth(vec![[0.0; 2], [1.0; 2]]),
    );
    check(
        "keys = [[0, 0, 0, 0], [1, 1, 1, 1]]",
        Shape::Keys(vec![[0.0; 4], [1.0; 4]]),
    );
}

#[test]
fn an_action_inherits_what_it_does_not_set() {
    let definition = define(
        "decide = { combine = 'min', threshold = 0.5 }
         actions.plain = { target = 'food' }
         actions.own = { target = 'food', combine = 'max', nearest = 1, retry = 0.1, hold = 2 }",
    );
    let [plain, own] = &definition.actions[..] else {
        panic!("expected two actions");
    };
    let settings = |it: &Action| {
        (
            it.combine,
            it.threshold,
            it.commitment,
            it.retry,
            it.nearest,
        )
    };
    assert_eq!(
        settings(plain),
        (Combine::Min, 0.5, 1.25, 1_000_000_000, Some(3))
    );
    assert_eq!(
        settings(own),
        (Combine::Max, 0.5, 1.25, 100_000_000, Some(1))
    );
    assert_eq!(
        (plain.hold, own.hold),
        (Hold::Never, Hold::For(2_000_000_000))
    );
}

#[test]
fn an_expectation_keeps_only_what_is_given() {
    let definition = define(
        "groups.awake = true
         actions = { rest = {}, go = {} }
         [[expect]]
         given = { b = 1, food = { ripe = [2, 3] }, bed = false, awake = false }
         running = 'go'
         choose = []
         never = 'rest'",
    );
    let expectation = &definition.expectations[0];
    let food = &expectation.targets[0].1[0];
    assert_eq!(expectation.inputs, [(1, [1.0, 1.0])]);
    assert_eq!(food.fields, [(0, [2.0, 3.0])]);
    assert_eq!(
        (food.distance, &expectation.targets[1]),
        (None, &(1, vec![]))
    );
    assert_eq!(expectation.groups, [(0, false)]);
    assert_eq!(
        (
            expectation.running.unwrap().action,
            expectation.never[0].action
        ),
        (1, 0)
    );
    assert_eq!(expectation.choose, Some(Vec::new()));
}

#[test]
fn the_fingerprint_changes_only_with_the_meaning() {
    let text = |text| Brain::parse(text).unwrap().fingerprint();
    let base = text("[actions.a]\nweight = 2\nhold = true\n[actions.b]");
    let check = |other, is_same| assert_eq!(text(other) == base, is_same, "{other}");
    check(
        "actions = { a = { hold = true, weight = 2.0 }, b = {} } # Hm.",
        true,
    );
    check(
        "name = 'x'\nexpect = [{}]\nactions = { a = { weight = 2, hold = true }, b = {} }",
        true,
    );
    check(
        "actions = { b = {}, a = { weight = 2, hold = true } }",
        false,
    );
    check(
        "actions = { a = { weight = 3, hold = true }, b = {} }",
        false,
    );
}
