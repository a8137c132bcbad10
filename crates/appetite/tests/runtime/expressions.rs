//! What expressions compute, where IEEE arithmetic or a NaN makes it less than obvious.

use crate::brain;

/// The scalar evaluator gives a consideration's value, and the vector program the priority.
#[track_caller]
fn check(expression: &str, expected: f32) {
    let brain = brain(&format!(
        "inputs = {{ nan = [0, 1], two = {{ default = 2 }} }}
         curves.half = {{ formula = 'x / 2', range = [0, 4] }}
         actions.a = {{ priority = '{expression}', consider.it = {{ input = '{expression}' }} }}"
    ));
    let option = brain
        .explain([("nan", f32::NAN)])
        .unwrap()
        .options
        .remove(0);
    let both = [option.priority.unwrap(), option.considerations[0].value];
    assert_eq!(
        format!("{both:?}"),
        format!("{:?}", [expected; 2]),
        "{expression}"
    );
}

#[test]
fn arithmetic() {
    check("1 + two * 3 - -two ^ 2 / 8", 7.5);
    check("two ^ 3 ^ two", 512.0);
    check("two ^ -two + 9 ^ 0.5", 3.25);
    check("(-two) ^ 3", -8.0);
    check("(-two) ^ 0.5", f32::NAN);
    check("1 / (two - 2)", f32::INFINITY);
    check("1 / -(two - 2)", f32::NEG_INFINITY);
    check("exp(two - 2) + ln(two - 1) + sqrt(abs(-two * two))", 3.0);
    check("clamp(two, 3, 1) + min(5, two, 4) + max(two, 0)", 5.0);
    check("half(two) + falling(two)", 0.25);
    check("since + running + elapsed", f32::INFINITY);
}

#[test]
fn logic_gives_one_or_zero() {
    check("two and -3", 1.0);
    check("not two or 0", 0.0);
    check(
        "(two >= 2) + (two > 2) + (two <= 2) + (two < 2) + (two == 2) + (two != 2)",
        3.0,
    );
    check("if(two - 2, 5, 6)", 6.0);
}

#[test]
fn a_nan_passes_through_unless_it_cannot_matter() {
    for expression in [
        "nan < 1",
        "nan != 1",
        "not nan",
        "min(nan, 1)",
        "min(1, nan)",
        "max(nan, 1)",
        "max(1, nan)",
        "nan ^ 0",
        "1 ^ nan",
        "half(nan)",
        "nan and 1",
        "0 or nan",
        "if(nan, 1, 1)",
        "nan * 0",
    ] {
        check(expression, f32::NAN);
    }
    check("(nan and 0) + (0 and nan)", 0.0);
    check("(nan or two) + (two or nan)", 2.0);
    check("if(two, 4, nan) + if(0, nan, 1)", 5.0);
}
