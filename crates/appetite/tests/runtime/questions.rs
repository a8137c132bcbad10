//! What a crowd answers, and how it refuses.

use crate::{TENTH, crowd, events, tick, town};
use appetite::{AgentId, Crowd, Error, Moment, Outcome, Target};
use std::time::Duration;

#[test]
fn a_crowd_can_be_shared_between_threads() {
    fn shareable<T: Send + Sync + 'static>(value: T) -> T {
        value
    }
    let mut crowd = shareable(town::open());
    let turns = std::thread::spawn(move || crowd.tick(TENTH).unwrap().turns);
    assert_eq!(turns.join().unwrap(), town::AGENTS as usize);
}

#[test]
fn due_names_exactly_the_agents_that_take_a_turn() {
    let mut crowd = town::open();
    let mut due = Vec::new();
    let mut partial_ticks = 0;
    for frame in 0..300 {
        town::frame(&mut crowd, frame);
        crowd.remove_target("food", frame % 16).unwrap();
        let dt = Duration::from_millis(frame % 7 * 40);
        let before = crowd.snapshot();
        crowd.due(dt, &mut due).unwrap();
        assert_eq!(crowd.tick(dt).unwrap().turns, due.len());
        partial_ticks += usize::from((1..20).contains(&due.len()));

        crowd.restore(&before);
        due.iter()
            .for_each(|&agent| crowd.pause(agent, true).unwrap());
        assert_eq!(crowd.tick(dt).unwrap().turns, 0);
        crowd.restore(&before);
    }
    assert!(partial_ticks > 100);
}

#[test]
fn an_agent_says_what_it_does_and_knows() {
    let mut crowd = crowd(town::TOWNIE, [1, 2]);
    crowd.set_position(1, [3.0, 0.0]).unwrap();
    for (id, x) in [(7, 4.0), (8, 6.0), (9, 0.0), (10, 50.0)] {
        crowd
            .set_target(
                Target::new("food", id)
                    .at([x, 0.0])
                    .fields(&[("taste", 0.25)]),
            )
            .unwrap();
    }
    crowd
        .set_target(Target::new("food", 8).goal_of(1).fields(&[("taste", 1.0)]))
        .unwrap();
    crowd.order(2, "eat", Some(7.into())).unwrap();
    crowd.tick(TENTH).unwrap();
    crowd.cancel(1).unwrap();

    let (one, two) = (crowd.agent(1).unwrap(), crowd.agent(2).unwrap());
    assert_eq!(
        (
            two.doing().unwrap().target(),
            two.elapsed(),
            two.is_ordered()
        ),
        (Some(7.into()), Some(TENTH), true)
    );
    assert_eq!(
        (one.doing(), one.elapsed(), one.position()),
        (None, None, [3.0, 0.0, 0.0])
    );
    assert_eq!(
        (
            one.input("hunger"),
            one.input("night"),
            one.is_enabled("social")
        ),
        (Ok(Some(40.0)), Ok(Some(0.0)), Ok(true))
    );
    assert_eq!(
        one.nearest("food", 2).unwrap(),
        [(8.into(), 3.0), (9.into(), 3.0)]
    );
    assert_eq!(two.nearest("food", usize::MAX).unwrap().len(), 4);
    assert_eq!(two.nearest("food", 0).unwrap(), []);

    let goal = one.target("food", 8).unwrap().unwrap();
    let shared = crowd.target("food", 8).unwrap().unwrap();
    assert_eq!(
        (goal.field("taste"), goal.position()),
        (Ok(Some(1.0)), Some([6.0, 0.0, 0.0]))
    );
    assert_eq!(
        (shared.field("taste"), shared.field("seen")),
        (Ok(Some(0.25)), Ok(None))
    );
    assert_eq!(crowd.claimants("food", 7).unwrap(), [AgentId::from(2)]);
}

