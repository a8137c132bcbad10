//! Senses through the Rust API. The model holds their rules to random brains.

use crate::{TENTH, brain, crowd, events, tick};
use appetite::{
    Crowd, Error, Outcome, Save, Sense, Situation, Stimulus, Target, TickOptions, Unseen,
};
use std::collections::BTreeMap;
use std::time::Duration;

const GUARD: &str = "decide.interval = 0
    inputs.eyes = { range = [0, 20], default = 20 }
    actions.attack = { target = 'intruder', require = 'seen and awareness >= 1' }
    actions.search = { target = 'intruder', weight = 0.5, when = 'not seen', consumes = true }
    [targets.intruder]
    fields = { hostile = { default = 1 }, in_view = { lazy = true, default = 1 } }
    sight = { range = 'eyes', angle = 90, near = 2, notice = 0.2, when = 'target.hostile and target.in_view' }
    forget = 1";

const SHEEP: &str = "decide.interval = 0
    targets.wolf = {}
    actions.flee = { target = 'spot', consider.away.input = 'target.clearance', consider.hidden.input = 'target.hidden' }
    [targets.spot]
    grid = 2
    within = 12
    capacity = 1
    fields.clearance = { range = [0, 40], over = 'wolf', min = 'distance' }
    fields.hidden = { lazy = true, default = 1 }";

/// One guard at the origin who faces +x, and intruders numbered from 0.
fn guard(intruders: &[[f32; 2]]) -> Crowd {
    let mut crowd = crowd(GUARD, [1]);
    crowd.set_facing(1, [3.0, 0.0]).unwrap();
    for (&at, id) in intruders.iter().zip(0..) {
        crowd
            .set_target(Target::new("intruder", id).at(at))
            .unwrap();
    }
    crowd
}

fn remembered(crowd: &Crowd) -> Vec<u64> {
    let goals = crowd.agent(1).unwrap().goals("intruder").unwrap();
    goals.into_iter().map(u64::from).collect()
}

#[test]
fn a_ray_is_cast_only_in_range_and_in_the_cone_whose_limits_are_inclusive() {
    let mut crowd = guard(&[
        [20.0, 0.0],
        [20.1, 0.0],
        [7.0, 7.0],
        [7.0, -7.1],
        [-2.0, 0.0],
        [-2.1, 0.0],
        [5.0, 0.0],
    ]);
    crowd
        .set_target(Target::new("intruder", 6).fields(&[("hostile", 0.0)]))
        .unwrap();
    let mut rays = Vec::new();
    let mut sensor = |sense: Sense| {
        rays.push((sense.target().unwrap().get(), sense.position().unwrap()[0]));
        1.0
    };
    crowd
        .tick_with(TENTH, TickOptions::new().sensor(&mut sensor))
        .unwrap();
    rays.sort_by_key(|ray| ray.0);
    assert_eq!(rays, [(0, 20.0), (2, 7.0), (4, -2.0)]);
    assert_eq!(remembered(&crowd), [0, 2, 4]);
}

#[test]
fn an_explanation_says_why_a_target_is_not_seen() {
    let mut crowd = guard(&[[24.0, 0.0], [0.0, 5.0], [3.0, 0.0], [4.0, 0.0]]);
    crowd
        .set_target(Target::new("intruder", 2).fields(&[("hostile", 0.0)]))
        .unwrap();
    let agent = crowd.agent(1).unwrap();
    let sights = agent.explain().sights;
    assert_eq!(
        Vec::from_iter(sights.iter().map(ToString::to_string)),
        [
            "intruder 2 is not in sight: `target.hostile` does not hold: target.hostile is 0",
            "intruder 3 is in sight: the agent's awareness is 0.00, and is full after 0.20 s more of sight",
            "intruder 1 is not in sight: it is 90° off the agent's facing, and the cone reaches 45° to each side",
            "intruder 0 is not in sight: it is 24.00 away, and the agent sees 20",
        ]
    );
    let walled = agent.explain_sight_with("intruder", 3, |_| 0.0).unwrap();
    assert_eq!(walled.unseen, Some(Unseen::When));
    assert!(walled.because.starts_with("`target.in_view`"));
    assert!(matches!(
        agent.explain_sight("intruder", 4),
        Err(Error::UnknownTarget(..))
    ));
}

