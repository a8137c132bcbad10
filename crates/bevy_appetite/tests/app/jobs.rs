//! Timed steps, exit steps, needs, partners and orders.

use crate::*;
use bevy_appetite::{Order, Run};

const HAULER: &str = r#"
    decide.interval = 0
    targets = { food = { capacity = 1, nearest = 1 }, shelf.capacity = 1 }

    [actions.eat]
    target = "food"
    needs.shelf.count = 2
    steps = [
        { name = "fetch", seconds = 0.15 },
        { name = "carry", to = "shelf", exit = "put_down" },
    ]
"#;

const TALKER: &str = r#"
    decide.interval = 0
    inputs.hunger = [0, 100]
    targets.person.agents = true
    actions.chat = { target = "person", when = "hunger > 0", partner = "listen" }
    actions.listen = { target = "person", invited = true }
"#;

fn run(app: &App, agent: Entity) -> Run {
    Run::clone(app.world().get::<Running>(agent).unwrap())
}

/// An agent that has just started, then its food, its two shelves, and a second food.
fn haul(mut app: App) -> (App, [Entity; 5]) {
    let brain = brain(&mut app, HAULER);
    let agent = forager(&mut app, &brain);
    let [near, far] = [6.0, 9.0].map(|x| {
        let shelf = (Target::new("shelf"), Transform::from_xyz(x, 0.0, 0.0));
        app.world_mut().spawn(shelf).id()
    });
    let entities = [agent, food(&mut app, 5.0), near, far, food(&mut app, 50.0)];
    assert_eq!(update(&mut app), "start fetch");
    (app, entities)
}

/// A leader and a guest.
fn chat(mut app: App) -> (App, [Entity; 2]) {
    let brain = brain(&mut app, TALKER);
    let people = [1.0, 0.0].map(|hunger| {
        let person = (
            Agent::new(brain.clone()),
            Target::new("person"),
            Hunger(hunger),
        );
        app.world_mut().spawn(person).id()
    });
    update(&mut app);
    (app, people)
}

fn game_with_other_ids() -> App {
    let mut app = game();
    app.world_mut()
        .spawn_batch((0..50).map(|_| Hunger(0.0)))
        .count();
    app
}

fn load(app: &mut App, from: &mut App, old: &[Entity], new: &[Entity]) {
    let new_entity = |saved| Some(new[old.iter().position(|&it| it == saved)?]);
    appetite(app)
        .load(appetite(from).save(), new_entity)
        .unwrap();
    update(app);
}

#[test]
fn a_timed_step_finishes_by_itself_and_the_next_goes_to_its_pick() -> Result {
    let (mut app, [agent, food, near, far, _]) = haul(game());
    let fetch = run(&app, agent);
    assert_eq!(fetch.picks("shelf"), [near, far]);
    assert_eq!(fetch.destination(), Some(food));
    assert_eq!(fetch.step_seconds(), Some(Duration::from_millis(150)));
    update(&mut app);
    update(&mut app);
    let carry = run(&app, agent);
    assert!(fetch.finishes_by_itself() && !carry.finishes_by_itself());
    assert_eq!(
        (carry.target(), carry.destination()),
        (Some(food), Some(near))
    );

    let mut appetite = appetite(&mut app);
    assert!(!appetite.release_with(&fetch, "shelf", far)?);
    appetite.release(agent, "shelf", near)?;
    assert!(!appetite.claim_with(&fetch, "shelf", near)?);
    assert_eq!(appetite.picks(agent, "shelf")?, [far]);
    assert_eq!(appetite.destination(agent)?, Some(far));
    assert_eq!(appetite.claimants("shelf", near)?, []);
    Ok(())
}

#[test]
fn the_marker_and_the_picks_last_through_an_exit_step() -> Result {
    let (mut app, [agent, _, near, far, _]) = haul(game());
    app.world_mut().get_mut::<Running>(agent).unwrap().done();
    update(&mut app);
    appetite(&mut app).cancel(agent)?;
    assert_eq!(update(&mut app), "");
    let exit = run(&app, agent);
    assert_eq!(
        (exit.step(), exit.exit_reason()),
        ("put_down", Some(Reason::Cancelled))
    );
    assert_eq!(exit.picks("shelf"), [near, far]);
    assert!(app.world().get::<Eating>(agent).is_some());
    app.world_mut().get_mut::<Running>(agent).unwrap().fail();
    assert_eq!(update(&mut app), "end eat cancelled");
    Ok(())
}

