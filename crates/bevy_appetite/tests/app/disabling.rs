//! Entities that Bevy's `Disabled`, or a game's own disabling component, hides from queries.

use crate::*;
use bevy_appetite::Order;
use bevy_ecs::entity_disabling::Disabled;

#[derive(Component)]
#[component(storage = "SparseSet")]
struct Pooled;

#[derive(Component)]
struct Quality(f32);

const GUARD: &str = r#"
    decide.interval = 0
    targets.intruder = { sight.range = 20, forget = 12 }
    actions.chase = { target = "intruder", require = "seen" }
    actions.search = { target = "intruder", weight = 0.5, when = "not seen" }
"#;

fn disable(app: &mut App, entity: Entity) {
    app.world_mut().entity_mut(entity).insert(Disabled);
}

fn enable(app: &mut App, entity: Entity) {
    app.world_mut().entity_mut(entity).remove::<Disabled>();
}

#[test]
fn a_disabled_agent_frees_its_claim_and_starts_afresh_when_enabled() {
    let (mut app, first, food) = meal();
    let brain = app.world().get::<Agent>(first).unwrap().brain.clone();
    let second = forager(&mut app, &brain);
    assert_eq!(update(&mut app), "start idle");

    disable(&mut app, first);
    let entity = app.world().entity(first);
    assert!(!entity.contains::<Running>() && !entity.contains::<Eating>());
    assert_eq!(
        update(&mut app),
        "end eat removed, end idle outscored, start walk"
    );
    assert_eq!(
        appetite(&mut app).claimants("food", food).unwrap(),
        [second]
    );
    assert_eq!(update(&mut app), "");

    app.world_mut().despawn(second);
    enable(&mut app, first);
    assert_eq!(update(&mut app), "end eat removed, start walk");
    assert_eq!(target(&app, first), Some(food));
}

#[test]
fn a_disabled_target_is_lost_and_is_read_whole_when_enabled() {
    let (mut app, agent, near) = meal();
    app.add_field("quality", |quality: &Quality| quality.0);
    let far = food(&mut app, 20.0);
    disable(&mut app, near);
    assert_eq!(update(&mut app), "end eat target_lost, start walk");
    assert_eq!(target(&app, agent), Some(far));

    let changes = (Quality(0.25), Transform::from_xyz(7.0, 0.0, 0.0));
    app.world_mut().entity_mut(near).insert(changes);
    update(&mut app);
    assert_eq!(appetite(&mut app).targets(None, "food").unwrap(), [far]);
    enable(&mut app, near);
    update(&mut app);
    let appetite = appetite(&mut app);
    let known = appetite.crowd().target("food", near.to_bits());
    let known = known.unwrap().unwrap();
    assert_eq!(known.position(), Some([7.0, 0.0, 0.0]));
    assert_eq!(known.field("quality"), Ok(Some(0.25)));
}

#[test]
fn what_is_spawned_disabled_joins_once_nothing_disables_it() {
    let mut app = game();
    app.world_mut().register_disabling_component::<Pooled>();
    let brain = brain(&mut app, FORAGER);
    let both = [forager(&mut app, &brain), food(&mut app, 5.0)];
    for entity in both {
        let mut entity = app.world_mut().entity_mut(entity);
        entity.insert((Disabled, Pooled));
    }
    assert_eq!(update(&mut app), "");
    both.iter().for_each(|&entity| enable(&mut app, entity));
    assert_eq!(update(&mut app), "");
    for entity in both {
        app.world_mut().entity_mut(entity).remove::<Pooled>();
    }
    assert_eq!(update(&mut app), "start walk");

    app.world_mut().entity_mut(both[1]).insert(Pooled);
    assert_eq!(update(&mut app), "end eat target_lost, start idle");
    app.world_mut().entity_mut(both[0]).insert(Pooled);
    assert_eq!(update(&mut app), "end idle removed");
    app.world_mut().despawn(both[0]);
    assert_eq!(update(&mut app), "");
}

#[test]
fn an_entity_that_is_reused_within_a_frame_starts_afresh() {
    let (mut app, agent, food) = meal();
    for entity in [agent, food] {
        disable(&mut app, entity);
        enable(&mut app, entity);
    }
    assert_eq!(update(&mut app), "end eat removed, start walk");
}

#[test]
fn an_observer_may_disable_its_agent() {
    let mut app = game();
    app.add_observer(|step: On<StepStarted>, mut commands: Commands| {
        commands.entity(step.entity).insert(Disabled);
    });
    let brain = brain(&mut app, FORAGER);
    let agent = forager(&mut app, &brain);
    assert_eq!(update(&mut app), "start idle, end idle removed");
    assert!(app.world().get::<Running>(agent).is_none());
}