#[test]
fn a_memory_keeps_what_was_sensed_through_a_save() {
    let mut crowd = guard(&[[5.0, 0.0]]);
    (0..3).for_each(|_| drop(tick(&mut crowd)));
    crowd
        .set_target(Target::new("intruder", 0).at([-9.0, 0.0]))
        .unwrap();
    assert_eq!(tick(&mut crowd), ["1 lapsed attack 0", "1 start search 0"]);
    crowd.remove_target("intruder", 0).unwrap();

    let mut loaded = crate::crowd(GUARD, []);
    loaded
        .load(&Save::from_bytes(&crowd.save().to_bytes()).unwrap())
        .unwrap();
    assert_eq!(loaded.state_hash(), crowd.state_hash());
    let agent = loaded.agent(1).unwrap();
    assert_eq!(agent.facing(), Some([1.0, 0.0, 0.0]));
    assert_eq!(agent.destination_position(), Some([5.0, 0.0, 0.0]));
    let memory = agent
        .target("intruder", 0)
        .unwrap()
        .unwrap()
        .memory()
        .unwrap();
    assert_eq!(
        (memory.awareness, memory.age, memory.seen),
        (0.9, TENTH, false)
    );
}

#[test]
fn a_sensor_can_ask_what_its_agent_has_just_seen() {
    let text = format!("inputs.exposed.lazy = true\nactions.duck.when = 'exposed'\n{GUARD}");
    let mut crowd = crowd(&text, [1]);
    crowd
        .set_target(Target::new("intruder", 4).at([5.0, 0.0]))
        .unwrap();
    let mut sensor = |sense: Sense| match sense.name() {
        "exposed" => sense.view().goals("intruder").unwrap().len() as f32,
        _ => 1.0,
    };
    crowd
        .tick_with(TENTH, TickOptions::new().sensor(&mut sensor))
        .unwrap();
    assert_eq!(events(&mut crowd), ["1 start duck"]);
    assert_eq!(crowd.goal_owners("intruder", 4).unwrap(), [1.into()]);
}

