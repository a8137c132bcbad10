//! The short cuts of a search change nothing: not choosing in blocks, nor what is read off the conditions.

use super::{TENTH, brain, events};
use appetite::{Crowd, Outcome, Sense, Simd, Target, TickOptions, Unbar};

const AGENTS: u64 = 150;
const TARGETS: u64 = 600;

const DECLARATIONS: &str = "
    decide.interval = 0
    inputs = { hunger = [0, 1], sight = [0, 30], team = [0, 1], zero = [0, 1] }
    targets.friend = { agents = true, capacity = 1, nearest = 3 }
    targets.pot = { fields.size = [0, 1], capacity = 1 }
    [targets.food]
    fields = { ripe = { default = 0.5 }, team = [0, 1], clear = { lazy = true } }
    capacity = 2
    [actions]
    rest.weight = 0.1
";

/// Keys of an action on food. A condition, or a value that is the distance, is between `<<` and `>>`.
const ACTIONS: &[&str] = &[
    "nearest = 8, within = 30, consider.hunger = 'rising', consider.ripe.input = 'target.ripe'",
    "nearest = 1, consider.far = { input = '<<distance>>', range = [0, 9], invert = true }",
    "nearest = 4, when = '<<target.ripe > 0.6 and hunger > 0.2>>'",
    "nearest = 2, until = '<<target.ripe < 0.3 or distance > sight>>', weight = 'target.ripe + hunger'",
    "nearest = 3, require = '<<running or 6 >= distance>>', claim = false, weight = 'target.ripe'",
    "nearest = 5, when = '<<not (distance > 4 and hunger < 0.5)>>', priority = 'target.ripe > 0.9'",
    "nearest = 3, when = '<<target.team != team>>', weight = '1 / (1 + distance)', hold = 0.25",
    "nearest = 2, within = 9, when = '<<target.ripe > 0.5 and target.clear>>', weight = 'hunger'",
    "within = 7, weight = 'target.ripe - since / 50', cooldown = 0.1, require = '<<target.team>>', grace = 0.2",
    "nearest = 40, weight = 'target.ripe * hunger', threshold = 0.3",
    "nearest = 3, weight = 'hunger + target.ripe', needs.pot.when = '<<pot.size > 0.2 and pot.size >= target.ripe>>'",
    "nearest = 2, weight = 'hunger', needs = { pot = { count = 2, within = 25 }, food.from = 'agent' }",
    "nearest = 2, weight = '2 * hunger', needs = { pot = {}, big = { kind = 'pot', when = '<<big.size > 0.7>>' } }",
];

type World = fn(&mut Random) -> [f32; 3];

const WORLDS: [World; 4] = [
    |random| [random.up_to(80.0), random.up_to(80.0), 0.0],
    // On tiles, distances tie with each other and with limits.
    |random| [0; 3].map(|_| random.up_to(12.0).floor() - 6.0),
    |random| {
        let town = random.up_to(4.0).floor();
        let size = 100.0 / 8f32.powf(town);
        [town * 1e3 + random.up_to(size), 0.0, random.up_to(size)]
    },
    |random| [random.up_to(500.0), 1.0, 1.0],
];

struct Random(u64);

impl Random {
    fn up_to(&mut self, end: f32) -> f32 {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.0 >> 40) as f32 / (1 << 24) as f32 * end
    }

    fn below(&mut self, end: u64) -> u64 {
        self.up_to(end as f32) as u64
    }
}

/// Brains of two actions on food and one on agents, with each marked expression between these texts.
fn brains(before: &str, after: &str) -> impl Iterator<Item = String> {
    (0..ACTIONS.len()).map(move |first| {
        let [eat, store] = [first, (3 * first + 1) % ACTIONS.len()].map(|it| ACTIONS[it]);
        let text = format!(
            "{DECLARATIONS}
            eat = {{ target = 'food', {eat} }}
            store = {{ target = 'food', {store} }}
            greet = {{ target = 'friend', weight = 'hunger / (2 + distance)' }}"
        );
        text.replace("<<", before).replace(">>", after)
    })
}

struct Frame {
    /// By agent, since the order of events goes by brain.
    events: Vec<String>,
    sensed: usize,
    invalid: usize,
}

