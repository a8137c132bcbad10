//! What a need adds to a haul, among 10,000 crates and as many shelves.

use crate::game::Game;
use crate::searches::side;
use crate::{Result, best, heading, ratio};
use appetite::{Brain, Target};

const AGENTS: u64 = 2_000;
const TARGETS: u64 = 10_000;

pub fn print() -> Result {
    heading(&["workload", "measured", "against", "ratio", "goal", "met"]);
    let any = "needs.shelf = {}";
    let strong = "needs.shelf.when = 'shelf.bears >= target.weight'";
    for (share, stride) in [("one in ten", 10), ("everybody", 1)] {
        let [plain, any, strong, full] = best(|| {
            let haul = |need, capacity| haul(need, capacity)?.measure(4, stride);
            Ok([
                haul("", 1)?,
                haul(any, 1)?,
                haul(strong, 1)?,
                haul(strong, 0)?,
            ])
        })?;
        let title = |need| format!("a haul that needs {need}, while {share} finishes on each tick");
        ratio(&title("a shelf"), any, ("no need", plain), 2.0);
        ratio(
            &title("a shelf that bears the crate"),
            strong,
            ("no need", plain),
            2.0,
        );
        ratio(
            "the same, with every shelf full",
            full,
            ("room", strong),
            1.0,
        );
    }
    Ok(())
}

fn haul(need: &str, capacity: u32) -> Result<Game> {
    let brain = Brain::parse(&format!(
        "decide.interval = 0
         inputs.zeal = [0, 1]
         targets.crate = {{ fields.weight = [0, 80], capacity = 1, nearest = 8 }}
         targets.shelf = {{ fields.bears = [0, 100] }}
         actions.idle.weight = 0.01
         [actions.haul]
         target = 'crate'
         consider.zeal = {{ floor = 0.2 }}
         consider.weight = {{ input = 'target.weight', floor = 0.2 }}
         consider.distance = {{ range = [0, 100], invert = true, floor = 0.1 }}
         {need}"
    ))?;
    let mut game = Game::new(vec![brain], AGENTS, side(TARGETS))?;
    for id in 0..TARGETS {
        game.scatter("crate", id, None)?;
        game.scatter("shelf", id, None)?;
        game.crowd
            .set_target(Target::new("shelf", id).capacity(capacity))?;
    }
    Ok(game)
}
