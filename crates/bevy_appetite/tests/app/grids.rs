//! Grids, whose points have no entities.

use crate::log::Log;
use crate::*;
use bevy_appetite::Order;
use bevy_math::Vec3;

const HIDER: &str = r#"
    decide.interval = 0
    targets.spot = { grid = 2, plane = "xz", within = 8, capacity = 1, fields.hidden.lazy = true }
    actions.hide = { target = "spot", when = "target.hidden", consider.distance = { invert = true, floor = 0.5 } }
"#;

fn hiders() -> (App, [Entity; 2]) {
    let mut app = game();
    app.add_sensor("hidden", |sense: In<Sense>| {
        assert_eq!(sense.target, None);
        f32::from(sense.position.is_some_and(|it| it.x == 4.0 && it.z >= 0.0))
    });
    let hider = (
        Agent::new(brain(&mut app, HIDER)),
        Transform::from_xyz(0.0, 7.0, 0.0),
    );
    let hiders = [0; 2].map(|_| app.world_mut().spawn(hider.clone()).id());
    assert_eq!(update(&mut app), "start hide, start hide");
    (app, hiders)
}

fn spot(app: &App, agent: Entity) -> Vec3 {
    let run = app.world().get::<Running>(agent).unwrap();
    assert_eq!((run.target(), run.destination()), (None, None));
    run.destination_position().unwrap()
}

#[test]
fn agents_claim_points_and_keep_them_through_a_save() -> Result {
    let (mut before, old) = hiders();
    let spots = old.map(|agent| spot(&before, agent));
    assert!(spots.contains(&Vec3::new(4.0, 7.0, 0.0)) && spots.contains(&Vec3::new(4.0, 7.0, 2.0)));
    let (mut app, [ann, bob]) = hiders();
    let swapped = |saved| Some(if saved == old[0] { bob } else { ann });
    appetite(&mut app).load(appetite(&mut before).save(), swapped)?;
    assert!(update(&mut app).ends_with("resume hide, resume hide"));
    assert_eq!([spot(&app, bob), spot(&app, ann)], spots);
    Ok(())
}

#[test]
fn a_sensor_hides_from_what_its_agent_has_just_seen() {
    let mut app = game();
    app.add_sensor("hidden", |sense: In<Sense>, memories: Res<Memories>| {
        let spot = sense.position.unwrap();
        let mut places = memories.of("food").iter().filter_map(|it| it.position);
        f32::from(places.all(|place| place.distance(spot) >= 5.0))
    });
    let brain = brain(&mut app, &format!("{HIDER}\ntargets.food.sight.range = 9"));
    let agent = forager(&mut app, &brain);
    food(&mut app, 1.0);
    update(&mut app);
    assert_eq!(spot(&app, agent), Vec3::X * -4.0);
    assert_eq!(app.world().resource::<Memories>().of("food"), []);
}

#[test]
fn an_order_takes_the_nearest_point_and_never_an_entity() -> Result {
    let (mut app, [ann, bob]) = hiders();
    let mut appetite = appetite(&mut app);
    let point = appetite.grid_point("spot", [99.5, 7.0, 0.9]).unwrap();
    assert_eq!(point.position, Vec3::new(100.0, 7.0, 0.0));
    assert_eq!(appetite.grid_point("spot", [1e30, 0.0, 0.0]), None);
    assert_eq!(appetite.targets(Some(ann), "spot")?, []);
    assert!(appetite.order(ann, "hide", Some(bob)).is_err());
    assert!(appetite.set_goal(ann, "spot", Goal::new(bob)).is_err());
    let order = Order::new("hide").on_point(point).queued();
    appetite.give_order(ann, order.clone())?;
    assert_eq!(appetite.orders(ann)?, [order]);
    update(&mut app);
    assert_eq!(spot(&app, ann), point.position);
    Ok(())
}

#[test]
fn a_step_goes_to_a_picked_point_and_not_to_its_target() -> Result {
    let mut app = game();
    let text = r#"
        targets = { food = {}, spot = { grid = 2, plane = "xz", within = 8 } }
        actions.eat = { target = "food", needs.spot.count = 1, steps = [{ name = "carry", to = "spot" }] }
    "#;
    let brain = brain(&mut app, text);
    let agent = forager(&mut app, &brain);
    food(&mut app, 5.5);
    update(&mut app);
    let run = app.world().get::<Running>(agent).unwrap();
    assert_eq!((run.destination(), run.picks("spot")), (None, &[][..]));
    assert_eq!(run.destination_position(), Some(Vec3::X * 6.0));
    let picks = appetite(&mut app).pick_positions(agent, "spot")?;
    assert_eq!(picks, [Vec3::X * 6.0]);
    Ok(())
}

#[test]
fn a_grid_that_stands_upright_has_one_warning() {
    let solid = AppetitePlugin::default();
    let flat = solid.clone().in_2d();
    for (plugin, kind, keys, warnings) in [
        (&solid, "wall", "", 1),
        (&solid, "ledge", "meta.upright = true", 0),
        (&solid, "floor", "plane = 'xz'", 0),
        (&flat, "depth", "plane = 'xz'", 1),
        (&flat, "tile", "", 0),
    ] {
        let mut app = game_of(plugin.clone());
        let text =
            format!("actions.go.target = '{kind}'\n[targets.{kind}]\ngrid = 1\nwithin = 2\n{keys}");
        let _brains = [brain(&mut app, &text), brain(&mut app, &text)];
        update(&mut app);
        let count = Log::of_all_tests().count(&format!("`{kind}` stands upright"));
        assert_eq!(count, warnings, "{kind}");
    }
}

#[test]
fn a_target_in_a_grid_and_a_brain_that_disagrees_are_logged() {
    let (mut app, _) = hiders();
    app.world_mut().spawn(Target::new("spot"));
    let _coarse = brain(&mut app, &HIDER.replace("grid = 2", "grid = 3"));
    assert_eq!(update(&mut app), "");
    for error in ["`spot` is a grid", "disagree on `spot`"] {
        assert_eq!(Log::of_all_tests().count(error), 1, "{error}");
    }
}
