use super::*;
use crate::Report;
use crate::tests::{world_of, world_of_mut};
use appetite::{Reason, Situation};

const SEEDS: std::ops::Range<u64> = 0..4;
const LENGTH: Duration = Duration::from_secs(900);

fn house(seed: u64, people: u64) -> Simulation {
    let setup = Setup {
        agents: Some(people),
        ..Setup::seeded(seed)
    };
    start(&setup).unwrap()
}

/// Runs to the end, and looks at the house after every tick.
fn watch(mut house: Simulation, mut look: impl FnMut(&Household)) -> Report {
    while house.elapsed() < LENGTH {
        house.step().unwrap();
        look(world_of(&house));
    }
    house.report()
}

fn users(house: &Household, object: usize) -> u32 {
    let users = house
        .people
        .iter()
        .filter(|person| person.step() == Some(Step::Use(object)));
    users.count() as u32
}

#[test]
fn every_action_is_used_and_few_starts_are_dithers() {
    for seed in SEEDS {
        let report = watch(house(seed, 4), |_| {});
        assert!(report.actions.iter().all(|action| action.starts > 0));
        assert!(report.dithers * 50 < report.starts(), "seed {seed}");
        assert_eq!(report, watch(house(seed, 4), |_| {}));
        assert_ne!(report, watch(house(seed + 1, 4), |_| {}));
    }
}

#[test]
fn people_find_what_they_need_by_what_objects_advertise() {
    for seed in SEEDS {
        watch(house(seed, 4), |house| {
            for (need, level) in house.people.iter().flat_map(|person| person.needs) {
                assert!(level > 0.0 || need == "social", "seed {seed}: {need}");
            }
        });
    }
}

#[test]
fn each_need_has_its_own_curve() {
    let brain = DEMO.brain("household.toml");
    let needs = ["hunger", "energy", "hygiene", "fun", "social"];
    // All needs stand at one level, and each has an object of its own, as good and as near.
    let ranking = |level| {
        let score = |need| {
            let situation = Situation::new().set(need, level).enable("potter", false);
            let choice = brain.decide(situation.target("object", 0, 1.0, &[(need, 0.7)]));
            choice.unwrap().map_or(0.0, |choice| choice.score)
        };
        let mut ranking = needs.map(|need| (score(need), need));
        ranking.sort_by(|one, other| other.0.total_cmp(&one.0));
        assert!(ranking.windows(2).all(|pair| pair[0].0 > pair[1].0));
        ranking.map(|(_, need)| need)
    };
    assert_eq!(
        ranking(0.1),
        ["hunger", "energy", "hygiene", "social", "fun"]
    );
    assert_eq!(
        ranking(0.4),
        ["hunger", "social", "fun", "hygiene", "energy"]
    );
}

#[test]
fn the_starving_eat() {
    let brain = DEMO.brain("household.toml");
    for seed in 0..20 {
        // The worst case that the brain's expectation allows.
        let situation = Situation::new()
            .set("hunger", 0.15)
            .set("social", 0.5)
            .target("object", 0, 20.0, &[("hunger", 0.7)])
            .target("person", 1, 0.0, &[("free", 1.0)]);
        assert_eq!(
            brain.decide(situation.seed(seed)).unwrap().unwrap().action,
            "use"
        );
    }
}

#[test]
fn new_furniture_is_used_for_what_it_advertises() {
    for seed in SEEDS {
        let mut house = house(seed, 4);
        house.run_until(DELIVERY).unwrap();
        let objects = &mut world_of_mut::<Household>(&mut house).objects;
        let hammock = objects.len();
        let vase = objects.len() + 1;
        objects.push(Object::new(
            "hammock",
            [7.0, 8.0],
            1,
            15.0,
            &[("energy", 0.9)],
        ));
        objects.push(Object::new("vase", [7.0, 4.0], 1, 5.0, &[]));
        let mut naps = 0;
        let report = watch(house, |house| {
            naps += users(house, hammock);
            assert_eq!(users(house, vase), 0);
        });
        assert!(naps > 0, "seed {seed}");
        assert!(
            report.fact("uses of the new piano") > Some(2.0),
            "seed {seed}"
        );
    }
}

#[test]
fn no_object_is_over_booked_in_a_crowded_house() {
    for seed in SEEDS {
        let mut most = [0; FURNITURE.len()];
        watch(house(seed, 20), |house| {
            for (object, most) in most.iter_mut().enumerate() {
                *most = users(house, object).max(*most);
            }
        });
        assert_eq!(most, FURNITURE.map(|object| object.places), "seed {seed}");
    }
}

#[test]
fn two_people_hold_a_chat() {
    let social = |house: &Household, id: usize| house.people[id].needs[4].1;
    for seed in SEEDS {
        let mut before = [0.0; 4];
        let mut ticks = 0;
        let report = watch(house(seed, 4), |house| {
            for (one, other) in house.chats() {
                ticks += 1;
                let gap = house.people[one]
                    .position
                    .distance(house.people[other].position);
                assert!(gap < 2.0, "seed {seed}: {gap} m apart");
                for id in [one, other] {
                    assert!(social(house, id) > before[id] || social(house, id) == 1.0);
                }
            }
            before = std::array::from_fn(|id| social(house, id));
        });
        let chats = report.fact("chats held").unwrap();
        let seconds_each = (TICK * ticks).as_secs_f64() / chats;
        assert!(chats >= 10.0, "seed {seed}");
        assert!(
            (7.5..9.0).contains(&seconds_each),
            "seed {seed}: {seconds_each}"
        );
    }
}

#[test]
fn an_invitation_that_nobody_takes_up_fails() {
    let aloof = DEMO
        .brain("household.toml")
        .with_layer("actions.join.enabled = false");
    let setup = Setup {
        brains: vec![aloof.unwrap()],
        ..Setup::default()
    };
    let report = watch(start(&setup).unwrap(), |_| {});
    let failures = report.action("chat").unwrap().ends[&Reason::Failed];
    assert_eq!(report.fact("invitations unanswered"), Some(failures as f64));
}

#[test]
fn the_house_takes_from_one_person_to_a_crowd() {
    for people in [1, MOST_PEOPLE] {
        house(0, people).run_until(LENGTH / 10).unwrap();
    }
    for people in [0, MOST_PEOPLE + 1] {
        let setup = Setup {
            agents: Some(people),
            ..Setup::default()
        };
        assert!(matches!(start(&setup), Err(SetupError::Unsuitable(_))));
    }
}
