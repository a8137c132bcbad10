//! A game's own Rust library. It carries Appetite's C functions, and works on their crowds directly.
//!
//! Make it a `cdylib` that depends on `appetite` and `appetite-c`. Ship it in place of Appetite's library, under that
//! file's name, so that both sides call the same code. Never hand a crowd from one library to another.
//! A panic in your own function ends the process, unless you catch it.
//!
//! C# declares the function below like this, and passes it `crowd.NativeHandle`:
//!
//! ```csharp
//! [DllImport("appetite_c")]
//! [return: MarshalAs(UnmanagedType.U1)]
//! static extern bool game_starve(SafeHandle crowd, float amount);
//! ```
//!
//! A game that shares no crowd with its engine needs only the crate `appetite`.
#![allow(unsafe_code, reason = "it exports a function")]

use appetite_c::Crowd;

/// Makes every agent hungrier, in one call from the engine. Returns whether that worked.
#[unsafe(no_mangle)]
pub extern "C" fn game_starve(crowd: Option<&Crowd>, amount: f32) -> bool {
    let outcome = crowd.and_then(|crowd| crowd.with(|crowd| starve(crowd, amount)));
    matches!(outcome, Some(Ok(())))
}

/// Ordinary Rust, which knows nothing of C.
fn starve(crowd: &mut appetite::Crowd, amount: f32) -> Result<(), appetite::Error> {
    for agent in Vec::from_iter(crowd.agents().map(|agent| agent.id())) {
        let hunger = crowd.agent(agent)?.input("hunger")?.unwrap_or_default();
        crowd.set(agent, "hunger", hunger + amount)?;
    }
    Ok(())
}