#[test]
fn a_noise_that_goes_on_is_searched_for_once() {
    let mut crowd = guard(&[]);
    let mut starts = 0;
    for _ in 0..100 {
        crowd
            .emit(Stimulus::new("intruder", 7, [0.0, 9.0], 10.0))
            .unwrap();
        starts += tick(&mut crowd).len();
    }
    assert_eq!(starts, 1);
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let mut crowd = guard(&[]);
    let sheep = crowd
        .add_brain(brain(SHEEP).with_name("sheep").unwrap())
        .unwrap();
    let counter = "name = 'counter'\ntargets.wolf = {}\ninputs.wolves.over = 'wolf'\nactions.run.when = 'wolves'";
    let counter = crowd.add_brain(brain(counter)).unwrap();
    crowd.spawn(2, counter).unwrap();
    let before = crowd.state_hash();
    let footstep = |kind, radius| Stimulus::new(kind, 1, [0.0; 2], radius);
    let other_grid = |keys: &str| {
        brain(&format!(
            "name = 'goat'\ntargets.spot = {{ {keys} }}\n[actions.idle]"
        ))
    };
    let refusals = [
        (crowd.set_facing(1, [0.0; 2]), "not all zeros"),
        (crowd.set_facing(1, [f32::NAN, 1.0]), "finite"),
        (crowd.set(2, "wolves", 1.0), "is measured"),
        (crowd.set_all("wolves", |_| 1.0), "is measured"),
        (
            crowd.set_target(Target::new("spot", 1).fields(&[("clearance", 1.0)])),
            "is measured",
        ),
        (
            crowd.set_target(Target::new("spot", 1).at([0.0; 2])),
            "cannot be moved",
        ),
        (
            crowd.set_target(Target::new("spot", 1 << 52)),
            "no point with the id",
        ),
        (crowd.emit(footstep("wolf", 1.0)), "`forget` or `sight`"),
        (crowd.emit(footstep("intruder", f32::NAN)), "radius"),
        (
            crowd.emit(footstep("intruder", 1.0).awareness(0.0)),
            "above 0",
        ),
        (
            crowd
                .add_brain(other_grid("grid = 3, within = 9"))
                .map(drop),
            "disagree",
        ),
        (crowd.add_brain(other_grid("")).map(drop), "disagree"),
    ];
    for (refusal, words) in refusals {
        let message = refusal.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(crowd.state_hash(), before);
    crowd.remove_brain(sheep).unwrap();
    crowd.add_brain(other_grid("grid = 3, within = 9")).unwrap();
}

#[test]
fn a_grid_is_asked_best_first_and_gives_each_agent_a_point_of_its_own() {
    let mut crowd = crowd(SHEEP, [1, 2]);
    crowd
        .set_target(Target::new("wolf", 0).at([-20.0, 0.0]))
        .unwrap();
    let mut asked = Vec::new();
    let mut sensor = |sense: Sense| {
        asked.extend(sense.position().filter(|_| sense.agent().get() == 1));
        f32::from(sense.position().unwrap()[1] > 0.0)
    };
    crowd
        .tick_with(TENTH, TickOptions::new().sensor(&mut sensor))
        .unwrap();
    assert_eq!(
        asked,
        [[12.0, 0.0, 0.0], [10.0, -6.0, 0.0], [10.0, 6.0, 0.0]]
    );
    let starts = Vec::from_iter(crowd.drain_events());
    let positions = Vec::from_iter(starts.iter().map(|start| crowd.position(start).unwrap()));
    assert_eq!(positions, [[10.0, 6.0, 0.0], [10.0, 4.0, 0.0]]);

    let (kind, id) = crowd.agent(1).unwrap().destination().unwrap();
    let point = crowd.agent(1).unwrap().target(kind, id).unwrap().unwrap();
    assert_eq!(point.field("clearance"), Ok(Some(30.594116)));
    let explanation = crowd.agent(1).unwrap().explain();
    let chosen = explanation.options.iter().find(|it| it.running).unwrap();
    assert_eq!(
        chosen.measures[0].to_string(),
        r#"clearance is 30.594116, over 1 "wolf": 30.594116 from wolf 0"#
    );
}

#[test]
fn far_from_the_origin_a_grid_ends_and_never_hangs() {
    let mut crowd = crowd(SHEEP, [1]);
    let edge = 2.0 * (1 << 25) as f32;
    for (x, has_points) in [
        (-edge, true),
        (edge + 64.0, false),
        (f32::MAX, false),
        (f32::MIN, false),
    ] {
        crowd.set_position(1, [x, x]).unwrap();
        crowd.cancel(1).unwrap();
        tick(&mut crowd);
        assert_eq!(crowd.agent(1).unwrap().doing().is_some(), has_points, "{x}");
    }
    let grid = brain(SHEEP).kind("spot").unwrap().grid().unwrap();
    assert_eq!(
        (grid.point([edge, 0.0]), grid.point([f32::NAN, 0.0])),
        (None, None)
    );
    assert_eq!(grid.point([-edge, -edge]), Some(0.into()));
}

#[test]
fn remapping_a_save_leaves_the_points_of_a_grid_alone() {
    let mut crowd = crowd(SHEEP, [1]);
    tick(&mut crowd);
    let point = crowd.agent(1).unwrap().destination();
    let save = crowd.save().remap_targets(|_, id| (id.get() + 1).into());
    crowd.load(&save.unwrap()).unwrap();
    assert_eq!(crowd.agent(1).unwrap().destination(), point);
}

#[test]
fn a_measure_is_the_same_for_one_target_as_for_many() {
    for keys in [
        "sum = 'target.size / (1 + distance)'",
        "min = 'distance'",
        "max = 'distance', within = 9",
    ] {
        let text = format!(
            "targets.wolf.fields = {{ size = [0, 1], pack = {{ range = [0, 99], over = 'wolf', {keys} }} }}
             actions.hunt = {{ target = 'wolf', within = 8, consider.pack.input = 'target.pack' }}"
        );
        let mut crowd = crowd(&text, [1]);
        for id in 0..200 {
            let at = [(id * 37 % 41) as f32 - 20.3, (id * 11 % 29) as f32 - 14.1];
            let fields = [("size", 0.1 * id as f32)];
            crowd
                .set_target(Target::new("wolf", id).at(at).fields(&fields))
                .unwrap();
        }
        let options = crowd.agent(1).unwrap().explain().options;
        assert!(options.len() > 20);
        for option in options {
            assert_eq!(
                option.considerations[0].value, option.measures[0].value,
                "{keys}"
            );
        }
    }
}

/// The model's crowds are too small to fill a block, of agents or of one agent's memories.
#[test]
fn a_dense_crowd_remembers_and_measures_as_plain_loops_do() {
    const GUARDS: u64 = 300;
    for (fields, term) in [
        ("size = [0, 1]", "target.size"),
        ("size = [0, 1], rank = {}", "target.size * (1 + 0 * age)"),
        ("size = [0, 1], rank = {}, team = {}", "target.size"),
    ] {
        let text = format!(
            "decide.interval = 0
             inputs.threat = {{ range = [0, 99], over = 'guard', within = 9, sum = '{term}' }}
             actions.flee.consider.threat = 'rising'
             [targets.guard]
             agents = true
             fields = {{ {fields} }}
             sight.range = 8
             forget = 0.25"
        );
        let mut crowd = crowd(&text, 0..GUARDS);
        // For each guard and each other: the turn of the last sighting, with the position and the size then.
        let mut expected = vec![BTreeMap::new(); GUARDS as usize];
        for turn in 0..6 {
            let at = |id: u64| [id * 7 % 23 + turn * (id % 3), id * 11 % 19].map(|it| it as f32);
            let size = |id: u64| ((id + turn) % 8) as f32 / 8.0;
            let distance =
                |[a, b]: [f32; 2], [x, y]: [f32; 2]| ((a - x).powi(2) + (b - y).powi(2)).sqrt();
            for id in 0..GUARDS {
                crowd.set_position(id, at(id)).unwrap();
                let fields = [("size", size(id))];
                crowd
                    .set_target(Target::new("guard", id).fields(&fields))
                    .unwrap();
            }
            tick(&mut crowd);
            for (id, memories) in (0..).zip(&mut expected) {
                let seen = (0..GUARDS).filter(|&it| it != id && distance(at(id), at(it)) <= 8.0);
                memories.extend(seen.map(|it| (it, (turn, at(it), size(it)))));
                memories.retain(|_, memory| turn - memory.0 < 3);
                let agent = crowd.agent(id).unwrap();
                let ids = agent.goals("guard").unwrap().into_iter().map(u64::from);
                assert!(ids.eq(memories.keys().copied()), "guard {id}, turn {turn}");
                let near = memories.values().filter(|it| distance(at(id), it.1) <= 9.0);
                let threat: f32 = near.map(|it| it.2).sum();
                if id % 50 == 0 {
                    assert_eq!(agent.explain().options[0].considerations[0].value, threat);
                }
                for (&other, &(then, [x, y], size)) in memories.iter() {
                    let target = agent.target("guard", other).unwrap().unwrap();
                    assert_eq!(target.position(), Some([x, y, 0.0]));
                    assert_eq!(target.field("size").unwrap(), Some(size));
                    assert_eq!(target.memory().unwrap().seen, then == turn);
                }
            }
        }
        assert!(expected.iter().any(|memories| memories.len() > 128));
    }
}

#[test]
fn a_block_of_agents_measures_what_each_would_alone() {
    let text = "decide = { interval = 0, commitment = 1 }
        inputs.threat = { range = [0, 99], over = 'guard', sum = 'distance / 3' }
        inputs.limit = [0, 999]
        actions.flee = { when = 'threat == limit' }
        targets.guard = { agents = true, sight.range = 6 }";
    let mut crowd = crowd(text, 0..150);
    for id in 0..150 {
        let at = [id * 7 % 23, id * 11 % 19].map(|it| it as f32 * 1.01);
        crowd.set_position(id, at).unwrap();
        crowd.set_target(Target::new("guard", id)).unwrap();
    }
    assert!(tick(&mut crowd).is_empty());
    for id in 0..150 {
        let threat = crowd.agent(id).unwrap().explain().measures[0].value;
        crowd.set(id, "limit", threat).unwrap();
    }
    assert_eq!(tick(&mut crowd).len(), 150);
}

#[test]
fn a_sensor_that_panics_in_a_look_leaves_the_memories_before_it_whole() {
    let mut crowd = crowd(GUARD, [1, 2]);
    let intruder = Target::new("intruder", 7).at([5.0, 0.0]);
    crowd.set_target(intruder).unwrap();
    let mut calls = 0;
    let mut sensor = |_: Sense| {
        calls += 1;
        assert!(calls < 2, "the game's own fault");
        1.0
    };
    let cut_short = || drop(crowd.tick_with(TENTH, TickOptions::new().sensor(&mut sensor)));
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(cut_short)).is_err());
    assert_eq!(crowd.goal_owners("intruder", 7).unwrap().len(), 1);
}

