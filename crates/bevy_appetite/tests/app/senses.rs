//! Facing, sight, memories, hearing and measures.

use crate::log::Log;
use crate::*;
use appetite::{Outcome, Save, Unseen};
use bevy_appetite::{Memory, Run};
use bevy_math::{Quat, Vec3};
use std::f32::consts::FRAC_PI_2;

const GUARD: &str = r#"
    decide = { interval = 0, commitment = 1 }
    actions.idle.weight = 0.1
    actions.attack = { target = "intruder", require = "seen", consumes = true }
    actions.search = { target = "intruder", weight = 0.5, when = "not seen", consumes = true }

    [targets.intruder]
    fields.in_view = { lazy = true, default = 1 }
    fields.gait.values = ["walk", "run"]
    sight = { range = 20, angle = 90, when = "target.in_view" }
    forget = 3
"#;

const AHEAD: Vec3 = Vec3::new(0.0, 0.0, -10.0);

fn guard(app: &mut App, at: Vec3) -> Entity {
    let guard = Agent::new(brain(app, GUARD));
    let body = Transform::from_translation(at);
    app.world_mut().spawn((guard, body)).id()
}

fn thief(app: &mut App, at: Vec3) -> Entity {
    let thief = (Target::new("intruder"), Transform::from_translation(at));
    app.world_mut().spawn(thief).id()
}

fn body(app: &mut App, entity: Entity) -> Mut<'_, Transform> {
    app.world_mut().get_mut(entity).unwrap()
}

fn run(app: &App, agent: Entity) -> Run {
    Run::clone(app.world().get::<Running>(agent).unwrap())
}

fn memories(app: &mut App, guard: Entity) -> Vec<Memory> {
    appetite(app).memories(guard, "intruder").unwrap()
}

fn sees(app: &mut App, guard: Entity) -> bool {
    update(app);
    memories(app, guard).iter().any(|memory| memory.seen)
}

/// A guard who has lost sight of a thief at `AHEAD`.
fn search() -> (App, Entity, Entity) {
    let mut app = game();
    let guard = guard(&mut app, Vec3::ZERO);
    let thief = thief(&mut app, AHEAD);
    assert_eq!(update(&mut app), "start attack");
    body(&mut app, thief).translation = -AHEAD;
    assert_eq!(update(&mut app), "end attack lapsed, start search");
    (app, guard, thief)
}

#[test]
fn an_agent_faces_forward_unless_its_facing_says_otherwise() {
    let mut app = game();
    let guard = guard(&mut app, Vec3::ZERO);
    thief(&mut app, Vec3::X * 10.0);
    assert!(!sees(&mut app, guard));
    body(&mut app, guard).look_at(Vec3::X, Vec3::Y);
    assert!(sees(&mut app, guard));
    for (facing, is_seen) in [
        (Facing::Local(Vec3::Z), false),
        (Facing::World(Vec3::X), true),
        (Facing::World(Vec3::ZERO), true),
        (Facing::World(Vec3::NEG_Z), false),
    ] {
        app.world_mut().entity_mut(guard).insert(facing);
        assert_eq!(sees(&mut app, guard), is_seen, "{facing:?}");
    }
    app.world_mut().entity_mut(guard).remove::<Facing>();
    assert!(sees(&mut app, guard));
    let child = (ChildOf(food(&mut app, 0.0)), GlobalTransform::IDENTITY);
    app.world_mut().entity_mut(guard).insert(child);
    assert!(!sees(&mut app, guard));
}

#[test]
fn in_2d_an_agent_faces_along_x_whatever_its_layer() {
    let mut app = game_of(AppetitePlugin::default().in_2d());
    let guard = guard(&mut app, Vec3::Z * 100.0);
    thief(&mut app, Vec3::new(0.0, 10.0, 5.0));
    assert!(!sees(&mut app, guard));
    body(&mut app, guard).rotation = Quat::from_rotation_z(FRAC_PI_2);
    assert!(sees(&mut app, guard));
    body(&mut app, guard).scale.x = -1.0;
    assert!(!sees(&mut app, guard));
}

#[test]
fn a_2d_game_that_has_not_said_so_gets_one_warning() {
    let mut app = game();
    let guard = guard(&mut app, Vec3::ZERO);
    body(&mut app, guard).rotate_z(1.0);
    update(&mut app);
    update(&mut app);
    assert_eq!(Log::of_all_tests().count("rotated only about z"), 1);
}

