//! Opens the studio's window.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use appetite_studio::Studio;
use clap::Parser;
use std::path::PathBuf;
use std::process::ExitCode;

/// Write a brain, see it think, and tune it
#[derive(Parser)]
#[command(
    name = "appetite-studio",
    version,
    after_help = "\
Examples:
  appetite-studio                            the village
  appetite-studio guard.toml                 a brain by itself
  appetite-studio scenario.toml              a world of your own
  appetite-studio skirmish sniper.toml       a demo, with your brain in it
  appetite-studio session.jsonl guard.toml   a game's recording, beside the brain that it ran"
)]
struct Arguments {
    /// A demo's name, a scenario or a recording, and any number of brains [default: village]
    #[arg(value_name = "WHAT")]
    names: Vec<PathBuf>,
}

struct Window(Studio);

impl eframe::App for Window {
    /// Closing is guarded here, since `ui` is not called while the window is minimized.
    fn logic(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        self.0.guard_closing(context);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.0.show(ui);
    }
}

fn main() -> ExitCode {
    let Arguments { names } = Arguments::parse();
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default()
            .with_inner_size([1440.0, 900.0])
            .with_min_inner_size([960.0, 600.0]),
        ..Default::default()
    };
    let start = |creation: &eframe::CreationContext| {
        Ok(Box::new(Window(Studio::new(&creation.egui_ctx, &names))) as _)
    };
    match eframe::run_native("Appetite Studio", options, Box::new(start)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!(
                "error: cannot open a window: {error}\nhelp: the studio needs a display, and OpenGL"
            );
            ExitCode::FAILURE
        }
    }
}
