//! Somebody at the studio's window, with a folder of their own.

use appetite_studio::Studio;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, ViewportEvent, ViewportId, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use std::cell::Cell;
use std::fs;
use std::path::PathBuf;
use std::rc::Rc;
use tempfile::TempDir;

/// The simulated length of a frame, in seconds.
const FRAME: f32 = 0.02;

pub struct User {
    pub harness: Harness<'static, Option<Studio>>,
    /// Whether each frame waits for the work of other threads, which then shows on the next.
    pub waits: Rc<Cell<bool>>,
    folder: TempDir,
}

impl User {
    /// Writes these files, and starts the studio on `names`: demos, or files in the folder.
    pub fn new(files: &[(&str, &[u8])], names: &[&str]) -> Self {
        let folder = tempfile::Builder::new()
            .prefix("my café ")
            .tempdir()
            .unwrap();
        for (name, bytes) in files {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        let path = |name: &&str| {
            if name.contains('.') {
                folder.path().join(name)
            } else {
                name.into()
            }
        };
        let names = Vec::from_iter(names.iter().map(path));
        let waits = Rc::new(Cell::new(true));
        let must_wait = waits.clone();
        let show = move |ui: &mut egui::Ui, studio: &mut Option<Studio>| {
            let studio = studio.get_or_insert_with(|| Studio::new(ui.ctx(), &names));
            studio.guard_closing(ui.ctx());
            studio.show(ui);
            if must_wait.get() {
                studio.wait();
            }
        };
        let builder = Harness::builder()
            .with_size([1500.0, 1300.0])
            .with_step_dt(FRAME);
        let mut user = Self {
            harness: builder.build_ui_state(show, None),
            waits,
            folder,
        };
        user.settle();
        user
    }

    pub fn with_brain(text: &str) -> Self {
        Self::new(&[("guard.toml", text.as_bytes())], &["guard.toml"])
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Writes a file as a text editor or a game would, and waits for the studio to notice.
    pub fn write(&mut self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
        self.wait(0.6);
    }

    /// Saves, and gives what `guard.toml` then holds.
    pub fn saved(&mut self) -> String {
        self.click("Save");
        self.read("guard.toml")
    }

    pub fn wait(&mut self, seconds: f32) {
        self.harness.run_steps((seconds / FRAME) as usize);
    }

    pub fn settle(&mut self) {
        self.harness.run_steps(6);
    }

    /// Every name and text in the window, in the order of drawing.
    pub fn texts(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive();
        let texts = nodes.filter_map(|node| node.accesskit_node().label().or(node.value()));
        texts.collect()
    }

    /// The first text that holds this.
    #[track_caller]
    pub fn sees(&self, part: &str) -> String {
        let found = self.texts().into_iter().find(|text| text.contains(part));
        found.unwrap_or_else(|| panic!("no `{part}` in {:#?}", self.texts()))
    }

    #[track_caller]
    pub fn sees_no(&self, part: &str) {
        let found = self.texts().into_iter().find(|text| text.contains(part));
        assert_eq!(found, None);
    }

    /// The actions from the top down.
    pub fn ranking(&self) -> Vec<String> {
        let texts = self.texts().into_iter();
        texts
            .filter_map(|text| {
                Some(
                    text.strip_prefix("Edit ")
                        .filter(|it| !it.contains(' '))?
                        .into(),
                )
            })
            .collect()
    }

    /// The rectangle of the last widget with this name, which is the one on top.
    #[track_caller]
    pub fn rect(&self, name: &str) -> Rect {
        let node = self.harness.query_all_by_label(name).last();
        node.unwrap_or_else(|| panic!("no `{name}` in {:#?}", self.texts()))
            .rect()
    }

    #[track_caller]
    pub fn number(&self, slider: &str) -> f64 {
        let node = self
            .harness
            .get_by_role_and_label(egui::accesskit::Role::Slider, slider);
        node.accesskit_node().numeric_value().unwrap()
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.click_at(self.rect(name).center(), PointerButton::Primary, 1);
    }

    pub fn click_at(&mut self, pos: Pos2, button: PointerButton, times: usize) {
        self.harness.hover_at(pos);
        for pressed in [true, false].repeat(times) {
            let modifiers = Modifiers::NONE;
            self.harness.event(Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers,
            });
        }
        self.settle();
    }

    /// A place in a widget, by fractions of its size from the bottom left.
    #[track_caller]
    pub fn within(&self, name: &str, x: f32, y: f32) -> Pos2 {
        self.rect(name).lerp_inside(vec2(x, 1.0 - y))
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        for share in [0.3, 0.6, 1.0, 1.0] {
            self.harness.hover_at(from.lerp(to, share));
        }
        self.harness.drop_at(to);
        self.settle();
    }

    /// Replaces what is in a field, a letter at a time.
    #[track_caller]
    pub fn enter(&mut self, name: &str, text: &str) {
        self.click(name);
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.key_press(Key::Backspace);
        for letter in text.chars() {
            self.harness.event(Event::Text(letter.into()));
        }
        self.press(Modifiers::NONE, Key::Enter);
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Clicks the window's close button, and says whether the window stays open.
    pub fn try_to_close(&mut self) -> bool {
        let window = self.harness.input_mut().viewports.entry(ViewportId::ROOT);
        window.or_default().events.push(ViewportEvent::Close);
        self.harness.step();
        let stays = self.has_sent(egui::ViewportCommand::CancelClose);
        self.settle();
        stays
    }

    /// Presses a button, and says whether that closes the window.
    pub fn closes_with(&mut self, button: &str) -> bool {
        self.harness.get_by_label(button).click_accesskit();
        self.harness.step();
        let closes = self.has_sent(egui::ViewportCommand::Close);
        self.settle();
        closes
    }

    fn has_sent(&self, command: egui::ViewportCommand) -> bool {
        let output = &self.harness.output().viewport_output[&ViewportId::ROOT];
        output.commands.contains(&command)
    }
}
