//! Measures the studio with a large crowd and a long run: its frames, its waits and its memory.
//!
//! It drives the app at up to 60 frames a second with no window, so a frame's time is all that the
//! interface's thread does, down to the triangles, and nothing of what a graphics card does.

use appetite_sandbox::{Demo, Setup};
use appetite_studio::Studio;
use clap::Parser;
use egui::{
    Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, pos2, vec2,
};
use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_micros(16_667);

#[derive(Parser)]
struct Arguments {
    /// Scrub through a recording of the village, in the place of running it live
    #[arg(long)]
    recording: bool,
    #[arg(long, default_value_t = 1000)]
    agents: u64,
    #[arg(long, default_value_t = 60)]
    minutes: u64,
}

struct Driver {
    context: Context,
    studio: Studio,
    started: Instant,
    /// Those of the last frame, each with its middle.
    texts: Vec<(String, Pos2)>,
    frames: Vec<Duration>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments {
        recording,
        agents,
        minutes,
    } = Arguments::parse();
    let length = Duration::from_secs(60 * minutes);
    let folder = tempfile::tempdir()?;
    let mut driver = match recording {
        true => read(folder.path().join("village.jsonl"), agents, length)?,
        false => run(agents, length),
    };

    let mut waits = Vec::new();
    let row = driver.find(|text| text.starts_with("villager 5") || text == "agent 5");
    for click in 0..100 {
        // Each lands far from the last.
        let moment = driver.moment();
        let at = pos2(110.0 + (click * 337 % 500) as f32, row.y);
        let started = Instant::now();
        driver.click(at);
        while driver.moment() == moment && started.elapsed().as_secs() < 10 {
            driver.frame(Vec::new());
        }
        waits.push(started.elapsed());
    }
    driver.report("frames while scrubbing");
    report("from a click to its explanation", &mut waits);
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!(
        "peak memory: {}",
        peak.map_or("not known on this system", str::trim)
    );
    Ok(())
}

fn run(agents: u64, length: Duration) -> Driver {
    let mut driver = Driver::new(&[]);
    driver.press("8");
    let key = Key::Enter;
    let modifiers = Modifiers::NONE;
    driver.frame(vec![Event::Text(agents.to_string())]);
    driver.frame(vec![Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    }]);
    (0..1200).for_each(|_| driver.frame(Vec::new()));
    driver.find(|text| text.starts_with(&agents.to_string()));
    driver.report("frames of the world at 1x");

    driver.press("1×");
    driver.press("100×");
    let started = Instant::now();
    while driver.clock() < length {
        driver.frame(Vec::new());
    }
    println!(
        "{:.0?} of the world took {:.0?}",
        driver.clock(),
        started.elapsed()
    );
    driver.report("frames of the world at full speed");
    driver.press("Timeline");
    driver
}

fn read(path: PathBuf, agents: u64, length: Duration) -> Result<Driver, Box<dyn Error>> {
    let setup = Setup {
        agents: Some(agents),
        ..Setup::default()
    };
    let mut simulation = Demo::ALL[0].start(&setup)?;
    simulation.crowd_mut().start_recording_to(&path)?;
    simulation.run_until(length)?;
    simulation.crowd_mut().stop_recording()?;
    drop(simulation);

    let started = Instant::now();
    let megabytes = path.metadata()?.len() / 1_000_000;
    let mut driver = Driver::new(&[path]);
    while driver.clock() < length {
        driver.frame(Vec::new());
    }
    println!("{megabytes} MB were read in {:.0?}", started.elapsed());
    driver.report("frames while reading");
    Ok(driver)
}

impl Driver {
    fn new(names: &[PathBuf]) -> Self {
        let context = Context::default();
        let mut driver = Self {
            studio: Studio::new(&context, names),
            started: Instant::now(),
            texts: Vec::new(),
            frames: Vec::new(),
            context,
        };
        (0..30).for_each(|_| driver.frame(Vec::new()));
        driver.frames.clear();
        driver
    }

    fn frame(&mut self, events: Vec<Event>) {
        let began = Instant::now();
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(1440.0, 900.0));
        let input = RawInput {
            screen_rect: Some(screen),
            time: Some(self.started.elapsed().as_secs_f64()),
            events,
            ..RawInput::default()
        };
        let mut output = self.context.run_ui(input, |ui| self.studio.show(ui));
        self.texts = Vec::from_iter(output.shapes.iter().filter_map(|shape| match &shape.shape {
            Shape::Text(text) => Some((
                text.galley.text().into(),
                text.visual_bounding_rect().center(),
            )),
            _ => None,
        }));
        std::hint::black_box(
            self.context
                .tessellate(std::mem::take(&mut output.shapes), 1.0),
        );
        output.drop_without_applying_deltas();
        self.frames.push(began.elapsed());
        std::thread::sleep(FRAME.saturating_sub(began.elapsed()));
    }

    fn click(&mut self, pos: Pos2) {
        let button = PointerButton::Primary;
        let modifiers = Modifiers::NONE;
        let event = |pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        };
        self.frame(vec![Event::PointerMoved(pos), event(true)]);
        self.frame(vec![event(false)]);
    }

    fn press(&mut self, label: &str) {
        self.click(self.find(|text| text == label));
        (0..30).for_each(|_| self.frame(Vec::new()));
    }

    fn find(&self, is_it: impl Fn(&str) -> bool) -> Pos2 {
        let found = self.texts.iter().find(|(text, _)| is_it(text));
        found
            .unwrap_or_else(|| panic!("it is not among {:?}", self.texts))
            .1
    }

    /// What the agent's panel says of the moment on show.
    fn moment(&self) -> Option<String> {
        let mut texts = self.texts.iter().map(|(text, _)| text);
        texts
            .find(|text| text.starts_with("At ") || text.contains("the nearest, at"))
            .cloned()
    }

    fn clock(&self) -> Duration {
        let seconds = self
            .texts
            .iter()
            .filter(|(text, _)| text.contains(':') && text.contains('.'))
            .find_map(|(text, _)| {
                text.split(':').try_fold(0.0, |sum, part| {
                    Some(sum * 60.0 + part.parse::<f64>().ok()?)
                })
            });
        Duration::from_secs_f64(seconds.unwrap_or(0.0))
    }

    fn report(&mut self, what: &str) {
        report(what, &mut std::mem::take(&mut self.frames));
    }
}

fn report(what: &str, times: &mut [Duration]) {
    times.sort_unstable();
    let [median, nearly_all, worst] =
        [50, 99, 100].map(|share| times[(times.len() - 1) * share / 100]);
    println!(
        "{what} ({}): median {median:.1?}, 99% {nearly_all:.1?}, worst {worst:.1?}",
        times.len()
    );
}
