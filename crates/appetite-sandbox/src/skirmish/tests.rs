//! What the soldiers must be seen to do, in staged scenes.

mod battles;

use super::soldier::{Activity, Soldier};
use super::*;
use crate::arena::WALLS;
use crate::tests::world_of_mut;
use crate::walls::Walker;
use glam::Vec2;

const SEEDS: [u64; 3] = [0, 1, 2];

// Who is who in a team of three. All but the enemy are on the left.
const SOLDIER: u64 = 0;
const ENEMY: u64 = 1;
const BRAVE: u64 = 2;
const COWARD: u64 = 4;

/// Two points in sight of each other, and one hidden from both.
const HERE: [f32; 2] = [-10.0, -2.5];
const THERE: [f32; 2] = [-2.0, -2.5];
const AWAY: [f32; 2] = [13.0, -2.5];

struct Scene(Simulation);

impl Scene {
    /// One soldier `HERE` faces the enemy `THERE`. The others are `AWAY`, and no pickup is on offer.
    /// All but that one are paused, and the enemy cannot fall.
    fn each(actor: u64) -> impl Iterator<Item = Self> {
        SEEDS.into_iter().map(move |seed| {
            let mut scene = Self(Skirmish::start(&Setup::seeded(seed)).unwrap());
            for id in 0..USUAL_SOLDIERS {
                scene.place(id, AWAY);
                scene.soldier(id).spare = 32;
                scene.0.crowd_mut().pause(id, id != actor).unwrap();
            }
            scene.place(actor, HERE);
            scene.place(ENEMY, THERE);
            scene.soldier(ENEMY).walker.face(Vec2::NEG_X);
            scene.soldier(ENEMY).health = 1e6;
            for pickup in &mut world_of_mut::<Skirmish>(&mut scene.0).battle.pickups {
                pickup.back_at = Duration::MAX;
            }
            scene
        })
    }

    fn soldier(&mut self, id: u64) -> &mut Soldier {
        &mut world_of_mut::<Skirmish>(&mut self.0).battle[id.into()]
    }

    fn place(&mut self, id: u64, at: [f32; 2]) {
        self.soldier(id).walker = Walker::at(at.into(), &WALLS);
    }

    fn offer(&mut self, item: Item) {
        let pickup = &mut world_of_mut::<Skirmish>(&mut self.0).battle.pickups[0];
        (pickup.item, pickup.at, pickup.back_at) = (item, Vec2::new(-14.0, -7.0), Duration::ZERO);
    }

    /// What a soldier does for so long, as "action" or "action/step". Patrols are left out.
    fn watch(&mut self, id: u64, seconds: f32) -> String {
        let mut deeds = Vec::new();
        for _ in 0..(seconds / TICK.as_secs_f32()).round() as u32 {
            self.0.step().unwrap();
            deeds.extend(deed(self.0.crowd(), id).filter(|deed| deed != "patrol"));
        }
        deeds.dedup();
        deeds.join(" ")
    }

    /// Where the soldier believes the enemy to be, and whether it sees it there.
    fn memory(&self) -> Option<([f32; 2], bool)> {
        let agent = self.0.crowd().agent(SOLDIER).unwrap();
        let enemy = agent.target("enemy", ENEMY).unwrap()?;
        let [x, y, _] = enemy.position()?;
        Some(([x, y], enemy.memory()?.seen))
    }
}

fn deed(crowd: &Crowd, id: u64) -> Option<String> {
    let run = crowd.agent(id).unwrap().doing()?;
    let action = crowd.name(run.action());
    Some(match run.step() {
        Some(step) => format!("{action}/{}", crowd.name(step)),
        None => action.into(),
    })
}

