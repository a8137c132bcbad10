//! The studio as a person uses it: by its widgets, and by the files that it reads and writes.

mod authoring;
mod brain;
mod editing;
mod expectations;
mod jobs;
mod monkey;
mod saving;
mod senses;
mod timeline;
mod tuning;
mod user;
mod world;

const GUARD: &str = r#"# A guard.

[inputs]
health = [0, 100]
threat = [0, 1]                    # how near the enemy is

[actions.fight]
consider.health = { power = 2 }    # bold only when whole
weight = 1
consider.threat = "rising"

[actions.flee]
when = "health < 30"
consider.threat = { points = [[0, 0], [0.5, 0.5], [1, 1]] }

[actions.patrol]
weight = 0.25
"#;
