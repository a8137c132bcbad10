//! `appetite curve`, and the pictures that it makes for the manual.

use crate::manual::in_repository;
use crate::{Folder, Said, assert_has};
use appetite::internals::Shape;
use std::{env, fs};

/// Each is `docs/pictures/curve-NAME.svg`.
#[rustfmt::skip]
const PICTURES: [(&str, &[&str]); 10] = [
    ("line", &["rising", "falling"]),
    ("power", &["power = 2", "power = 4", "power = 0.5"]),
    ("logistic", &["logistic = {}", "logistic = { steepness = 30 }", "logistic = { midpoint = 0.7 }"]),
    ("bell", &["bell = {}", "bell = { width = 0.05 }", "bell = { center = 0.25 }"]),
    ("step", &["step = 0.5"]),
    ("points", &["points = [[0.3, 0], [0.8, 1]]", "points = [[0, 1], [0.3, 0.6], [0.3, 0]]"]),
    ("smooth", &["smooth = [[0, 0], [0.3, 0.8], [0.6, 0.4], [1, 1]]"]),
    ("keys", &["keys = [[0, 0, 0, 3], [1, 0.5, -1, 0]]"]),
    ("formula", &["formula = \"x * (2 - x)\""]),
    ("invert", &["power = 2", "power = 2, invert = true", "power = 2, invert = true, floor = 0.3"]),
];

fn draw(folder: &Folder, curves: &[&str]) -> String {
    Said::by(folder.command("curve -o curves.svg").args(curves), 0);
    folder.read("curves.svg")
}

/// The values or the scores below the last plot, and the name of their row.
fn row(plot: &str, from_the_end: usize) -> String {
    let line = plot.lines().nth_back(from_the_end).unwrap();
    Vec::from_iter(line.split_whitespace()).join(" ")
}

#[test]
fn the_manual_shows_what_the_command_draws() {
    let folder = Folder::new();
    let page = fs::read_to_string(in_repository("docs/guide/curves.md")).unwrap();
    for (name, curves) in PICTURES {
        let file = format!("pictures/curve-{name}.svg");
        let path = in_repository("docs").join(&file);
        let fresh = draw(&folder, curves);
        if env::var_os("APPETITE_UPDATE").is_some() {
            fs::write(&path, &fresh).unwrap();
        }
        assert!(
            fs::read_to_string(path).is_ok_and(|kept| kept == fresh),
            "{file} is stale: run this test with APPETITE_UPDATE=1"
        );
        assert_has(&page, &format!("](../{file})"));
    }
}

#[test]
fn every_shape_has_a_picture() {
    // `curve` names another curve, and is no shape itself.
    for shape in Shape::KEYS.into_iter().filter(|&key| key != "curve") {
        let shows_it = |(name, curves): &(&str, &[&str])| {
            *name == shape && curves.iter().all(|curve| curve.starts_with(shape))
        };
        assert!(PICTURES.iter().any(shows_it), "`{shape}` has no picture");
    }
}

#[test]
fn a_plot_gives_the_scores_from_the_lowest_value_up() {
    let folder = Folder::new();
    #[rustfmt::skip]
    let cases = [
        ("falling", "0 0.25 0.5 0.75 1 x", "1 0.75 0.5 0.25 0 score"),
        ("'rising'", "0 0.25 0.5 0.75 1 x", "0 0.25 0.5 0.75 1 score"),
        ("{step=0.5,floor=0.2}", "0 0.25 0.5 0.75 1 x", "0.2 0.2 1 1 1 score"),
        ("range=[20,-20]", "-20 -10 0 10 20 x", "1 0.75 0.5 0.25 0 score"),
        ("forager.toml eat", "0 1.25 2.5 3.75 5 target.quality", "0 0.25 0.5 0.75 1 score"),
    ];
    for (arguments, values, scores) in cases {
        let plot = folder.run(&format!("curve {arguments}"), 0).out;
        assert_eq!([row(&plot, 1), row(&plot, 0)], [values, scores], "{plot}");
    }
    let whole = folder.run("curve forager.toml", 0).out;
    let titles = whole.lines().filter(|line| line.starts_with("eat"));
    assert!(titles.eq(["eat: hunger", "eat: distance", "eat: tasty"]));
}

#[test]
fn a_narrow_peak_and_a_gap_both_show() {
    let folder = Folder::new();
    let peak = "bell={center=0.31,width=0.001}";
    assert_has(&folder.run(&format!("curve {peak}"), 0).out, "█");
    assert_has(&draw(&folder, &[peak]), "L59.5,0.7L");

    let gap = "formula='sqrt(x-0.5)'";
    assert_has(&folder.run(&format!("curve {gap}"), 0).out, "In a gap");
    assert_has(&draw(&folder, &[gap]), "d=\"M96.0,128.0L");
}

#[test]
fn a_mistake_says_how_to_mend_it_and_no_file_is_lost() {
    let folder = Folder::new();
    let actions = (0..65).map(|n| format!("actions.a{n}.consider.x = 'rising'\n"));
    folder.write("wide.toml", String::from_iter(actions) + "inputs.x = {}");
    folder.write("map.svg", include_str!("../fixtures/map-1.svg"));
    #[rustfmt::skip]
    let mistakes = [
        ("powr=2", 1, "did you mean `power`?"),
        ("fallin", 1, "did you mean `falling`?"),
        ("step=30,range=[0,100]", 1, "is written 0.3"),
        ("rising power=", 1, "in the curve `power=`"),
        ("power", 1, "such as `power=2`"),
        ("none.toml", 1, "none.toml"),
        ("forager.toml eet", 1, "did you mean `eat`?"),
        ("forager.toml idle", 1, "no curve to plot"),
        ("wide.toml", 1, "name an action"),
        ("rising -o curve.png", 2, "ends in `.svg`"),
        ("rising -o map.svg", 1, "so it is kept"),
    ];
    for (arguments, status, advice) in mistakes {
        let said = folder.run(&format!("curve {arguments}"), status);
        assert_has(&said.errors, advice);
        assert_eq!(said.out, "", "{arguments}");
    }
}

#[test]
fn names_stay_text_and_fit() {
    let folder = Folder::new();
    folder.write(
        "odd.toml",
        "inputs.x = {}\nactions.\"<b>\\u001b\".consider.a.input = 'x < 0.5'",
    );
    assert_has(&folder.run("curve odd.toml", 0).out, "<b>\\u{1b}: a");
    let svg = draw(&folder, &["odd.toml"]);
    assert_has(&svg, ">&lt;b&gt;\\u{1b}: a<");
    assert_has(&svg, ">x &lt; 0.5<");

    let long = "points=[[0,0],[0.1,1],[0.2,0],[0.3,1]]";
    let cut = ">points=[[0,0],[0.1,1],[0.2,0],…<";
    assert_has(&draw(&folder, &[long]), cut);
}