#[test]
fn an_enemy_is_seen_remembered_and_forgotten() {
    for mut scene in Scene::each(SOLDIER) {
        scene.0.crowd_mut().enable(SOLDIER, "loyal", false).unwrap();
        for at in [THERE, [-3.0, -1.5]] {
            scene.place(ENEMY, at);
            scene.watch(SOLDIER, 1.0);
            assert_eq!(scene.memory(), Some((at, true)));
        }
        scene.place(ENEMY, AWAY);
        scene.watch(SOLDIER, 1.5);
        assert_eq!(scene.memory(), Some(([-3.0, -1.5], false)));
        scene.watch(SOLDIER, 10.0);
        assert_eq!(scene.memory(), None);
    }
}

#[test]
fn an_enemy_behind_is_not_seen_until_it_shoots() {
    for mut scene in Scene::each(SOLDIER) {
        let crowd = scene.0.crowd_mut();
        crowd.enable(SOLDIER, "patrol", false).unwrap();
        scene.soldier(SOLDIER).walker.face(Vec2::NEG_X);
        assert_eq!((&*scene.watch(SOLDIER, 1.0), scene.memory()), ("", None));
        scene.0.crowd_mut().pause(ENEMY, false).unwrap();
        let deeds = scene.watch(SOLDIER, 1.5);
        assert!(deeds.starts_with("chase/walk shoot/burst"), "{deeds}");
    }
}

#[test]
fn an_enemy_who_slips_away_is_chased_to_where_it_was_last_seen() {
    for mut scene in Scene::each(SOLDIER) {
        assert_eq!(scene.watch(SOLDIER, 1.5), "shoot/burst shoot/fire");
        scene.place(ENEMY, AWAY);
        // So that it has no reason to reload.
        scene.soldier(SOLDIER).clip = 8;
        assert_eq!(
            scene.watch(SOLDIER, 3.6),
            "shoot/fire chase/walk chase/look"
        );
        assert_eq!(scene.soldier(SOLDIER).position(), THERE.into());
        scene.watch(SOLDIER, 1.2);
        assert_eq!(scene.memory(), None);
    }
}

#[test]
fn an_enemy_who_is_busy_with_someone_else_is_shot_from_the_side() {
    for (busy_with, deeds) in [
        (BRAVE, "flank shoot/burst"),
        (SOLDIER, "shoot/burst shoot/fire"),
    ] {
        for mut scene in Scene::each(SOLDIER) {
            let enemy = scene.soldier(ENEMY);
            enemy.activity = Some(Activity::ShootingAt(busy_with.into()));
            let seen = scene.watch(SOLDIER, 3.2);
            assert!(seen.contains(deeds), "{seen}");
            let at = scene.soldier(SOLDIER).position();
            assert_eq!(scene.soldier(ENEMY).is_flanked_from(at), busy_with == BRAVE);
        }
    }
}

#[test]
fn a_wound_cuts_a_sequence_short_but_not_in_a_locked_step() {
    // How many rounds it has, when it is wounded, what it is doing then, and how long it goes on.
    for (clip, seconds, step, goes_on) in [
        (8, 0.1, "shoot/burst", 0.9),
        (8, 1.2, "shoot/fire", 0.0),
        (0, 0.1, "reload/eject", 0.0),
        (0, 0.5, "reload/insert", 1.1),
    ] {
        for mut scene in Scene::each(SOLDIER) {
            scene.soldier(SOLDIER).clip = clip;
            assert!(scene.watch(SOLDIER, seconds).ends_with(step));
            scene.soldier(SOLDIER).health = 10.0;
            scene.0.crowd_mut().wake(SOLDIER).unwrap();
            if goes_on > 0.0 {
                assert_eq!(scene.watch(SOLDIER, goes_on), step);
                scene.watch(SOLDIER, 0.1);
            }
            assert_eq!(scene.watch(SOLDIER, 0.1), "escape/run", "in {step}");
        }
    }
}

#[test]
fn ammunition_is_fetched_before_engaging_by_one_who_is_short_of_it() {
    for (spare, first) in [(0, "fetch_ammo"), (32, "shoot/burst")] {
        for mut scene in Scene::each(SOLDIER) {
            scene.offer(Item::Ammo);
            (scene.soldier(SOLDIER).clip, scene.soldier(SOLDIER).spare) = (4, spare);
            let deeds = scene.watch(SOLDIER, 9.0);
            assert!(
                deeds.starts_with(first) && deeds.contains("shoot"),
                "{deeds}"
            );
        }
    }
}

