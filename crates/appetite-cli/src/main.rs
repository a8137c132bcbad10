//! The `appetite` command: arguments in, text out.

mod bench;
mod check;
mod curve;
mod decide;
mod describe;
mod diff;
mod expect;
mod failure;
mod import;
mod lines;
mod map;
mod new;
mod numbers;
mod outcomes;
mod picture;
mod recording;
mod replay;
mod run;
mod script;
mod situation;
mod test;
mod text;
mod tune;
mod why_not;

use appetite::Brain;
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use failure::Failure;
use std::io::Write;
use std::process::ExitCode;

/// Utility AI for game characters: try, explain, prove, script and time brains.
///
/// A brain is a TOML file that lists what a character can do, and how much it wants each thing.
#[derive(Parser)]
#[command(
    name = "appetite",
    bin_name = "appetite",
    version,
    max_term_width = 100
)]
#[command(after_help = text::examples(&[
    ("appetite run village", "watch a village live for ten minutes"),
    ("appetite new", "write a brain and a world to start from"),
    ("appetite decide brain.toml --set hunger=80", "see what it chooses, and why"),
    ("appetite help decide", "more on one command"),
]))]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write a small, commented brain and scenario to start from
    New(new::Arguments),
    /// Read a brain back in plain words
    Describe(describe::Arguments),
    /// Make one decision, and show every score behind it
    Decide(decide::Arguments),
    /// Say what keeps an action from winning, and what would make it win
    WhyNot(why_not::Arguments),
    /// Show a brain's mistakes, and warn of what is probably not meant
    Check(check::Arguments),
    /// Prove a brain's expectations, or try a scenario's on many seeds
    Test(test::Arguments),
    /// Propose the edits after which a brain's expectations are proved
    Tune(tune::Arguments),
    /// Plot curves, or the considerations of a brain
    Curve(curve::Arguments),
    /// Draw which action wins over two inputs
    Map(map::Arguments),
    /// Say where two brains choose differently, and how often
    Diff(diff::Arguments),
    /// Turn the curves of a Godot or Unity file into a brain's
    Import(import::Arguments),
    /// Simulate a world, and report what its agents did
    Run(run::Arguments),
    /// Drive a crowd with JSON Lines, from a file or a pipe
    Script(script::Arguments),
    /// Rerun or search a recording, or see where another brain would have chosen otherwise
    Replay(replay::Arguments),
    /// Turn a recorded moment into an expectation, to add to a brain
    Expect(expect::Arguments),
    /// Time a brain's decisions in a large crowd
    Bench(bench::Arguments),
    /// Print a JSON Schema of the brain file, for editors
    #[command(after_help = text::examples(&[
        ("appetite schema > brain.schema.json", "then begin a brain with `#:schema ./brain.schema.json`"),
    ]))]
    Schema,
    /// Print a script that lets a shell complete this command
    #[command(after_help = text::examples(&[
        ("source <(appetite completions bash)", "for this session of bash"),
        ("appetite completions fish | source", "for this session of fish"),
    ]))]
    Completions {
        /// The shell to print it for
        shell: Shell,
    },
}

fn main() -> ExitCode {
    let command = read_arguments().command;
    let mut out = anstream::stdout().lock();
    let outcome = carry_out(command, &mut out).and_then(|()| Ok(out.flush()?));
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn read_arguments() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| {
        // The error quotes what was typed, so make it again from text that is safe to show.
        let printable = std::env::args_os().map(|word| text::printable(&word.to_string_lossy()));
        let error = Arguments::try_parse_from(printable).err().unwrap_or(error);
        error.exit()
    })
}

fn carry_out(command: Command, out: &mut dyn Write) -> Result<(), Failure> {
    match command {
        Command::New(arguments) => new::new(&arguments, out),
        Command::Describe(arguments) => describe::describe(&arguments, out),
        Command::Decide(arguments) => decide::decide(&arguments, out),
        Command::WhyNot(arguments) => why_not::why_not(&arguments, out),
        Command::Check(arguments) => check::check(&arguments, out),
        Command::Test(arguments) => test::test(&arguments, out),
        Command::Tune(arguments) => tune::tune(&arguments, out),
        Command::Curve(arguments) => curve::curve(&arguments, out),
        Command::Map(arguments) => map::map(&arguments, out),
        Command::Diff(arguments) => diff::diff(&arguments, out),
        Command::Import(arguments) => import::import(&arguments, out),
        Command::Run(arguments) => run::run(&arguments, out),
        Command::Script(arguments) => script::script(&arguments, out),
        Command::Replay(arguments) => replay::replay(&arguments, out),
        Command::Expect(arguments) => expect::expect(&arguments, out),
        Command::Bench(arguments) => bench::bench(&arguments, out),
        Command::Schema => Ok(out.write_all(Brain::SCHEMA.as_bytes())?),
        Command::Completions { shell } => {
            // The generator panics if it cannot write, so it is not given the pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "appetite", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}