/// Plays a world in which everything changes. With as many copies of the brain as agents, each chooses alone.
fn play(text: &str, copies: u64, world: World, simd: Simd) -> Vec<Frame> {
    let mut crowd = Crowd::new(0);
    let mut random = Random(7);
    crowd.set_simd(simd);
    let brain = brain(text);
    for copy in 0..copies {
        let named = brain.with_name(&copy.to_string()).unwrap();
        crowd.add_brain(named).unwrap();
    }
    for agent in 0..AGENTS {
        crowd.spawn(agent, &(agent % copies).to_string()).unwrap();
        crowd.set_target(Target::new("friend", agent)).unwrap();
    }
    let frames = (0..8).map(|frame| {
        for _ in 0..if frame == 0 {
            2 * TARGETS
        } else {
            TARGETS / 10
        } {
            change_a_target(&mut crowd, &mut random, world);
        }
        // Pots run out, and a few more come on each frame.
        for id in 0..60 + 5 * frame {
            let size = [("size", random.up_to(1.0))];
            let pot = Target::new("pot", id).at(world(&mut random));
            crowd.set_target(pot.fields(&size)).unwrap();
        }
        for agent in 0..AGENTS {
            change_an_agent(&mut crowd, &mut random, world, agent, frame);
        }
        let mut sensor = |sense: Sense| (sense.target().unwrap().get() % 3).min(1) as f32;
        let options = TickOptions::new().sensor(&mut sensor);
        let report = crowd.tick_with(TENTH, options).unwrap();
        let mut events = events(&mut crowd);
        events.sort();
        Frame {
            events,
            sensed: report.sensed,
            invalid: report.invalid,
        }
    });
    frames.collect()
}

fn change_a_target(crowd: &mut Crowd, random: &mut Random, world: World) {
    let id = random.below(TARGETS);
    let ripe = match random.below(300) {
        0 => f32::NAN,
        _ => random.up_to(16.0).floor() / 15.0,
    };
    let fields = [("ripe", ripe), ("team", random.below(2) as f32)];
    let target = Target::new("food", id).at(world(random));
    match random.below(40) {
        0..3 => crowd.remove_target("food", id),
        3 => crowd.set_target(target.capacity(random.below(4) as u32)),
        4 => crowd.set_target(target.fields(&fields).goal_of(random.below(20))),
        _ => crowd.set_target(target.fields(&fields)),
    }
    .unwrap();
}

fn change_an_agent(crowd: &mut Crowd, random: &mut Random, world: World, agent: u64, frame: u64) {
    if frame == 0 || random.below(3) == 0 {
        crowd.set_position(agent, world(random)).unwrap();
    }
    crowd.set(agent, "hunger", random.up_to(1.0)).unwrap();
    crowd.set(agent, "sight", random.below(12) as f32).unwrap();
    crowd.set(agent, "team", (agent % 2) as f32).unwrap();
    let (outcome, further) = (random.below(30), random.below(TARGETS));
    match (crowd.agent(agent).unwrap().doing(), outcome) {
        (Some(run), 0) => _ = crowd.finish(run.ticket(), Outcome::Failed),
        (Some(run), 1..4) => _ = crowd.finish(run.ticket(), Outcome::Done),
        // It may be full, or gone.
        (Some(_), 4) => _ = crowd.claim(agent, "food", further),
        _ => {}
    }
}

#[test]
fn agents_choose_together_as_each_would_alone() {
    let sets = Simd::available();
    let (mut starts, mut sensed, mut invalid) = (0, 0, 0);
    for (number, text) in brains("", "").enumerate() {
        for (shape, world) in WORLDS.into_iter().enumerate() {
            let simd = sets[(number + shape) % sets.len()];
            let alone = play(&text, AGENTS, world, simd);
            for (together, alone) in play(&text, 1 + number as u64 % 2, world, simd)
                .iter()
                .zip(alone)
            {
                assert_eq!(together.events, alone.events, "world {shape}, {text}");
                assert_eq!(
                    (together.sensed, together.invalid),
                    (alone.sensed, alone.invalid),
                    "{text}"
                );
                starts += alone
                    .events
                    .iter()
                    .filter(|it| it.contains("start"))
                    .count();
                sensed += alone.sensed;
                invalid += alone.invalid;
            }
        }
    }
    assert!(
        starts > 10_000 && sensed > 100 && invalid > 100,
        "{starts} {sensed} {invalid}"
    );
}

#[test]
fn what_is_read_off_the_conditions_changes_no_event() {
    // Nothing can be read off an `if`.
    for (plain, opaque) in brains("", "").zip(brains("if(zero, 0, ", ")")) {
        for (shape, world) in WORLDS.into_iter().enumerate() {
            let [plain, opaque] =
                [&plain, &opaque].map(|text| play(text, 1, world, Simd::default()));
            for (frame, (plain, opaque)) in plain.iter().zip(opaque).enumerate() {
                assert_eq!(plain.events, opaque.events, "world {shape}, frame {frame}");
            }
        }
    }
}

/// How many lazy values one agent fetches among 1,000 targets in a row, of which only the tenth is ripe.
fn fetches(keys: &str) -> usize {
    let mut crowd = super::crowd(
        &format!("{DECLARATIONS} eat = {{ target = 'food', {keys} }}"),
        [1],
    );
    crowd.set(1, "sight", 5.5).unwrap();
    for id in 1..=1000 {
        let fields = [("ripe", f32::from(id == 10))];
        let target = Target::new("food", id).at([id as f32, 0.0]);
        crowd.set_target(target.fields(&fields)).unwrap();
    }
    let mut blind = |_: Sense| 0.0;
    let options = TickOptions::new().sensor(&mut blind);
    crowd.tick_with(TENTH, options).unwrap().sensed
}

