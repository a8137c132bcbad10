//! The studio's colors and type.

use appetite::Brain;
use appetite_analysis::{action_color, usual_color};
use egui::{CentralPanel, Color32, CornerRadius, FontId, Frame, Stroke, TextStyle, Theme, vec2};
use std::collections::{HashMap, HashSet};

pub const GROUND: Color32 = Color32::from_rgb(0x12, 0x15, 0x1a);
pub const PANEL: Color32 = Color32::from_rgb(0x1a, 0x1e, 0x25);
pub const CARD: Color32 = Color32::from_rgb(0x23, 0x29, 0x32);
pub const LINE: Color32 = Color32::from_rgb(0x36, 0x3e, 0x4b);
pub const TEXT: Color32 = Color32::from_rgb(0xe6, 0xea, 0xf0);
pub const WEAK: Color32 = Color32::from_rgb(0xa6, 0xb0, 0xbe);
pub const ACCENT: Color32 = Color32::from_rgb(0x6c, 0xb4, 0xff);
pub const GOOD: Color32 = Color32::from_rgb(0x62, 0xd4, 0x9a);
pub const WARNING: Color32 = Color32::from_rgb(0xf5, 0xc2, 0x5a);
pub const BAD: Color32 = Color32::from_rgb(0xff, 0x82, 0x7a);
pub const FAINT: Color32 = Color32::from_rgb(0x59, 0x62, 0x70);
/// For an agent that does nothing. It is darker than any action's color.
pub const IDLE: Color32 = Color32::from_rgb(0x41, 0x49, 0x56);

pub fn small() -> FontId {
    FontId::proportional(11.5)
}

pub fn install(context: &egui::Context) {
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        style.text_styles.extend([
            (TextStyle::Small, small()),
            (TextStyle::Body, FontId::proportional(13.5)),
            (TextStyle::Button, FontId::proportional(13.5)),
            (TextStyle::Heading, FontId::proportional(18.0)),
            (TextStyle::Monospace, FontId::monospace(12.0)),
        ]);
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.spacing.slider_rail_height = 5.0;
        style.spacing.tooltip_width = 320.0;
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.spacing.scroll.floating_allocated_width = 10.0;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (PANEL, CARD);
        (visuals.extreme_bg_color, visuals.weak_text_color) = (GROUND, Some(WEAK));
        visuals.window_stroke = Stroke::new(1.0, LINE);
        visuals.selection.bg_fill = Color32::from_rgb(0x27, 0x53, 0x85);
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        visuals.handle_shape = egui::style::HandleShape::Circle;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
        widgets.noninteractive.fg_stroke.color = TEXT;
        widgets.inactive.fg_stroke.color = TEXT;
        for (state, fill) in [
            (&mut widgets.inactive, LINE),
            (&mut widgets.hovered, LINE.lerp_to_gamma(WEAK, 0.15)),
            (&mut widgets.active, LINE.lerp_to_gamma(WEAK, 0.3)),
            (&mut widgets.open, LINE.lerp_to_gamma(WEAK, 0.15)),
        ] {
            (state.bg_fill, state.weak_bg_fill) = (fill, fill);
            state.corner_radius = CornerRadius::same(4);
        }
    });
}

/// Gives each action a color by its name, the same in every view and every brain.
#[derive(Default)]
pub struct Palette(HashMap<String, (usize, Color32)>);

impl Palette {
    /// An action keeps its color while it is there. One that goes leaves its color to the next that comes, as in a rename.
    pub fn update(&mut self, brains: &[Brain]) {
        let actions = || brains.iter().flat_map(Brain::actions);
        let names = HashSet::<&str>::from_iter(actions().map(|action| action.name()));
        self.0.retain(|name, _| names.contains(name.as_str()));
        let taken = HashSet::<usize>::from_iter(self.0.values().map(|&(place, _)| place));
        let mut free = (0..).filter(|place| !taken.contains(place));
        for action in actions() {
            let known = self.0.get(action.name()).map(|&(place, _)| place);
            let place = known.or_else(|| free.next()).unwrap_or_default();
            let opaque = |[red, green, blue]: [u8; 3]| Color32::from_rgb(red, green, blue);
            // A brain's own color may be made for white paper.
            let own = action_color(action).map(opaque);
            let own =
                own.map(|it| it.lerp_to_gamma(Color32::WHITE, (0.45 - it.intensity()).max(0.0)));
            let color = own.unwrap_or(opaque(usual_color(place)));
            self.0.insert(action.name().into(), (place, color));
        }
    }

    pub fn color(&self, action: Option<&str>) -> Color32 {
        match action {
            Some(action) => self.0.get(action).map_or(WEAK, |&(_, color)| color),
            None => IDLE,
        }
    }
}

/// The color of text on a fill.
pub fn ink_on(fill: Color32) -> Color32 {
    if fill.intensity() < 0.42 {
        Color32::WHITE
    } else {
        GROUND
    }
}

pub fn panel() -> Frame {
    Frame::new().fill(PANEL).inner_margin(12)
}

pub fn card() -> Frame {
    Frame::new().fill(CARD).corner_radius(6).inner_margin(8)
}

/// The middle of the window.
pub fn center(margin: i8) -> CentralPanel {
    CentralPanel::default().frame(Frame::new().fill(GROUND).inner_margin(margin))
}
