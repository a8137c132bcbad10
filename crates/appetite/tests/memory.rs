//! What allocates, and what stays allocated.
#![allow(unsafe_code, reason = "an allocator that counts")]

#[path = "runtime/town.rs"]
#[allow(dead_code, reason = "shared with the runtime's tests")]
mod town;

use appetite::{Brain, Crowd, Kind, Order, Outcome, Save, Sense, Snapshot, Target, TickOptions};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::time::Duration;

struct Counting;

thread_local! {
    static ALLOCATED: Cell<usize> = const { Cell::new(0) };
    static LIVE: Cell<isize> = const { Cell::new(0) };
}

// SAFETY: every call goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.set(ALLOCATED.get() + layout.size());
        LIVE.set(LIVE.get() + layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.set(LIVE.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// How many bytes this thread allocates meanwhile.
fn allocated(work: impl FnOnce()) -> usize {
    let before = ALLOCATED.get();
    work();
    ALLOCATED.get() - before
}

const TENTH: Duration = Duration::from_millis(100);

#[test]
fn a_warm_tick_allocates_nothing() {
    let mut crowd = town::open();
    let mut sensor = |sense: Sense| (sense.agent().get() % 16) as f32 / 15.0;
    let mut events = 0;
    for frame in 0..4000 {
        town::frame(&mut crowd, frame);
        crowd.drain_events().for_each(drop);
        crowd
            .set_all("hunger", |agent| {
                if agent.get() == 3 {
                    f32::NAN
                } else {
                    ((agent.get() * 37 + frame * 11) % 100) as f32
                }
            })
            .unwrap();
        let bytes = allocated(|| {
            let options = TickOptions::new()
                .sensor(&mut sensor)
                .budget(frame as usize % 40);
            crowd.tick_with(TENTH, options).unwrap();
            crowd.tick(3 * TENTH).unwrap();
            events += std::iter::from_fn(|| crowd.next_event()).count();
        });
        assert!(
            frame < 3000 || bytes == 0,
            "frame {frame} allocated {bytes} bytes"
        );
        assert!(frame > 0 || bytes > 0, "the allocator does not count");
    }
    assert!(events > 40_000, "{events}");
}

#[test]
fn a_warm_tick_of_jobs_allocates_nothing() {
    let brain = "
        inputs.skill = { default = 1 }
        targets = { crate.capacity = 1, shelf.capacity = 1, colonist.agents = true }
        [actions.haul]
        target = 'crate'
        needs.shelf = {}
        when = 'since_target > 1'
        steps = [{ name = 'fetch', seconds = '0.3 / skill' }, { name = 'carry', to = 'shelf', seconds = 0.2 }]
        exit = { name = 'put_down', seconds = 0.1 }
        [actions.chat]
        target = 'colonist'
        partner = 'listen'
        weight = 0.5
        steps = [{ name = 'meet', meet = true }, { name = 'talk', seconds = 0.4 }]
        [actions.listen]
        invited = true
        weight = 0.6";
    let mut crowd = Crowd::new(0);
    let brain = crowd.add_brain(brain.parse().unwrap()).unwrap();
    for id in 0..20 {
        crowd.spawn(id, brain).unwrap();
        crowd.set_target(Target::new("colonist", id)).unwrap();
        crowd.set_target(Target::new("crate", id)).unwrap();
        crowd.set_target(Target::new("shelf", id / 2)).unwrap();
    }
    let mut with_leaders = 0;
    for frame in 0..2000 {
        let order = Order::new("haul").on(frame % 20).priority(0.0);
        crowd.give_order(frame * 7 % 20, order).unwrap();
        let bytes = allocated(|| {
            crowd.tick(TENTH).unwrap();
            while let Some(event) = crowd.next_event() {
                with_leaders += usize::from(crowd.leader(&event).is_some());
            }
        });
        assert!(
            frame < 1500 || bytes == 0,
            "frame {frame} allocated {bytes} bytes"
        );
    }
    assert!(with_leaders > 50, "{with_leaders}");
}

#[test]
fn a_refusal_allocates_nothing_when_given_handles() {
    let mut crowd = town::open();
    let (night, eat) = (crowd.input("night").unwrap(), crowd.action("eat").unwrap());
    let food: Kind = crowd.handle("food").unwrap();
    let bytes = allocated(|| {
        crowd.set(1, night, 0.0).unwrap_err();
        crowd.set(999, night, 0.0).unwrap_err();
        crowd.order(1, eat, Some(4.into())).unwrap_err();
        crowd.claim(1, food, 4).unwrap_err();
    });
    assert_eq!(bytes, 0);
}

#[test]
fn a_snapshot_into_an_old_one_allocates_nothing() {
    let (mut crowd, mut snapshot) = (town::open(), Snapshot::default());
    town::play(&mut crowd, 0..100);
    assert!(allocated(|| crowd.snapshot_into(&mut snapshot)) > 0);
    assert_eq!(allocated(|| crowd.snapshot_into(&mut snapshot)), 0);
    assert_eq!(allocated(|| crowd.restore(&snapshot)), 0);
}

#[test]
fn a_server_that_spawns_and_despawns_for_days_does_not_grow() {
    let mut crowd = Crowd::new(0);
    let brain = Brain::parse(town::TOWNIE)
        .unwrap()
        .with_layer("actions.rest.timeout = 1e6")
        .unwrap();
    let brain = crowd.add_brain(brain).unwrap();
    let mut peaks = [0; 3];
    for id in 0..90_000 {
        // Ids are never used again, and agent 0 stays to fail at ever new targets.
        crowd.spawn(id, brain).unwrap();
        crowd.enable(id, "social", id % 2 == 0).unwrap();
        crowd.set_target(Target::new("friend", id)).unwrap();
        crowd
            .set_target(Target::new("food", id).at([id as f32, 0.0]))
            .unwrap();
        crowd
            .set_target(Target::new("food", id + (1 << 40)).goal_of(id))
            .unwrap();
        crowd.order(0, "eat", Some(id.into())).unwrap();
        crowd.finish(
            crowd.agent(0).unwrap().doing().unwrap().ticket(),
            Outcome::Failed,
        );
        if id > 50 {
            crowd.despawn(id - 50);
            crowd.remove_target("food", id - 50).unwrap();
        }
        crowd
            .tick_with(TENTH, TickOptions::new().budget(id as usize % 3))
            .unwrap();
        crowd.drain_events().for_each(drop);
        let third = id as usize / 30_000;
        peaks[third] = peaks[third].max(LIVE.get());
    }
    // A hash map may double once, long after it is full, as removed entries clog it.
    assert!(peaks[2] < peaks[1] + 10_000, "{peaks:?}");
}

#[test]
fn no_length_in_a_save_causes_a_large_allocation() {
    let save = include_bytes!("fixtures/town-1.save");
    let contents = &save[21..save.len() - 4];
    for place in 0..contents.len() {
        for length in [
            &[0xFF, 0x07][..],
            &[0xFF, 0xFF, 0xFF, 0x7F],
            &[0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0x7F],
        ] {
            let contents = [&contents[..place], length, &contents[place + 1..]].concat();
            let mut bytes = [
                &save[..13],
                &(contents.len() as u64).to_le_bytes(),
                &contents,
            ]
            .concat();
            bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
            let bytes = allocated(|| drop(Save::from_bytes(&bytes)));
            assert!(
                bytes < 256 * save.len(),
                "{bytes} bytes for a length at {place}"
            );
        }
    }
}

#[test]
fn claims_on_targets_that_are_gone_take_no_room_for_fields_in_a_load() {
    const CLAIMS: u64 = 2000;
    let names = Vec::from_iter((0..256).map(|field| format!("f{field}")));
    let declare = |name| format!("targets.shelf.fields.{name} = [0, 1]\n");
    let text = String::from_iter(names.iter().map(declare)) + "[actions.haul]";
    let mut crowd = Crowd::new(0);
    let brain = crowd.add_brain(Brain::parse(&text).unwrap()).unwrap();
    crowd.spawn(1, brain).unwrap();
    crowd.tick(TENTH).unwrap();
    for id in 0..CLAIMS {
        crowd.set_target(Target::new("shelf", id)).unwrap();
        crowd.claim(1, "shelf", id).unwrap();
    }
    crowd.remove_targets("shelf").unwrap();
    let fields = Vec::from_iter(names.iter().map(|name| (name.as_str(), 1.0)));
    let last = Target::new("shelf", CLAIMS).fields(&fields);
    crowd.set_target(last).unwrap();

    let save = crowd.save();
    assert!(save.to_bytes().len() > 16_000, "the claims are not saved");
    let bytes = allocated(|| crowd.load(&save).unwrap());
    assert!(bytes < 2 << 20, "{bytes} bytes");
}

#[test]
fn brains_take_memory_in_step_with_their_number_and_none_in_a_snapshot() {
    let [(few, small), (many, large)] = [500, 2000].map(|count| {
        let text =
            |number| format!("name = 'b{number}'\ninputs.i{number} = [0, 1]\n[actions.a{number}]");
        let brains = Vec::from_iter((0..count).map(|number| Brain::parse(&text(number)).unwrap()));
        let mut crowd = Crowd::new(0);
        let adding = allocated(|| {
            brains
                .into_iter()
                .for_each(|it| _ = crowd.add_brain(it).unwrap())
        });
        (adding, allocated(|| drop(crowd.snapshot())))
    });
    assert!(many < 5 * few, "{few} bytes, and then {many}");
    assert_eq!(small, large);
}

#[test]
fn memories_and_points_of_long_ago_take_no_memory() {
    let brain = "decide.interval = 0
        inputs.foes = { range = [0, 9], over = 'foe' }
        targets.foe = { sight.range = 9, forget = 0.5 }
        targets.spot = { grid = 1, within = 4, capacity = 1, fields.gap = { range = [0, 20], over = 'foe', min = 'distance' } }
        actions.hide = { target = 'spot', when = 'foes', consider.gap.input = 'target.gap' }";
    let mut crowd = Crowd::new(0);
    let brain = crowd.add_brain(brain.parse().unwrap()).unwrap();
    (0..10).for_each(|agent| crowd.spawn(agent, brain).unwrap());
    let mut live = Vec::with_capacity(3);
    for frame in 0..3000_u64 {
        let at = [5.0 * frame as f32, 0.0];
        for agent in 0..10 {
            crowd.set_position(agent, at).unwrap();
            crowd.cancel(agent).unwrap();
        }
        crowd
            .set_target(Target::new("foe", 2 * frame).at(at))
            .unwrap();
        crowd
            .emit(appetite::Stimulus::new("foe", 2 * frame + 1, at, 3.0))
            .unwrap();
        crowd
            .remove_target("foe", 2 * frame.saturating_sub(4))
            .unwrap();
        crowd.drain_events().for_each(drop);
        let bytes = allocated(|| _ = crowd.tick(TENTH).unwrap());
        assert!(frame < 1000 || bytes == 0, "{bytes} bytes in frame {frame}");
        if frame % 1000 == 999 {
            live.push(LIVE.get());
        }
    }
    assert_eq!(crowd.drain_events().count(), 10);
    assert_eq!(live[0], live[2]);
}