#[test]
fn an_exit_step_that_nothing_finishes_has_one_warning() -> Result {
    let mut app = game();
    let brain = brain(&mut app, "actions.nap.exit = 'stretch'");
    let agent = forager(&mut app, &brain);
    update(&mut app);
    appetite(&mut app).cancel(agent)?;
    for (updates, warnings) in [(90, 0), (30, 1)] {
        (0..updates).for_each(|_| app.update());
        let count = log::Log::of_all_tests().count("exit step `stretch` of `nap`");
        assert_eq!(count, warnings);
    }
    Ok(())
}

#[test]
fn a_consumed_goal_takes_its_payload_with_it() -> Result {
    let mut app = game();
    let brain = brain(
        &mut app,
        "targets.noise = {}\nactions.look = { target = 'noise', consumes = true }",
    );
    let agent = forager(&mut app, &brain);
    let goal = Goal::new(app.world_mut().spawn_empty().id());
    update(&mut app);
    for (goal, payload) in [(goal.clone().payload(7), Some(&7)), (goal, None)] {
        appetite(&mut app).set_goal(agent, "noise", goal)?;
        appetite(&mut app).wake(agent)?;
        update(&mut app);
        let look = run(&app, agent);
        assert_eq!(look.payload::<i32>(), payload);
        appetite(&mut app).finish(&look, appetite::Outcome::Done);
    }
    Ok(())
}

#[test]
fn a_dropped_order_has_its_own_event_and_leaves_the_run_alone() -> Result {
    let (mut app, agent, _) = meal();
    let apple = food(&mut app, 20.0);
    app.add_observer(move |order: On<OrderDropped>, mut story: ResMut<Story>| {
        assert_eq!((order.entity, order.target), (agent, Some(apple)));
        story.0.push(format!("drop {}", order.action));
    });
    update(&mut app);
    let walk = run(&app, agent);
    appetite(&mut app).give_order(agent, Order::new("eat").on(apple).queued())?;
    app.world_mut().despawn(apple);
    assert_eq!(update(&mut app), "drop eat");
    assert_eq!(target(&app, agent), walk.target());
    assert!(appetite(&mut app).finish(&walk, appetite::Outcome::Done));
    Ok(())
}

#[test]
fn a_save_keeps_picks_and_orders_under_new_ids() -> Result {
    let order = |food| Order::new("eat").on(food).priority(3.0).queued();
    let (mut before, old) = haul(game());
    appetite(&mut before).give_order(old[0], order(old[4]))?;
    // Or else the order would start in the first tick after the load.
    appetite(&mut before).lock(old[0], true)?;
    let (mut app, [agent, food, near, far, spare]) = haul(game_with_other_ids());
    load(
        &mut app,
        &mut before,
        &old,
        &[agent, food, far, near, spare],
    );
    assert_eq!(run(&app, agent).picks("shelf"), [far, near]);
    assert_eq!(appetite(&mut app).orders(agent)?, [order(spare)]);
    appetite(&mut app).cancel_all(agent)?;
    assert_eq!(appetite(&mut app).orders(agent)?, []);
    Ok(())
}

#[test]
fn a_party_outlasts_a_save_and_is_abandoned_with_its_leader() -> Result {
    let (mut before, old) = chat(game());
    assert_eq!(run(&before, old[1]).leader(), Some(old[0]));
    let (mut app, [guest, leader]) = chat(game_with_other_ids());
    load(&mut app, &mut before, &old, &[leader, guest]);
    assert_eq!(run(&app, guest).leader(), Some(leader));
    let party = appetite(&mut app).party(leader)?;
    assert!(party.len() == 2 && party.contains(&guest));
    appetite(&mut app).cancel(leader)?;
    assert!(update(&mut app).starts_with("end chat cancelled, end listen abandoned"));
    Ok(())
}
