//! A field of text that changes the brain with each letter.

use crate::ui::theme::{BAD, FAINT, WEAK};
use crate::workspace::parse_toml;
use appetite::internals::Value;
use egui::{Id, TextEdit, Ui};

/// How what is typed becomes a value.
#[derive(Clone, Copy, PartialEq)]
pub enum Typing {
    /// A number, a boolean or an expression.
    Expression,
    Number,
    Name,
    /// Just as in the file.
    Toml,
}

/// What is in a field while it has the focus, so that `0.` or `[1,` can be on the way to something.
#[derive(Clone, Default)]
struct Typed {
    text: String,
    /// What the file said after this text was typed. `None` on the frame of the typing.
    written_after: Option<String>,
    pass: u64,
}

/// Gives what the user has typed, when that changes. An empty text is given only once the user has
/// left the field, or else typing over a value would lose its line, and the comment on it.
pub fn typed(
    ui: &mut Ui,
    path: &[String],
    written: String,
    hint: &str,
    width: f32,
    is_valid: impl Fn(&str) -> bool,
) -> Option<String> {
    let id = Id::unique(("field", path));
    let pass = ui.ctx().cumulative_pass_nr();
    let kept = ui.data_mut(|data| data.remove_temp::<Typed>(id));
    // If the value has changed with no typing, that was an undo or another program.
    let kept = kept.filter(|it| {
        it.pass + 1 == pass
            && it
                .written_after
                .as_ref()
                .is_none_or(|after| *after == written)
    });
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let is_left_empty = !has_focus
        && !written.is_empty()
        && kept.as_ref().is_some_and(|it| it.text.trim().is_empty());
    let mut text = kept
        .filter(|_| has_focus)
        .map_or(written.clone(), |kept| kept.text);

    // A hint must not pass for a value.
    let weak = ui
        .visuals_mut()
        .weak_text_color
        .replace(FAINT.lerp_to_gamma(WEAK, 0.25));
    let color = (!is_valid(&text)).then_some(BAD);
    let field = TextEdit::singleline(&mut text)
        .id(id)
        .hint_text(hint)
        .text_color_opt(color);
    let response = ui
        .add(field.desired_width(width))
        .accessible_name(name(path));
    ui.visuals_mut().weak_text_color = weak;

    if has_focus || response.has_focus() {
        let text = text.clone();
        let written_after = (!response.changed()).then_some(written);
        ui.data_mut(|data| {
            data.insert_temp(
                id,
                Typed {
                    text,
                    written_after,
                    pass,
                },
            )
        });
    } else if text.len() as f32 * 6.0 > width {
        response.clone().on_hover_text(&text);
    }
    match is_left_empty {
        true => Some(String::new()),
        false => (response.changed() && !text.trim().is_empty()).then_some(text),
    }
}

/// What a screen reader calls the widget of a key, such as `eat.weight`.
pub fn name(path: &[String]) -> String {
    let keys = path.iter().skip(1).filter(|key| *key != "consider");
    Vec::from_iter(keys.map(String::as_str)).join(".")
}

pub fn parse(text: &str, typing: Typing) -> Option<Value> {
    match typing {
        Typing::Number => parse_number(text),
        Typing::Name => Some(Value::Text(text.into())),
        Typing::Toml => parse_toml(&format!("value = {text}"))?
            .get(&["value"])
            .cloned(),
        Typing::Expression => {
            let flag = text.trim().parse().ok().map(Value::Bool);
            parse_number(text)
                .or(flag)
                .or(Some(Value::Text(text.trim().into())))
        }
    }
}

/// A decimal comma will do.
pub fn parse_number(text: &str) -> Option<Value> {
    let number: f64 = text.trim().replace(',', ".").parse().ok()?;
    number.is_finite().then_some(Value::Float(number))
}
