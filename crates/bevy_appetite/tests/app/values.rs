//! Named values.

use crate::log::Log;
use crate::*;

const BUILDER: &str = r#"
    decide.interval = 0
    inputs.stance.values = ["rest", "work"]
    inputs.weather = { values = ["rain", "sun"], shared = true }
    targets.pile.fields.material.values = ["stone", "wood"]

    [actions.build]
    target = "pile"
    when = "stance.work and weather.sun and target.material.wood"
"#;

#[derive(Component)]
struct Stance(&'static str);

#[derive(Component)]
struct Material(String);

#[derive(Resource)]
struct Weather(&'static str);

fn builder() -> (App, Entity) {
    let mut app = game();
    app.insert_resource(Weather("sun"))
        .add_named_input("stance", |stance: &Stance| stance.0)
        .add_named_field("material", |material: &Material| &material.0)
        .add_named_shared_input("weather", |weather: &Weather| weather.0);
    let agent = (Agent::new(brain(&mut app, BUILDER)), Stance("work"));
    let agent = app.world_mut().spawn(agent).id();
    (app, agent)
}

fn pile(app: &mut App, material: &str) -> Entity {
    let pile = (Target::new("pile"), Material(material.into()));
    app.world_mut().spawn(pile).id()
}

#[test]
fn inputs_and_fields_are_read_by_name() {
    let (mut app, agent) = builder();
    pile(&mut app, "stone");
    assert_eq!(update(&mut app), "");
    let wood = pile(&mut app, "wood");
    update(&mut app);
    assert_eq!(target(&app, agent), Some(wood));
}

#[test]
fn a_goal_takes_a_name() -> Result {
    let (mut app, agent) = builder();
    update(&mut app);
    let goal = Goal::new(app.world_mut().spawn_empty().id());
    let of = |material| goal.clone().named_field("material", material);
    assert!(
        appetite(&mut app)
            .set_goal(agent, "pile", of("gold"))
            .is_err()
    );
    appetite(&mut app).set_goal(agent, "pile", of("wood"))?;
    assert_eq!(update(&mut app), "start build");
    Ok(())
}

#[test]
fn an_unknown_name_is_logged_once() {
    let (mut app, agent) = builder();
    for _ in 0..2 {
        app.insert_resource(Weather("sunn"));
        app.world_mut().entity_mut(agent).insert(Stance("wrok"));
        pile(&mut app, "wod");
        update(&mut app);
    }
    for wrong in ["`sunn`", "`wrok`", "`wod`"] {
        assert_eq!(Log::of_all_tests().count(wrong), 1, "{wrong}");
    }
}

#[test]
fn a_sensor_answers_by_name() {
    fn material(sense: In<Sense>, piles: Query<&Material>) -> String {
        piles.get(sense.target.unwrap()).unwrap().0.clone()
    }
    let mut app = game();
    app.add_named_sensor("material", material)
        .add_named_sensor("stance", |_: In<Sense>| "work");
    let text = r#"
        decide.interval = 0
        inputs.stance = { values = ["rest", "work"], lazy = true }
        targets.pile.fields.material = { values = ["stone", "wood"], lazy = true }
        actions.build = { target = "pile", when = "stance.work and target.material.wood" }
    "#;
    let brain = brain(&mut app, text);
    let agent = forager(&mut app, &brain);
    pile(&mut app, "stone");
    pile(&mut app, "straw");
    assert_eq!(update(&mut app), "");
    let wood = pile(&mut app, "wood");
    update(&mut app);
    assert_eq!(target(&app, agent), Some(wood));
    assert_eq!(Log::of_all_tests().count("`straw`"), 1);
}
