//! The commands whose keys are plain values, each declared once for scripts and recordings.

use crate::{AgentId, TargetId};
use std::time::Duration;

/// A row gives a command's name and keys in a script, and the call that carries it out.
/// That makes a [`Command`], which the crowd's own method hands to `Crowd::record`.
macro_rules! commands {
    (|$crowd:ident| $($name:literal: $variant:ident { $($key:ident: $type:ty),* } => $call:expr;)*) => {
        #[cfg_attr(not(feature = "script"), allow(dead_code, reason = "only scripts record"))]
        pub(crate) enum Command<'a> {
            $($variant { $($key: $type),* },)*
        }

        #[cfg(feature = "script")]
        mod script {
            use super::*;
            use crate::script::json::Object;
            use crate::script::line::{Argument, Line};
            use crate::script::Refusal;
            use crate::{Crowd, Order, Ticket, Unbar};

            impl<'a> Command<'a> {
                /// Each command's name, and the keys that it takes besides `do`.
                pub const KEYS: &'static [(&'static str, &'static [&'static str])] = &[$(($name, &[$(stringify!($key)),*])),*];

                pub fn play($crowd: &mut Crowd, line: &'a Line) -> Result<(), Refusal> {
                    match line.command {
                        $($name => {
                            $(let $key = <$type as Argument>::read(line, stringify!($key))?;)*
                            $call
                        })*
                        other => unreachable!("`{other}` is listed as a command, but is not carried out"),
                    }
                    Ok(())
                }

                pub fn write(&self, out: &mut Vec<u8>) {
                    match *self {
                        $(Self::$variant { $($key),* } => {
                            Object::new().key("do", $name)$(.optional(stringify!($key), $key.written()))*.write(out)
                        })*
                    }
                }
            }
        }
    };
}

commands! { |crowd|
    "seed": Seed { value: u64 } => crowd.set_seed(value);
    "remove_brain": RemoveBrain { brain: &'a str } => crowd.remove_brain(brain)?;
    "despawn": Despawn { agent: AgentId } => crowd.despawn(agent);
    "swap": Swap { agent: AgentId, brain: &'a str } => crowd.swap(agent, brain)?;
    "remove_target": RemoveTarget { kind: &'a str, id: Option<TargetId>, agent: Option<AgentId> }
        => crowd.remove(&kind, id, agent)?;
    "order": Order { agent: AgentId, action: &'a str, target: Option<TargetId>, priority: Option<f32>, queue: Option<bool> }
        => crowd.give_order(agent, Order { action, target, priority, is_queued: queue == Some(true) })?;
    "claim": Claim { agent: AgentId, kind: &'a str, id: TargetId, ticket: Option<u64> } => match ticket {
        Some(count) => drop(crowd.claim_with(Ticket::new(agent, count), kind, id)?),
        None => crowd.claim(agent, kind, id)?,
    };
    "release": Release { agent: AgentId, kind: &'a str, id: TargetId, ticket: Option<u64> } => match ticket {
        Some(count) => drop(crowd.release_with(Ticket::new(agent, count), kind, id)?),
        None => crowd.release(agent, kind, id)?,
    };
    "tell": Tell { agent: AgentId, kind: &'a str, id: TargetId, radius: f32 } => crowd.tell(agent, kind, id, radius)?;
    "cancel": Cancel { agent: AgentId, orders: Option<bool> } => crowd.cancel_run(agent, orders == Some(true))?;
    "wake": Wake { agent: AgentId } => crowd.wake(agent)?;
    "lock": Lock { agent: AgentId, on: bool } => crowd.lock(agent, on)?;
    "pause": Pause { agent: AgentId, on: bool } => crowd.pause(agent, on)?;
    "enable": Enable { agent: AgentId, name: &'a str, on: bool } => crowd.enable(agent, name, on)?;
    "withdraw": Withdraw { agent: AgentId, action: &'a str, on: bool } => crowd.withdraw(agent, action, on)?;
    "bar": Bar { agent: AgentId, action: &'a str, target: Option<TargetId>, seconds: Duration }
        => crowd.bar(agent, action, target, seconds)?;
    "unbar": Unbar { agent: Option<AgentId>, kind: Option<&'a str>, id: Option<TargetId> } => match (kind, id) {
        (None, Some(_)) => return Err("an `id` names a target only within its kind: say which with `kind`".into()),
        _ => crowd.unbar(Unbar { agent, kind, id })?,
    };
    "reset_cooldown": ResetCooldown { agent: AgentId, action: &'a str } => crowd.reset_cooldown(agent, action)?;
}