#[test]
fn facing_is_read_only_for_a_brain_that_uses_it() -> Result {
    let (mut app, agent, _) = meal();
    guard(&mut app, Vec3::ZERO);
    update(&mut app);
    assert_eq!(appetite(&mut app).agent(agent)?.facing(), None);
    let watchful = Agent::new(brain(&mut app, GUARD));
    app.world_mut().entity_mut(agent).insert(watchful);
    update(&mut app);
    let facing = appetite(&mut app).agent(agent)?.facing();
    assert_eq!(facing, Some([0.0, 0.0, -1.0]));
    Ok(())
}

#[test]
fn a_search_goes_to_the_last_known_position_though_the_entity_is_despawned() -> Result {
    let (mut app, guard, thief) = search();
    assert_eq!(run(&app, guard).destination_position(), Some(AHEAD));
    appetite(&mut app).tell(guard, "intruder", thief, 0.0)?;
    app.world_mut().despawn(thief);
    let newcomer = self::thief(&mut app, -AHEAD);
    assert_eq!(update(&mut app), "");
    let appetite = appetite(&mut app);
    assert_eq!(appetite.destination_position(guard)?, Some(AHEAD));
    assert_eq!(appetite.memory(guard, "intruder", newcomer)?, None);
    let memory = appetite.memory(guard, "intruder", thief)?.unwrap();
    assert_eq!((memory.age.as_millis(), memory.seen), (200, false));
    Ok(())
}

#[test]
fn a_save_keeps_a_memory_of_what_is_gone_and_new_noises_are_not_taken_for_it() -> Result {
    let (mut before, old_guard, thief) = search();
    before.world_mut().despawn(thief);
    let save = Save::from_bytes(&appetite(&mut before).save().to_bytes())?;
    let mut app = game();
    let guard = guard(&mut app, Vec3::ZERO);
    update(&mut app);
    appetite(&mut app).load(save, |old| (old == old_guard).then_some(guard))?;
    let facing = appetite(&mut app).agent(guard)?.facing();
    assert_eq!(facing, Some([0.0, 0.0, -1.0]));
    assert_eq!(update(&mut app), "end idle removed, resume search");
    let search = run(&app, guard);
    assert_eq!(search.target(), None);
    assert_eq!(search.destination_position(), Some(AHEAD));
    appetite(&mut app).emit("intruder", Stimulus::new(Vec3::X, 5.0))?;
    assert_eq!(update(&mut app), "");
    let positions = memories(&mut app, guard).into_iter().map(|it| it.position);
    assert_eq!(Vec::from_iter(positions), [Some(AHEAD), Some(Vec3::X)]);
    Ok(())
}

#[test]
fn a_footstep_adds_to_a_memory_of_those_in_earshot() -> Result {
    let mut app = game();
    let [near, far] = [0.0, 50.0].map(|x| guard(&mut app, Vec3::X * x));
    let thief = thief(&mut app, -AHEAD);
    let step = Stimulus::new(-AHEAD, 12.0).of(thief).awareness(0.25);
    appetite(&mut app).emit("intruder", step.clone())?;
    update(&mut app);
    let mut appetite = appetite(&mut app);
    appetite.emit("intruder", step.clone())?;
    appetite.emit("intruder", step.clone().named_field("gait", "run"))?;
    assert!(appetite.emit("intrudr", step.clone()).is_err());
    assert!(appetite.emit("intruder", step.awareness(2.0)).is_err());
    let memory = appetite.memory(near, "intruder", thief)?.unwrap();
    assert_eq!((memory.awareness, memory.position), (0.5, Some(-AHEAD)));
    let known = appetite.agent(near)?.target("intruder", thief.to_bits())?;
    assert_eq!(known.unwrap().field_name("gait")?, Some("run"));
    assert_eq!(appetite.memories(far, "intruder")?, []);
    appetite.forget("intruder", thief)?;
    assert_eq!(appetite.memories(near, "intruder")?, []);
    Ok(())
}

#[test]
fn a_shout_passes_a_memory_on() -> Result {
    let (mut app, teller, thief) = search();
    let [near, far] = [50.0, 90.0].map(|x| guard(&mut app, Vec3::X * x));
    update(&mut app);
    appetite(&mut app).tell(teller, "intruder", thief, 60.0)?;
    assert_eq!(memories(&mut app, near)[0].position, Some(AHEAD));
    assert_eq!(memories(&mut app, far), []);
    let search = run(&app, teller);
    appetite(&mut app).tell_with(&search, 100.0)?;
    assert_eq!(memories(&mut app, far)[0].target, Some(thief));
    Ok(())
}