#[test]
fn a_target_that_is_enabled_in_the_middle_of_a_frame_is_not_left_behind() {
    let (mut app, _, food) = meal();
    disable(&mut app, food);
    update(&mut app);
    let flash = move |mut commands: Commands, mut frame: Local<u32>| {
        *frame += 1;
        if matches!(*frame, 1 | 3) {
            let mut food = commands.entity(food);
            food.remove::<Disabled>().insert(Target::new("food"));
        }
    };
    let between = flash
        .after(AppetiteSystems::Admit)
        .before(AppetiteSystems::Read);
    app.add_systems(Update, between);
    update(&mut app);
    disable(&mut app, food);
    update(&mut app);
    assert_eq!(appetite(&mut app).targets(None, "food").unwrap(), []);

    update(&mut app);
    update(&mut app);
    let appetite = appetite(&mut app);
    let known = appetite.crowd().target("food", food.to_bits());
    assert_eq!(known.unwrap().unwrap().position(), Some([5.0, 0.0, 0.0]));
}

#[test]
fn a_goal_on_a_disabled_entity_is_removed_before_anybody_chooses_it() {
    let mut app = game();
    let brain = brain(&mut app, FORAGER);
    let agent = forager(&mut app, &brain);
    let berry = app.world_mut().spawn_empty().id();
    update(&mut app);
    let set = |app: &mut App| appetite(app).set_goal(agent, "food", Goal::new(berry));
    set(&mut app).unwrap();
    assert_eq!(update(&mut app), "end idle outscored, start walk");
    disable(&mut app, berry);
    assert_eq!(update(&mut app), "end eat target_lost, start idle");
    set(&mut app).unwrap();
    assert_eq!(update(&mut app), "");
}

#[test]
fn a_disabled_thief_is_not_seen_but_is_still_remembered() {
    let mut app = game();
    let brain = brain(&mut app, GUARD);
    let guard = forager(&mut app, &brain);
    let thief = (Target::new("intruder"), Transform::from_xyz(30.0, 0.0, 0.0));
    let thief = app.world_mut().spawn(thief).id();
    update(&mut app);
    let footstep = Stimulus::new([30.0, 0.0, 0.0], 40.0).of(thief);
    appetite(&mut app).emit("intruder", footstep).unwrap();
    assert_eq!(update(&mut app), "start search");

    disable(&mut app, thief);
    let mut place = app.world_mut().get_mut::<Transform>(guard).unwrap();
    place.translation.x = 25.0;
    assert_eq!(update(&mut app), "");
    enable(&mut app, thief);
    assert!(update(&mut app).ends_with("start chase"));
}

#[test]
fn a_disabled_guard_hears_nothing() {
    let mut app = game();
    let brain = brain(&mut app, GUARD);
    let [deaf, other] = [0; 2].map(|_| forager(&mut app, &brain));
    update(&mut app);
    disable(&mut app, deaf);
    let crash = Stimulus::new([3.0, 0.0, 0.0], 10.0);
    appetite(&mut app).emit("intruder", crash).unwrap();
    enable(&mut app, deaf);
    assert_eq!(update(&mut app), "start search");
    let heard = [deaf, other].map(|guard| appetite(&mut app).memories(guard, "intruder"));
    assert_eq!(heard.map(|memories| memories.unwrap().len()), [0, 1]);
}

#[test]
fn a_job_loses_a_disabled_pick_and_an_order_on_a_disabled_target_is_dropped() {
    let mut app = game();
    app.add_observer(|order: On<OrderDropped>, mut story: ResMut<Story>| {
        story.0.push(format!("dropped {}", order.action));
    });
    let text = r#"
        targets = { crate.capacity = 1, shelf.capacity = 1 }
        actions.haul = { target = "crate", needs.shelf.count = 1, when = "0 > 1" }
    "#;
    let brain = brain(&mut app, text);
    let agent = forager(&mut app, &brain);
    let [first, second, shelf] =
        ["crate", "crate", "shelf"].map(|kind| app.world_mut().spawn(Target::new(kind)).id());
    update(&mut app);
    for load in [first, second] {
        let order = Order::new("haul").on(load).queued();
        appetite(&mut app).give_order(agent, order).unwrap();
    }
    assert_eq!(update(&mut app), "start haul");
    disable(&mut app, second);
    disable(&mut app, shelf);
    assert_eq!(update(&mut app), "end haul target_lost, dropped haul");
}

#[test]
fn a_save_lacks_what_is_disabled_and_a_load_does_not_bring_it_back() {
    let (mut app, agent, food) = meal();
    let save = appetite(&mut app).save();
    disable(&mut app, food);
    update(&mut app);
    appetite(&mut app).load(save.clone(), Some).unwrap();
    assert!(update(&mut app).ends_with("resume walk, end eat target_lost, start idle"));

    disable(&mut app, agent);
    assert_eq!(appetite(&mut app).save().agents().count(), 0);
    appetite(&mut app).load(save, Some).unwrap();
    assert!(update(&mut app).ends_with("resume walk, end eat removed"));
    enable(&mut app, agent);
    enable(&mut app, food);
    assert_eq!(update(&mut app), "start walk");
}
