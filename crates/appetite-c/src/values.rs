//! Named values, by their names.

use crate::crowd::{Crowd, Name, on};
use crate::questions::view;
use crate::raw::{Text, put};
use crate::status::Status;
use appetite::{Field, Input, Kind};
use std::mem::MaybeUninit;

/// Writes an agent's input by the name of one of its `values`. appetite_crowd_set takes that name's index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_set_named(
    crowd: *mut Crowd,
    agent: u64,
    input: Name,
    value: Text,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        let input: Input = it.handle(input)?;
        Ok(it.crowd.set_named(agent, input, value.get("value")?)?)
    })
}

/// Writes a `shared` input by the name of one of its `values`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn appetite_crowd_set_shared_named(
    crowd: *mut Crowd,
    input: Name,
    value: Text,
) -> Status {
    on(unsafe { crowd.as_ref() }, |it| {
        let input: Input = it.handle(input)?;
        Ok(it.crowd.set_shared_named(input, value.get("value")?)?)
    })
}

/// The number that stands for one of a field's `values`, until a brain is added, reloaded or removed. It is for
/// appetite_crowd_set_target: a sensor answers with the name's index in the asking agent's brain.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_field_value(
    crowd: Option<&Crowd>,
    kind: Name,
    field: Name,
    value: Text,
    number: Option<&mut MaybeUninit<f32>>,
) -> Status {
    on(crowd, |it| {
        let kind: Kind = it.handle(kind)?;
        let field: Field = it.handle(field)?;
        let found = it.crowd.field_value(kind, field, value.get("value")?)?;
        put(number, "number", found)
    })
}

/// The name of the value that an agent's input has. 0 if the input has no `values`, or its number stands for none.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_input_name(
    crowd: Option<&Crowd>,
    agent: u64,
    input: Name,
    name: Option<&mut MaybeUninit<Name>>,
) -> Status {
    on(crowd, |it| {
        let input: Input = it.handle(input)?;
        let found = it.crowd.agent(agent)?.input_name(input)?;
        put(name, "name", found.map_or(0, |text| it.names.number(text)))
    })
}

/// The name of the value that appetite_crowd_field gives, or 0 if it has none.
#[unsafe(no_mangle)]
pub extern "C" fn appetite_crowd_field_name(
    crowd: Option<&Crowd>,
    agent: u64,
    kind: Name,
    id: u64,
    field: Name,
    name: Option<&mut MaybeUninit<Name>>,
) -> Status {
    on(crowd, |it| {
        let field: Field = it.handle(field)?;
        let found = match view(it, agent, kind, id)? {
            Some(target) => target.field_name(field)?.map(String::from),
            None => None,
        };
        put(name, "name", found.map_or(0, |text| it.names.number(&text)))
    })
}