#[test]
fn invalid_options_are_listed_until_the_next_tick() {
    let mut crowd = crowd(
        "inputs.wealth = [0, 1]\nactions = { buy.weight = '1 / wealth', wait = {} }",
        [1],
    );
    assert_eq!(tick(&mut crowd), ["1 start wait"]);
    let [invalid] = crowd.invalid() else {
        panic!("{:?}", crowd.invalid())
    };
    assert_eq!(
        (
            invalid.agent().get(),
            crowd.name(invalid.action()),
            invalid.value()
        ),
        (1, "buy", f32::INFINITY)
    );
    assert_eq!(invalid.to_string(), "its weight is inf");
    crowd.tick(Duration::ZERO).unwrap();
    assert!(crowd.invalid().is_empty());
}

#[test]
fn a_handler_may_give_commands_while_events_are_read() {
    let mut crowd = crowd("actions.go.steps = ['walk', 'sit']", [1, 2]);
    let mut seen = Vec::new();
    crowd.tick(TENTH).unwrap();
    while let Some(event) = crowd.next_event() {
        seen.push((event.agent().get(), event.step_index(), event.moment()));
        assert_eq!(
            crowd.finish(event.ticket(), Outcome::Done),
            !matches!(event.moment(), Moment::End(_))
        );
    }
    let done = Moment::End(appetite::Reason::Done);
    assert_eq!(
        seen,
        [
            (1, 0, Moment::Start),
            (2, 0, Moment::Start),
            (1, 1, Moment::Step),
            (2, 1, Moment::Step),
            (1, 1, done),
            (2, 1, done)
        ]
    );

    crowd.tick(TENTH).unwrap();
    crowd.next_event();
    crowd.cancel(1).unwrap();
    assert_eq!(
        events(&mut crowd),
        ["2 start go walk", "1 cancelled go walk"]
    );
}

#[test]
fn a_refusal_says_how_to_mend_it() {
    let mut crowd = crowd(town::TOWNIE, [1]);
    let foreign = town::with_brains().input("rage").unwrap();
    let before = crowd.state_hash();
    let mut check = |command: &dyn Fn(&mut Crowd) -> Result<(), Error>, message: &str| {
        assert_eq!(command(&mut crowd).unwrap_err().to_string(), message);
        assert_eq!(crowd.state_hash(), before);
    };
    check(
        &|crowd| crowd.set(1, "Hunger", 0.0),
        "there is no input `Hunger`: did you mean `hunger`?",
    );
    check(
        &|crowd| crowd.set(1, foreign, 0.0),
        "no brain of this crowd has the input of this handle",
    );
    check(
        &|crowd| crowd.set_all("night", |_| 1.0),
        "the input `night` is shared: set it for the whole crowd, not for one agent",
    );
    check(
        &|crowd| crowd.set_position(1, [f32::NAN, 0.0]),
        "a position must be finite",
    );
    check(
        &|crowd| crowd.order(1, "eat", Some(4.into())),
        "the agent knows no `food` with the id 4: add it as a target first",
    );
    check(
        &|crowd| crowd.set_target(Target::new("friend", 1).fields(&[("taste", 1.0)])),
        "the target kind `friend` has no field `taste`: declare it under the kind's `fields`",
    );
    check(
        &|crowd| crowd.tick(Duration::MAX).map(drop),
        "a tick lasts from 0 to 1e6 seconds",
    );
}

#[test]
fn time_ends_after_2_to_the_62_nanoseconds() {
    let mut crowd = crowd("actions.nap.timeout = 1e6", [1]);
    let ticks = (0..)
        .take_while(|_| crowd.tick(Duration::from_secs(1_000_000)).is_ok())
        .count();
    assert_eq!(
        (ticks, crowd.tick(Duration::from_secs(1_000_000))),
        (4611, Err(Error::EndOfTime))
    );
}

#[test]
fn a_refused_input_does_not_stop_the_others() {
    let text = "inputs = { hunger = [0, 100], thirst = [0, 100] }\nactions.rest.weight = 1";
    let mut crowd = Crowd::default();
    let brain = crowd.add_brain(appetite::Brain::parse(text).unwrap());
    crowd.spawn(1, brain.unwrap()).unwrap();
    let values = [("hunger", 7.0), ("mood", 8.0), ("thirst", 9.0)];
    let refusal = crowd.set_many(1, values).unwrap_err();
    assert!(refusal.to_string().contains("mood"), "{refusal}");
    let read = ["hunger", "thirst"].map(|name| crowd.agent(1).unwrap().input(name).unwrap());
    assert_eq!(read, [Some(7.0), Some(9.0)]);
    assert_eq!(
        crowd.set_many(2, values),
        Err(Error::UnknownAgent(2.into()))
    );
}

