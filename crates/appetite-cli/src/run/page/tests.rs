//! The page's bound, held against a world that has too much of everything.

use super::{BYTES, data, html};
use appetite::{Crowd, Error, Event};
use appetite_sandbox::{Fact, Film, Shape, Simulation, Title, World};
use std::fmt::Write;
use std::time::Duration;

/// Its names are long, never repeat, and are made of the character that takes the most room.
struct Glut {
    ticks: u32,
}

fn name(number: impl std::fmt::Display) -> String {
    format!("{number}{}", "<".repeat(70))
}

impl World for Glut {
    fn title(&self) -> Title {
        Title::new("</script>", &name(1), &name(2))
    }

    fn tick_length(&self) -> Duration {
        Duration::from_millis(100)
    }

    fn describe(&mut self, crowd: &mut Crowd) -> Result<(), Error> {
        crowd.set_all("input0", |_| (self.ticks % 2) as f32)
    }

    fn react(&mut self, _: Event, _: &mut Crowd) -> Result<(), Error> {
        Ok(())
    }

    fn advance(&mut self, _: &mut Crowd) -> Result<(), Error> {
        self.ticks += 1;
        Ok(())
    }

    fn shapes(&self) -> Vec<Shape> {
        let place = |number| Shape::Place {
            name: name(number),
            at: [self.ticks as f32, f32::MAX],
        };
        (0..1100).map(place).collect()
    }

    fn facts(&self, _: u64) -> Vec<Fact> {
        (0..50).map(|it| Fact::new(&name(it), f64::MAX)).collect()
    }
}

fn glut() -> Simulation {
    let mut brain = String::from("decide.interval = 0\n");
    for input in 0..30 {
        writeln!(brain, "inputs.input{input}.default = 1").unwrap();
    }
    for action in 0..50 {
        let title = name(action);
        let turn = action % 2;
        writeln!(brain, "[actions.'{title}']\nrequire = 'input0 == {turn}'").unwrap();
        for label in (0..10).map(|it| name(action * 10 + it)) {
            writeln!(brain, "consider.'{label}'.input = 'input1'").unwrap();
        }
    }
    let mut crowd = Crowd::new(0);
    let brain = crowd.add_brain(brain.parse().unwrap()).unwrap();
    for agent in 0..120 {
        crowd.spawn(agent, brain).unwrap();
    }
    Simulation::new(crowd, Glut { ticks: 0 }).unwrap()
}

#[test]
fn a_page_is_thinned_to_its_bound_and_says_what_it_lacks() {
    let mut simulation = glut();
    let mut film = Film::default();
    for _ in 0..42 {
        simulation.step_filmed(&mut film).unwrap();
    }
    let report = simulation.report();
    let crowd = simulation.crowd();
    let whole = data::json(&film, &report, crowd, 0).replace('<', "\\u003c");
    assert!(whole.len() > BYTES, "only {} bytes", whole.len());

    let page = html(film, &report, crowd, 0);
    assert!((BYTES / 4..=BYTES).contains(&page.len()), "{}", page.len());
    assert_eq!(page.matches("</script>").count(), 2);
    for omission in [
        "100 of 120 agents",
        "16 of 120 agents",
        "40 of 50 actions",
        "24 of 30 inputs",
        "8 of 10 considerations",
        "1000 of 1,100 shapes",
        "40 of 50 facts",
        "200 of 4,800 dithers",
        "a frame every",
        "miss short actions",
    ] {
        assert!(page.contains(omission), "{omission}");
    }
}
