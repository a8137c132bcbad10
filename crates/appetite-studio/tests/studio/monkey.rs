use crate::user::User;
use appetite_sandbox::Random;
use egui::{Event, Key, Modifiers, PointerButton, pos2, vec2};

/// The top bar is spared, since its dialogs write files.
#[test]
fn clicking_about_in_a_window_of_any_size_does_no_harm_that_undo_cannot_mend() {
    let mut user = User::new(&[], &["skirmish"]);
    let mut random = Random::new(1);
    user.click("Edit");
    for size in [vec2(960.0, 600.0), vec2(700.0, 260.0), vec2(300.0, 700.0)] {
        for view in ["Timeline", "Brain", "World"] {
            user.harness.set_size(vec2(1500.0, 1300.0));
            user.press(Modifiers::NONE, Key::Escape);
            user.click(view);
            user.harness.set_size(size);
            for round in 0..12 {
                let mut place = || pos2(random.within(0.0..=size.x), random.within(80.0..=size.y));
                match round % 3 {
                    0 => user.drag(place(), place()),
                    _ => user.click_at(place(), PointerButton::Primary, 1),
                }
                // A digit could ask for ten times the soldiers.
                user.harness.event(Event::Text("e-".into()));
            }
        }
    }
    (0..120).for_each(|_| user.harness.key_press_modifiers(Modifiers::COMMAND, Key::Z));
    user.settle();
    assert!(!user.try_to_close());
}
