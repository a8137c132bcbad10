//! Curves to start from, named in plain words.

use super::form::Form;
use crate::ui::plot;
use crate::ui::theme::{ACCENT, GROUND};
use crate::workspace::parse_toml;
use crate::workspace::{child, path};
use appetite::Brain;
use appetite::internals::{Definition, Shape, Value, Written};
use egui::{Button, Rect, Ui, vec2};
use std::sync::LazyLock;

const PRESETS: &str = r#"
inputs.x = [0, 1]
[actions.presets.consider]
"The more, the better" = { curve = "rising" }
"The less, the better" = { curve = "falling" }
"Matters only when high" = { power = 3 }
"Matters only when low" = { power = 0.3, invert = true }
"A little is enough" = { power = 0.3 }
"Fine until it is high" = { power = 3, invert = true }
"Switches on gently" = { logistic = { steepness = 12, midpoint = 0.5 } }
"Switches off gently" = { logistic = { steepness = 12, midpoint = 0.5 }, invert = true }
"Only above a mark" = { step = 0.5 }
"Only below a mark" = { step = 0.5, invert = true }
"Best in the middle" = { bell = { center = 0.5, width = 0.15 } }
"Best at either end" = { bell = { center = 0.5, width = 0.15 }, invert = true }
"Points to drag" = { points = [[0, 0], [0.4, 0.2], [0.6, 0.8], [1, 1]] }
"A smooth line to drag" = { smooth = [[0, 0], [0.4, 0.2], [0.6, 0.8], [1, 1]] }
"#;

/// The presets as they are written, and as a brain to draw them with.
static LIBRARY: LazyLock<(Written, Brain)> = LazyLock::new(|| {
    let read = |text: &str| parse_toml(text).expect("the presets are tested");
    let drawn = read(&PRESETS.replace("\" = { ", "\" = { input = 'x', "));
    (
        read(PRESETS),
        drawn.to_brain().expect("the presets are tested"),
    )
});

pub fn menu(ui: &mut Ui, form: &mut Form, at: &[String]) {
    let (written, brain) = &*LIBRARY;
    egui::ScrollArea::vertical()
        .max_height(440.0)
        .show(ui, |ui| {
            for preset in &Definition::of(brain).actions[0].considerations {
                let button = ui.add(Button::new(&preset.label).min_size(vec2(230.0, 28.0)));
                let rect = Rect::from_center_size(
                    button.rect.right_center() - vec2(26.0, 0.0),
                    vec2(44.0, 24.0),
                );
                ui.painter().rect_filled(rect, 3, GROUND);
                plot::curve(ui.painter(), rect.shrink(3.0), brain, preset, ACCENT);
                if button.clicked()
                    && let Some(Value::Table(keys)) =
                        written.get(&["actions", "presets", "consider", &preset.label])
                {
                    let keys = keys
                        .0
                        .iter()
                        .map(|entry| (&*entry.key, entry.item.value.clone()));
                    // A preset's name speaks of a range from low to high.
                    set_range(form, at, written_range(form, at), false);
                    reshape(form, at, keys.collect());
                }
            }
            for name in form.keys(&["curves"]) {
                if ui.button(format!("This brain's “{name}”")).clicked() {
                    let drawn = form.ends(&path(&["curves", &name, "range"]));
                    let is_reversed = drawn.is_some_and(|ends| is_reversed(&ends));
                    set_range(form, at, form.ends(&child(at, "range")), is_reversed);
                    reshape(form, at, vec![("curve", Value::Text(name))]);
                }
            }
        });
}

/// A consideration's own range, or else that of the curve that it names.
fn written_range(form: &Form, at: &[String]) -> Option<[Value; 2]> {
    let of_curve = || form.ends(&path(&["curves", curve_name(form, at)?, "range"]));
    form.ends(&child(at, "range")).or_else(of_curve)
}

fn is_reversed(ends: &[Value; 2]) -> bool {
    let [from, to] = ends.each_ref().map(|end| match *end {
        Value::Integer(number) => number as f64,
        Value::Float(number) => number,
        _ => f64::NAN,
    });
    from > to
}

/// Gives a consideration a range between these ends, in the direction that its new shape needs.
fn set_range(form: &mut Form, at: &[String], ends: Option<[Value; 2]>, reversed: bool) {
    let Some(mut ends) = ends else { return };
    let range = child(at, "range");
    if is_reversed(&ends) != reversed {
        ends.reverse();
    } else if form.written.get(&range).is_some() {
        return;
    }
    form.set(&range, Value::list(ends));
}

/// Gives a consideration these keys in the place of its shape.
pub fn reshape(form: &mut Form, at: &[String], keys: Vec<(&str, Value)>) {
    let mut old = form.keys(at);
    old.extend(form.text(at).map(|_| "curve".into()));
    old.retain(|key| {
        (Shape::KEYS.contains(&&**key) || key == "invert") && keys.iter().all(|(new, _)| new != key)
    });
    keys.into_iter()
        .for_each(|(key, value)| form.set(&child(at, key), value));
    old.into_iter().for_each(|key| form.remove(&child(at, key)));
}

/// The curve that a consideration names, if it names one.
pub fn curve_name<'a>(form: &'a Form, at: &[String]) -> Option<&'a str> {
    form.text(at).or(form.text(&child(at, "curve")))
}