#[test]
fn a_gun_is_fetched_before_engaging_if_it_is_better() {
    for (quality, first, weapon) in [(0.8, "fetch_gun", 0.8), (0.2, "shoot/burst", 0.3)] {
        for mut scene in Scene::each(SOLDIER) {
            scene.offer(Item::Gun(quality));
            let deeds = scene.watch(SOLDIER, 9.0);
            assert!(
                deeds.starts_with(first) && deeds.contains("shoot"),
                "{deeds}"
            );
            assert_eq!(scene.soldier(SOLDIER).weapon, weapon);
        }
    }
}

#[test]
fn an_enemy_who_is_reloading_or_healing_is_pressed() {
    for activity in [None, Some(Activity::Reloading), Some(Activity::Healing)] {
        for mut scene in Scene::each(SOLDIER) {
            scene.soldier(ENEMY).activity = activity;
            assert_eq!(scene.watch(SOLDIER, 1.5) == "press", activity.is_some());
            let gap = scene.soldier(SOLDIER).position().distance(THERE.into());
            assert_eq!(gap < 3.0, activity.is_some());
            assert!(scene.soldier(SOLDIER).clip < 8);
        }
    }
}

#[test]
fn a_soldier_can_be_seen_to_reload_for_as_long_as_it_does() {
    for mut scene in Scene::each(SOLDIER) {
        scene.place(ENEMY, AWAY);
        scene.soldier(SOLDIER).clip = 0;
        for (activity, clip) in [(Some(Activity::Reloading), 0), (None, 8)] {
            scene.watch(SOLDIER, 1.0);
            let soldier = scene.soldier(SOLDIER);
            assert_eq!((soldier.activity, soldier.clip), (activity, clip));
        }
    }
}

#[test]
fn the_coward_runs_from_60_percent_and_the_brave_only_near_death() {
    for (id, runs_at, stays_at) in [
        (COWARD, 60.0, 61.0),
        (SOLDIER, 39.0, 40.0),
        (BRAVE, 19.0, 20.0),
    ] {
        for (health, deed) in [(runs_at, "escape/run"), (stays_at, "shoot/burst")] {
            for mut scene in Scene::each(id) {
                scene.soldier(id).health = health;
                // Its first glance may be a few ticks off.
                let deeds = scene.watch(id, 0.6);
                assert!(deeds.ends_with(deed), "{id} at {health}: {deeds}");
            }
        }
    }
}

#[test]
fn the_brave_and_the_coward_differ_by_one_curve() {
    let curve = "name = 'coward'\nactions.escape.consider.health = { range = [60.1, 50] }";
    let with_curve = |file, own_expectation| {
        let layer = format!("waive = '{own_expectation}'\n{curve}");
        DEMO.brain(file).with_layer(&layer).unwrap()
    };
    assert_eq!(
        with_curve("brave.toml", "stands its ground"),
        with_curve("coward.toml", "runs at 60% health")
    );
}

#[test]
fn cover_is_found_nearby_and_out_of_the_enemys_sight() {
    for mut scene in Scene::each(SOLDIER) {
        scene.watch(SOLDIER, 1.5);
        scene.soldier(SOLDIER).health = 10.0;
        let deeds = scene.watch(SOLDIER, 4.0);
        assert!(deeds.ends_with("escape/run escape/recover"), "{deeds}");
        let soldier = scene.soldier(SOLDIER);
        assert!(soldier.position().distance(HERE.into()) <= 12.0 && soldier.health > 20.0);
        assert_eq!(soldier.position() % 2.0, Vec2::ZERO);
        assert!(!WALLS.in_sight(soldier.position(), THERE.into()));
        assert_eq!(soldier.activity, Some(Activity::Healing));
    }
}
