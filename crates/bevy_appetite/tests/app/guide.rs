//! The code of `docs/engines/bevy.md` that is not in the example, in small games.

use crate::*;
use bevy_appetite::Order;
use bevy_ecs::entity::EntityHashMap;
use bevy_math::Vec3;

#[derive(Component)]
struct Quality(f32);

fn quality(sense: In<Sense>, foods: Query<&Quality>) -> f32 {
    let food = sense.target.and_then(|food| foods.get(food).ok());
    food.map_or(0.0, |quality| quality.0)
}

#[test]
fn a_goal_with_a_lazy_field_is_pursued_through_a_save() -> Result {
    let mut app = game();
    app.add_sensor("quality", quality);
    let brain = brain(&mut app, &FORAGER.replace("default = 1", "lazy = true"));
    let agent = forager(&mut app, &brain);
    let berry = app.world_mut().spawn(Quality(1.0)).id();
    assert_eq!(update(&mut app), "start idle");

    let mut appetite = appetite(&mut app);
    let goal = Goal::new(berry).at([3.0, 0.0, 0.0]).payload("a rumour");
    appetite.set_goal(agent, "food", goal)?;
    update(&mut app);
    let run = app.world().get::<Running>(agent).unwrap();
    assert_eq!(run.payload::<&str>(), Some(&"a rumour"));

    let mut appetite = crate::appetite(&mut app);
    let save = appetite.save();
    let new_entities = EntityHashMap::from_iter([(agent, agent), (berry, berry)]);
    appetite.load(save, |old| new_entities.get(&old).copied())?;
    assert!(update(&mut app).ends_with("resume walk"));
    assert_eq!(target(&app, agent), Some(berry));
    Ok(())
}

#[derive(Component, Default)]
struct Hauling;

fn haul(
    mut haulers: Query<(&mut Running, &mut Transform), With<Hauling>>,
    places: Query<&Transform, Without<Hauling>>,
) {
    for (mut run, mut body) in &mut haulers {
        let place = run.destination().and_then(|it| places.get(it).ok());
        match (run.step(), place.map(|place| place.translation)) {
            ("fetch" | "carry", Some(place)) if body.translation != place => {
                body.translation = body.translation.move_towards(place, 1.0);
            }
            _ if run.finishes_by_itself() => {}
            _ => run.done(),
        }
    }
}

#[test]
fn an_ordered_crate_is_carried_to_its_shelf() -> Result {
    let mut app = game();
    app.add_action::<Hauling>("haul")
        .add_systems(Update, haul.in_set(AppetiteSystems::Act));
    let text = r#"
        targets = { crate.capacity = 1, shelf.capacity = 1 }

        [actions.haul]
        target = "crate"
        needs.shelf.count = 1
        steps = ["fetch", { name = "lift", seconds = 1 }, { name = "carry", to = "shelf", exit = "put_down" }]
    "#;
    let brain = brain(&mut app, text);
    let agent = forager(&mut app, &brain);
    let [_, barrel, _] = [("crate", 1.0), ("crate", 3.0), ("shelf", -2.0)].map(|(kind, x)| {
        let place = (Target::new(kind), Transform::from_xyz(x, 0.0, 0.0));
        app.world_mut().spawn(place).id()
    });
    update(&mut app);
    let mut appetite = appetite(&mut app);
    appetite.give_order(agent, Order::new("haul").on(barrel).priority(1.0).queued())?;
    let updates = (0..50).position(|_| update(&mut app) == "end haul done");
    assert!(updates.is_some_and(|count| count > 15), "{updates:?}");
    assert_eq!(
        app.world().get::<Transform>(agent).unwrap().translation.x,
        -2.0
    );
    Ok(())
}

fn in_view(sense: In<Sense>, walls: Query<&Wall>) -> f32 {
    let from = sense.agent_position;
    let to = sense.position.unwrap_or(from);
    f32::from(!walls.iter().any(|wall| wall.blocks(from, to)))
}

fn walk(appetite: Res<Appetite>, mut guards: Query<(Entity, &mut Running, &mut Transform)>) {
    for (guard, mut run, mut body) in &mut guards {
        match appetite.destination_position(guard) {
            Ok(Some(place)) if body.translation != place => {
                body.look_at(place, Vec3::Y);
                body.translation = body.translation.move_towards(place, 0.5);
            }
            _ => run.done(),
        }
    }
}

/// It stands across the world at this z.
#[derive(Component)]
struct Wall(f32);

impl Wall {
    fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        (from.z < self.0) != (to.z < self.0)
    }
}

#[test]
fn a_guard_searches_where_it_lost_sight_of_a_thief() -> Result {
    let mut app = game();
    app.add_sensor("in_view", in_view)
        .add_systems(Update, walk.in_set(AppetiteSystems::Act));
    let text = r#"
        [targets.intruder]
        fields.in_view = { lazy = true }
        sight = { range = 20, angle = 110, notice = 0.5, when = "target.in_view" }
        forget = 12

        [actions.chase]
        target = "intruder"
        require = "seen and awareness >= 1"

        [actions.search]
        target = "intruder"
        weight = 0.5
        when = "not seen"
        consumes = true
    "#;
    let brain = brain(&mut app, text);
    let guard = forager(&mut app, &brain);
    let here = Vec3::new(0.0, 0.0, -11.0);
    app.world_mut().spawn(Wall(-12.0));
    let thief = (Target::new("intruder"), Transform::from_translation(here));
    let thief = app.world_mut().spawn(thief).id();
    assert!((0..10).any(|_| update(&mut app) == "start chase"));

    let mut appetite = appetite(&mut app);
    let footstep = Stimulus::new(here, 6.0).of(thief).awareness(0.25);
    appetite.emit("intruder", footstep)?;
    appetite.tell(guard, "intruder", thief, 30.0)?;
    let world = app.world_mut();
    world.get_mut::<Transform>(thief).unwrap().translation.z = -15.0;
    assert!((0..50).any(|_| update(&mut app) == "end search done"));
    let world = app.world_mut();
    assert_eq!(world.get::<Transform>(guard).unwrap().translation, here);
    let sight = Appetite::explain_sight(world, guard, "intruder", thief)?;
    assert!(sight.because.contains("in_view"), "{sight}");
    Ok(())
}
