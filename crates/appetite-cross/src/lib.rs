//! Fixed scripts, and hashes of all that they make a crowd do. `cargo xtask test cross` builds this
//! for each CPU, and compares the answers.

mod colony;
mod frame;
mod guards;
mod load;
mod probes;
mod random;
mod script;
mod town;

pub use frame::Frame;
pub use script::Script;

use appetite::{Save, Simd};
use std::error::Error;
use std::fmt::Write;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// Every script, always in the same order.
pub fn scripts() -> Result<Vec<Script>> {
    let mut scripts = probes::scripts()?;
    scripts.extend(town::scripts()?);
    scripts.push(colony::script()?);
    scripts.extend(guards::scripts()?);
    Ok(scripts)
}

/// Answers one of four requests:
///
/// - `sets`: the vector instructions that this CPU has, a line each.
/// - `play SET`: plays every script. Each line is a script, a part of it and a value, between tabs.
/// - `resume SET`, and below it an answer to `play`: goes on from the saves in that answer.
/// - `tick SET AGENTS TICKS`, and below it a brain: does that much work, to be timed from outside.
pub fn answer(request: &str) -> Result<String> {
    let (command, played) = request.split_once('\n').unwrap_or((request, ""));
    let mut answer = String::new();
    match command.split_once(' ') {
        None if command == "sets" => {
            for simd in Simd::available() {
                writeln!(answer, "{simd}")?;
            }
        }
        Some(("play", set)) => {
            for script in scripts()? {
                play(&script, simd(set)?, &mut answer)?;
            }
        }
        Some(("resume", set)) => {
            for script in scripts()? {
                resume(&script, simd(set)?, played, &mut answer)?;
            }
        }
        Some(("tick", words)) => writeln!(answer, "{} events", load::tick(words, played)?)?,
        _ => return Err(format!("unknown request `{command}`").into()),
    }
    Ok(answer)
}

fn play(script: &Script, simd: Simd, answer: &mut String) -> Result {
    let name = &script.name;
    let mut crowd = script.begin(simd)?;
    for number in 0..script.frames {
        if number == script.saved_at() {
            writeln!(answer, "{name}\tsave\t{}", to_hex(&crowd.save().to_bytes()))?;
        }
        let frame = script.play(&mut crowd, number)?;
        writeln!(answer, "{name}\ttickets {number}\t{}", frame.tickets())?;
        writeln!(answer, "{name}\tframe {number}\t{}", frame.hash(&crowd))?;
    }
    Ok(())
}

fn resume(script: &Script, simd: Simd, played: &str, answer: &mut String) -> Result {
    let name = &script.name;
    let start = format!("{name}\tsave\t");
    let save = played.lines().find_map(|line| line.strip_prefix(&start));
    let save = from_hex(save.ok_or(format!("there is no save of `{name}`"))?)?;
    let mut crowd = script.resume(simd, &Save::from_bytes(&save)?)?;
    for number in script.saved_at()..script.frames {
        let frame = script.play(&mut crowd, number)?;
        writeln!(answer, "{name}\tframe {number}\t{}", frame.hash(&crowd))?;
    }
    Ok(())
}

fn simd(name: &str) -> Result<Simd> {
    let mut sets = Simd::available().into_iter();
    let simd = sets.find(|simd| simd.name() == name);
    Ok(simd.ok_or(format!("this CPU has no `{name}`"))?)
}

fn to_hex(bytes: &[u8]) -> String {
    String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}")))
}

fn from_hex(text: &str) -> Result<Vec<u8>> {
    let byte = |digits| Ok(u8::from_str_radix(str::from_utf8(digits)?, 16)?);
    text.as_bytes().chunks(2).map(byte).collect()
}