#[test]
fn set_goals_removes_only_the_memories_that_it_made() -> Result {
    let (mut app, guard, lost) = search();
    let [unlisted, in_sight, tip] = [-AHEAD, AHEAD, -AHEAD].map(|at| thief(&mut app, at));
    appetite(&mut app).emit("intruder", Stimulus::new(Vec3::X, 5.0).of(unlisted))?;
    appetite(&mut app).set_goals(guard, "intruder", [lost, in_sight, tip].map(Goal::new))?;
    update(&mut app);
    let mut appetite = appetite(&mut app);
    appetite.set_goals_with(guard, "intruder", [], Pursued::Drop)?;
    let left = appetite.goals(guard, "intruder")?;
    assert!(left.len() == 3 && !left.contains(&tip), "{left:?}");
    appetite.remove_goals(guard, "intruder")?;
    assert_eq!(appetite.goals(guard, "intruder")?, []);
    Ok(())
}

#[test]
fn a_goal_that_is_a_memory_keeps_its_payload_until_it_fades() -> Result {
    let mut app = game();
    let text = "decide.interval = 0\ntargets.noise.forget = 1\nactions.look.target = 'noise'";
    let brains = [text, &text.replace("forget = 1", "within = 5")].map(|it| brain(&mut app, it));
    let [mindful, plain] = brains.map(|brain| forager(&mut app, &brain));
    let source = app.world_mut().spawn_empty().id();
    update(&mut app);
    let payload = std::sync::Arc::new(7);
    for agent in [mindful, plain] {
        let goal = Goal::new(source).payload(payload.clone());
        appetite(&mut app).set_goal(agent, "noise", goal)?;
    }
    app.world_mut().despawn(source);
    assert_eq!(update(&mut app), "start look");
    assert_eq!(run(&app, mindful).payload(), Some(&payload));
    let story = String::from_iter((0..12).map(|_| update(&mut app)));
    assert_eq!(story, "end look target_lost");
    assert_eq!(std::sync::Arc::strong_count(&payload), 1);
    Ok(())
}

#[test]
fn a_memory_that_is_seen_is_not_consumed_and_keeps_its_payload() -> Result {
    let mut app = game();
    let guard = guard(&mut app, Vec3::ZERO);
    let thief = thief(&mut app, AHEAD);
    update(&mut app);
    appetite(&mut app).set_goal(guard, "intruder", Goal::new(thief).payload(7))?;
    let attack = run(&app, guard);
    appetite(&mut app).finish(&attack, Outcome::Done);
    assert_eq!(update(&mut app), "end attack done, start attack");
    assert_eq!(run(&app, guard).payload(), Some(&7));
    Ok(())
}

#[test]
fn an_explanation_asks_the_sensor_why_a_target_is_not_seen() -> Result {
    let mut app = game();
    app.add_sensor("in_view", |sense: In<Sense>| {
        f32::from(sense.agent_position.distance(sense.position.unwrap()) < 5.0)
    });
    let guard = guard(&mut app, Vec3::ZERO);
    let thief = thief(&mut app, AHEAD);
    for (at, unseen) in [
        (AHEAD * 3.0, Some(Unseen::TooFar)),
        (-AHEAD, Some(Unseen::OutsideCone)),
        (AHEAD, Some(Unseen::When)),
        (AHEAD / 4.0, None),
    ] {
        body(&mut app, thief).translation = at;
        assert_eq!(sees(&mut app, guard), unseen.is_none());
        let sight = Appetite::explain_sight(app.world_mut(), guard, "intruder", thief)?;
        assert_eq!(sight.unseen, unseen);
        assert_eq!(Appetite::explain(app.world_mut(), guard)?.sights, [sight]);
    }
    Ok(())
}

#[test]
fn a_measure_is_not_read_from_a_component() -> Result {
    let mut app = game();
    app.add_input("plenty", |hunger: &Hunger| hunger.0)
        .add_field("rivals", |body: &Transform| body.translation.x);
    let text = r#"
        inputs.plenty = { range = [0, 4], over = "food" }
        targets.food.fields.rivals = { range = [0, 4], over = "food" }
        actions.eat = { target = "food", consider.plenty = "rising", when = "target.rivals == 1" }
    "#;
    let brain = brain(&mut app, text);
    let agent = forager(&mut app, &brain);
    food(&mut app, 5.0);
    food(&mut app, 6.0);
    assert_eq!(update(&mut app), "start eat");
    let explanation = Appetite::explain(app.world_mut(), agent)?;
    assert_eq!(explanation.measures[0].value, 2.0);
    for warning in ["`plenty` is measured", "`rivals` is measured"] {
        assert_eq!(Log::of_all_tests().count(warning), 1, "{warning}");
    }
    Ok(())
}