#[test]
fn a_sensor_is_not_asked_about_targets_that_are_ruled_out() {
    assert_eq!(fetches("nearest = 8, when = 'target.clear'"), 1000);
    assert_eq!(
        fetches("nearest = 8, when = 'target.clear and target.ripe > 0'"),
        1
    );
    assert_eq!(
        fetches("nearest = 8, when = 'target.clear', until = 'not target.ripe'"),
        1
    );
    assert_eq!(
        fetches("nearest = 8, when = 'target.clear', require = 'distance < sight'"),
        5
    );
    let falling = "consider.distance = { range = [0, 20], invert = true }";
    assert_eq!(
        fetches(&format!("nearest = 8, when = 'target.clear', {falling}")),
        20
    );
}

#[test]
fn a_kind_may_have_more_conditions_than_the_index_has_classes() {
    let mut crowd = Crowd::new(0);
    for id in 0..100 {
        let text = format!(
            "name = 'b{id}'
             targets.food = {{ fields.sort = [0, 99], capacity = {}, nearest = 1 }}
             actions.eat = {{ target = 'food', when = 'target.sort == {id}' }}",
            1 + id / 2
        );
        let brain = crowd.add_brain(brain(&text)).unwrap();
        crowd.spawn(id, brain).unwrap();
        for (target, capacity) in [(id, 0), (100 + id, 1)] {
            let fields = [("sort", id as f32)];
            let target = Target::new("food", target).at([target as f32, 0.0]);
            crowd
                .set_target(target.capacity(capacity).fields(&fields))
                .unwrap();
        }
    }
    crowd.tick(TENTH).unwrap();
    for id in 0..100 {
        let run = crowd.agent(id).unwrap().doing().unwrap();
        assert_eq!(run.target().unwrap().get(), 100 + id);
    }
}

#[test]
fn a_changed_condition_or_default_applies_to_the_targets_that_are_there() {
    let text = |default: f32, least: f32| {
        format!(
            "targets.food = {{ fields.ripe.default = {default}, nearest = 1 }}
             actions.eat = {{ target = 'food', when = 'target.ripe > {least}' }}"
        )
    };
    let mut crowd = super::crowd(&text(0.0, 0.5), [1]);
    crowd.set_target(Target::new("food", 7)).unwrap();
    for (default, least) in (0..40).flat_map(|_| [(0.0, 0.5), (1.0, 0.5), (0.4, 0.5), (0.4, 0.3)]) {
        crowd.reload(brain(&text(default, least))).unwrap();
        crowd.cancel(1).unwrap();
        crowd.tick(TENTH).unwrap();
        assert_eq!(crowd.agent(1).unwrap().doing().is_some(), default > least);
    }
}

/// An explanation searches with no short cut.
#[test]
fn an_agent_with_many_bars_chooses_as_its_explanation_says() {
    let mut crowd = super::crowd(
        "decide = { interval = 0, commitment = 1 }
         targets.food = { fields.ripe = [0, 1], nearest = 3 }
         actions.eat = { target = 'food', weight = 'target.ripe' }",
        [1],
    );
    let mut random = Random(1);
    let place = |crowd: &mut Crowd, id, random: &mut Random| {
        let fields = [("ripe", 0.1 + random.up_to(1.0))];
        let target = Target::new("food", id).at([random.up_to(40.0), random.up_to(40.0)]);
        crowd.set_target(target.fields(&fields)).unwrap();
    };
    (0..1000).for_each(|id| place(&mut crowd, id, &mut random));
    let mut snapshot = crowd.snapshot();
    let mut position = [20.0, 20.0];
    for frame in 0..3000 {
        let agent = crowd.agent(1).unwrap();
        let near = agent.nearest("food", 100).unwrap()[random.below(100) as usize].0;
        let running = agent.doing().and_then(|run| run.target());
        match random.below(200) {
            0 => crowd.unbar(Unbar::target("food", near)).unwrap(),
            1 => crowd.bar(1, "eat", Some(near), TENTH).unwrap(),
            2..6 => place(&mut crowd, random.below(1000), &mut random),
            6 => crowd.remove_target("food", near).unwrap(),
            7 | 8 => crowd.snapshot_into(&mut snapshot),
            9 => crowd.restore(&snapshot),
            10 => crowd.order(1, "eat", Some(near)).unwrap(),
            11..40 => position = position.map(|it| it + random.up_to(1.0) - 0.5),
            40..100 if running.is_some() => {
                let time = TENTH * random.below(6000) as u32;
                crowd.bar(1, "eat", running, time).unwrap();
                if random.below(5) > 0 {
                    crowd.cancel(1).unwrap();
                }
            }
            _ => {}
        }
        crowd.set_position(1, position).unwrap();
        crowd.tick(TENTH).unwrap();
        let agent = crowd.agent(1).unwrap();
        let explained = agent.explain().choice.unwrap().target;
        assert_eq!(agent.doing().unwrap().target(), explained, "frame {frame}");
    }
}