#[test]
fn a_recording_keeps_facings_sounds_and_refreshed_goals() {
    let path = tempfile::NamedTempFile::new().unwrap();
    let mut crowd = guard(&[[5.0, 0.0]]);
    crowd.spawn(2, "brain").unwrap();
    crowd.start_recording_to(path.path()).unwrap();
    for frame in 0..30 {
        crowd.set_facing(2, [frame as f32 - 15.0, 0.3]).unwrap();
        crowd
            .set_target(Target::new("intruder", 5).goal_of(1))
            .unwrap();
        let fields = [("hostile", 0.5)];
        crowd
            .emit(
                Stimulus::new("intruder", frame % 3 + 1, [1.0, 2.0], 9.0)
                    .awareness(0.1)
                    .fields(&fields),
            )
            .unwrap();
        crowd.tell(1, "intruder", 0, 4.0).unwrap();
        crowd.tick(Duration::from_millis(70)).unwrap();
        if let Some(run) = crowd.agent(2).unwrap().doing() {
            crowd.finish(run.ticket(), Outcome::Done);
        }
        events(&mut crowd);
    }
    crowd.stop_recording().unwrap();
    let mut replay = appetite::script::Replay::new(".");
    for line in std::fs::read_to_string(path.path()).unwrap().lines() {
        assert_eq!(replay.play(line).unwrap(), []);
    }
    assert_eq!(replay.crowd().state_hash(), crowd.state_hash());
}

#[test]
fn a_situation_gives_what_is_perceived() {
    let guard = brain(GUARD);
    let choice = |fields| {
        guard
            .decide(Situation::new().target("intruder", 1, 5.0, fields))
            .unwrap()
            .map(|it| it.action)
    };
    assert_eq!(choice(&[]).as_deref(), Some("search"));
    assert_eq!(choice(&[("seen", 1.0)]).as_deref(), Some("attack"));
    assert_eq!(choice(&[("perceived.seen", 1.0), ("awareness", 0.5)]), None);
}
