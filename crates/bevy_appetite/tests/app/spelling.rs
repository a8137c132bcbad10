//! Names that no brain declares.

use crate::log::Log;
use crate::*;

#[derive(Resource)]
struct Hour(f32);

#[test]
fn a_misspelt_name_gets_one_warning_once_every_agent_has_its_brain() {
    let log = Log::of_all_tests();
    let mut app = game();
    app.add_input("hungre", |hunger: &Hunger| hunger.0)
        .add_input("late_comer", |hunger: &Hunger| hunger.0)
        .add_field("qualty", |hunger: &Hunger| hunger.0)
        .add_shared_input("huor", |hour: &Hour| hour.0)
        .add_sensor("qality", |_: In<Sense>| 1.0)
        .add_action::<Eating>("idel");
    let early = brain(&mut app, FORAGER);
    forager(&mut app, &early);
    let waiting = forager(&mut app, &Handle::default());
    app.world_mut().spawn(Target::new("fod"));
    update(&mut app);
    assert_eq!(log.count("`hungre`"), 0);

    let late = "inputs = { late_comer = [0, 1], hour.shared = true }\n[actions.nap]";
    let late = Agent::new(brain(&mut app, late));
    app.world_mut().entity_mut(waiting).insert(late);
    for _ in 0..3 {
        app.world_mut().spawn(Target::new("fod"));
        update(&mut app);
    }
    for (wrong, right) in [
        ("hungre", "hunger"),
        ("qualty", "quality"),
        ("huor", "hour"),
        ("qality", "quality"),
        ("idel", "idle"),
        ("fod", "food"),
    ] {
        let warning = format!("`{wrong}`: did you mean `{right}`?");
        assert_eq!(log.count(&warning), 1, "{warning}");
    }
    assert_eq!(log.count("input `late_comer`"), 0);
}
