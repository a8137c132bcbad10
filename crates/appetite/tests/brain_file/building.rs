//! A brain built in code is the brain that its file would be.

use appetite::build::{ActionBuilder, BrainBuilder};
use appetite::{Brain, Combine};

use crate::{EVERYTHING, only_mistake};

fn eat(action: ActionBuilder) -> ActionBuilder {
    action
        .groups(["calm"])
        .target("food")
        .within(20)
        .nearest(2)
        .claim(false)
        .weight("soft(night) + 1")
        .consider("hunger", |it| it.power(2))
        .consider("distance", |it| it.curve("near"))
        .consider("tasty", |it| it.input("target.quality").logistic(8, 0.3))
        .when("hunger > peckish")
        .require("target.seen")
        .grace(0.25)
        .until("hunger < 10")
        .step("walk")
        .step_with("chew", |it| {
            it.hold(true)
                .locked(true)
                .detached(true)
                .spends(true)
                .meta("loud", true)
        })
        .hold_for(1.5)
        .timeout(60)
        .cooldown(5)
}

fn look_around(action: ActionBuilder) -> ActionBuilder {
    action
        .enabled(false)
        .priority(-1)
        .consider("hunger", |it| it.bell(0.4, 0.2))
        .consider("threat", |it| it.step(0.5))
        .consider("night", |it| it.points([[0, 1], [1, 0]]))
        .consider("since", |it| {
            it.range(0, 9).smooth([[0.0, 0.0], [0.5, 0.8], [1.0, 1.0]])
        })
        .consider("running", |it| it.keys([[0, 0, 0, 0], [1, 1, 2, 2]]))
        .combine(Combine::Mean)
        .threshold(0)
        .commitment(1)
        .hold(true)
        .locked(true)
        .retry(0)
        .meta("speed", 2.0)
}

#[test]
fn every_key_can_be_built() {
    let built = Brain::builder()
        .name("everything")
        .meta("color", "teal")
        .meta("allow", ["unused-input"])
        .decide(|it| it.interval(0.5).variety(0.2).top(3).retry(2))
        .decide(|it| {
            it.combine(Combine::Compensated)
                .commitment(1.5)
                .threshold(0.01)
        })
        .input("hunger", 0, 100)
        .input_with("threat", |it| {
            it.range(-1, 1).default(0).lazy(true).meta("unit", "wolves")
        })
        .input_with("night", |it| it.shared(true))
        .constant("peckish", 25)
        .curve("near", |it| it.range(0, 40).invert(true).floor(0.4))
        .curve("soft", |it| it.formula("x * x"))
        .group("calm", true)
        .kind("food", |it| {
            it.field("quality", 0, 5)
                .field_with("seen", |it| it.lazy(true))
        })
        .kind("food", |it| {
            it.capacity(1).within(30).nearest(4).meta("icon", 7)
        })
        .kind("friend", |it| it.agents(true).forget(12).hearing(2))
        .kind("friend", |it| {
            it.sight(|it| {
                it.range(20)
                    .angle(110)
                    .near(2)
                    .when("night < 1")
                    .notice(0.5)
            })
        })
        .kind("spot", |it| {
            it.grid(2)
                .plane("xz")
                .within(10)
                .field_with("company", |it| {
                    it.over("friend")
                        .within(5)
                        .only_where("seen")
                        .sum("awareness")
                })
                .field_with("gap", |it| it.over("food").min("distance"))
                .field_with("best", |it| it.over("food").max("target.quality"))
        })
        .action("eat", eat)
        .action("look around", look_around)
        .expect(|it| {
            it.name("eats when it can")
                .given_between("hunger", 50, 100)
                .given("night", 0)
                .given_target("food", |it| {
                    it.given_between("distance", 0, 5).given("seen", 1)
                })
                .given_no_target("friend")
                .given_group("calm", true)
                .only_where("threat < 0")
                .running("eat")
                .step("chew")
                .elapsed(1, 2)
                .since("eat", 0, 9)
                .choose(["eat"])
                .never(["look around"])
        })
        .expect(|it| it.given_group("calm", false).choose_nothing())
        .expect(|it| {
            it.given_named_target("food", "near", |it| {
                it.given("distance", 1).given("claimants", 1)
            })
            .given_named_target("food", "far", |it| it.given("distance", 9))
            .sometimes("eat:far", 0.5)
        });
    assert_eq!(built.build().unwrap(), Brain::parse(EVERYTHING).unwrap());
}

#[test]
fn a_built_layer_is_the_layer_that_its_text_would_be() {
    let base = Brain::parse(EVERYTHING).unwrap();
    let check = |layer: BrainBuilder, text| {
        let layered = layer.build_over(&base).unwrap();
        assert_eq!(layered, base.with_layer(text).unwrap(), "{text}");
        assert_ne!(layered, base.with_layer("").unwrap(), "{text}");
    };
    let eat = |build: fn(ActionBuilder) -> ActionBuilder| Brain::builder().action("eat", build);
    check(
        eat(|it| it.without_consideration("tasty")),
        "actions.eat.consider.tasty = false",
    );
    check(
        eat(|it| it.without_timeout()),
        "actions.eat.timeout = false",
    );
    check(eat(|it| it.without_steps()), "actions.eat.steps = false");
    check(eat(|it| it.without_within()), "actions.eat.within = false");
    check(
        eat(|it| it.without_nearest()),
        "actions.eat.nearest = false",
    );
    check(eat(|it| it.step("gulp")), "actions.eat.steps = ['gulp']");
    check(
        Brain::builder().decide(|it| it.without_top()),
        "decide.top = false",
    );
    check(
        Brain::builder().kind("food", |it| it.without_capacity()),
        "targets.food.capacity = false",
    );
}

#[test]
fn an_exit_step_a_named_default_and_the_removal_of_a_need_can_be_built() {
    let base = Brain::parse(
        "inputs.mood.values = ['calm', 'angry']
         targets.pot = {}
         actions.cook.needs.pot = {}",
    )
    .unwrap();
    let layer = Brain::builder()
        .input_with("mood", |it| {
            it.values(["calm", "angry"]).default_named("angry")
        })
        .action("cook", |it| {
            it.without_need("pot").exit_with("tidy", |it| it.seconds(2))
        });
    let text = "inputs.mood = { values = ['calm', 'angry'], default = 'angry' }
                actions.cook = { needs.pot = false, exit = { name = 'tidy', seconds = 2 } }";
    assert_eq!(
        layer.build_over(&base).unwrap(),
        base.with_layer(text).unwrap()
    );
}

#[test]
fn a_builder_includes_files() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/brain_file/everything.toml"
    );
    let brain = Brain::builder().include(path).build().unwrap();
    assert_eq!((brain.actions().len(), brain.files().len()), (2, 1));
}

#[test]
fn a_builder_is_checked_like_a_file() {
    let check = |build: fn(ActionBuilder) -> ActionBuilder, code, words| {
        let builder = Brain::builder().input("hunger", 0, 1).action("go", build);
        only_mistake(builder.build(), code, words);
    };
    check(|it| it.when("hungr > 1"), "unknown-name", "`hunger`");
    check(|it| it.weight(f64::NAN), "bad-value", "finite");
    check(|it| it.cooldown(f32::INFINITY), "bad-value", "finite");
    check(
        |it| it.consider("hunger", |it| it.power(2).step(0.5)),
        "conflict",
        "shape",
    );
    check(|it| it.step("\"]\n[actions./]"), "bad-name", "`/`");
}