#[test]
fn targets_and_goals_are_listed_by_id_and_replaced() {
    use appetite::{Pursued, TargetId};
    let mut crowd = crowd(
        "targets.bed.capacity = 0\nactions.sleep.target = 'bed'",
        [1, 2],
    );
    for (id, owner) in [
        (9, None),
        (4, None),
        (9, Some(1)),
        (7, Some(1)),
        (2, Some(1)),
        (2, Some(2)),
    ] {
        let target = Target::new("bed", id);
        crowd
            .set_target(owner.map_or(target, |agent: u64| target.goal_of(agent)))
            .unwrap();
    }
    let ids = |ids: Result<Vec<TargetId>, _>| {
        Vec::from_iter(
            Result::<_, appetite::Error>::unwrap(ids)
                .into_iter()
                .map(u64::from),
        )
    };
    let goals = |crowd: &appetite::Crowd, agent: u64| ids(crowd.agent(agent).unwrap().goals("bed"));
    assert_eq!(ids(crowd.targets("bed")), [4, 9]);
    assert_eq!(ids(crowd.agent(1).unwrap().targets("bed")), [2, 4, 7, 9]);

    crowd.order(1, "sleep", Some(7.into())).unwrap();
    crowd.remove_target("bed", 9).unwrap();
    assert_eq!(
        goals(&crowd, 1),
        [2, 7],
        "a goal that is set aside is not known"
    );
    crowd
        .retain_goals(1, "bed", |id| id.get() == 2, Pursued::Keep)
        .unwrap();
    crowd.set_target(Target::new("bed", 9)).unwrap();
    assert_eq!(goals(&crowd, 1), [2, 7]);
    crowd
        .retain_goals(1, "bed", |id| id.get() == 2, Pursued::Drop)
        .unwrap();
    assert_eq!([goals(&crowd, 1), goals(&crowd, 2)], [[2], [2]]);
    crowd.remove_goals_on("bed", 2).unwrap();
    assert!(goals(&crowd, 1).is_empty() && goals(&crowd, 2).is_empty());
}

#[test]
fn undoing_withdraw_switches_on_only_what_it_switched_off() {
    // Each letter is a command: withdraw, undo it, enable, disable, or save and load.
    for (commands, is_on) in [
        ("w", false),
        ("wu", true),
        ("wwu", true),
        ("wlu", true),
        ("dwu", false),
        ("wdu", false),
        ("we", true),
    ] {
        let mut crowd = crowd("[actions.nap]", [1]);
        for command in commands.chars() {
            match command {
                'w' | 'u' => crowd.withdraw(1, "nap", command == 'w').unwrap(),
                'e' | 'd' => crowd.enable(1, "nap", command == 'e').unwrap(),
                _ => crowd.load(&crowd.save()).unwrap(),
            }
        }
        assert_eq!(
            crowd.agent(1).unwrap().is_enabled("nap"),
            Ok(is_on),
            "{commands}"
        );
    }
}

#[test]
fn an_exit_step_has_only_its_own_timeout() {
    for (action, in_step, in_exit) in [
        ("exit = 'out'", false, false),
        ("exit = 'out', timeout = 9", true, false),
        ("exit = { name = 'out', timeout = 9 }", false, true),
        (
            "exit = 'out', steps = [{ name = 'a', timeout = 9 }]",
            true,
            false,
        ),
    ] {
        let mut crowd = Crowd::new(0);
        let brain = format!("actions.work = {{ {action} }}");
        let brain = crowd.add_brain(brain.parse().unwrap()).unwrap();
        crowd.spawn(1, brain).unwrap();
        let has_timeout = |crowd: &Crowd| crowd.agent(1).unwrap().has_timeout();
        assert!(!has_timeout(&crowd), "{action}");
        crowd.tick(TENTH).unwrap();
        assert_eq!(has_timeout(&crowd), in_step, "{action}");
        crowd.cancel(1).unwrap();
        assert_eq!(has_timeout(&crowd), in_exit, "{action}");
    }
}
