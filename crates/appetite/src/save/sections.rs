//! The tagged, optional sections that follow the first part of a save in format 2.
//!
//! A section holds one field of one sort of record, for those records where it is not the default.
//! So a save pays only for what it uses, and a new field needs one line here and no new format.

use super::SaveError;
use super::format::Contents;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(super) const MALFORMED: SaveError =
    SaveError::Impossible("its contents do not follow the format");

/// The records of one sort, in the order in which they are saved.
macro_rules! records {
    (crowd, $contents:ident, $iter:ident) => {
        std::iter::once($contents)
    };
    (actions, $contents:ident, $iter:ident) => {
        $contents
            .brains
            .$iter()
            .flat_map(|brain| brain.actions.$iter())
    };
    (agents, $contents:ident, $iter:ident) => {
        $contents
            .brains
            .$iter()
            .flat_map(|brain| brain.agents.$iter())
    };
    (bars, $contents:ident, $iter:ident) => {
        records!(agents, $contents, $iter).flat_map(|agent| agent.bars.$iter())
    };
    (runs, $contents:ident, $iter:ident) => {
        records!(agents, $contents, $iter).flat_map(|agent| agent.run.$iter())
    };
    (targets, $contents:ident, $iter:ident) => {
        $contents
            .kinds
            .$iter()
            .flat_map(|kind| kind.targets.$iter())
    };
}

macro_rules! sections {
    ($($tag:literal: $records:ident.$field:ident,)*) => {
        #[cfg(test)]
        const TAGS: &[&str] = &[$($tag),*];

        pub(super) fn write(contents: &Contents, mut bytes: Vec<u8>) -> Vec<u8> {
            $(bytes = write_one($tag, records!($records, contents, iter).map(|it| &it.$field), bytes);)*
            bytes
        }

        fn read_tagged(contents: &mut Contents, tag: &str, body: &[u8]) -> Result<(), SaveError> {
            match tag {
                $($tag => read_one(body, records!($records, contents, iter_mut).map(|it| &mut it.$field)),)*
                // Going on without it would lose what the player had.
                _ => Err(SaveError::NewerSection(tag.into())),
            }
        }
    };
}

sections! {
    "other actions": crowd.other_actions,
    "ever set": crowd.ever_set,
    "ever set shared": crowd.ever_set_shared,
    "others starved": crowd.others_starved,
    "spends": actions.spends_from,
    "other uses": agents.other_uses,
    "imposed bars": agents.imposed_bars,
    "streaks": agents.streaks,
    "withdrawn": agents.withdrawn,
    "tried": bars.tried,
    "earlier failures": bars.earlier_failures,
    "priority": runs.priority,
    "step offset": runs.step_offset,
    "set aside": targets.set_aside,
    "remembers targets": actions.remembers_targets,
    "parties": crowd.parties,
    "cooldowns": agents.cooldowns,
    "orders": agents.orders,
    "visits": agents.visits,
    "pick kind": bars.kind,
    "job": runs.job,
    "values": crowd.value_lists,
    "grid kinds": crowd.grid_kinds,
    "facing": agents.facing,
    "memory": targets.memory,
}

pub(super) fn read(contents: &mut Contents, mut bytes: &[u8]) -> Result<(), SaveError> {
    let mut tags = Vec::new();
    while !bytes.is_empty() {
        let ((tag, body), rest): ((&str, &[u8]), _) =
            postcard::take_from_bytes(bytes).or(Err(MALFORMED))?;
        if tags.contains(&tag) {
            return Err(SaveError::Impossible("a section is there twice"));
        }
        read_tagged(contents, tag, body)?;
        tags.push(tag);
        bytes = rest;
    }
    Ok(())
}

pub(super) fn append(value: &impl Serialize, bytes: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(value, bytes).expect("plain data can always be written to a vector")
}

/// Each value comes after the number of records that were passed over before it.
fn write_one<'a, T: Default + PartialEq + Serialize + 'a>(
    tag: &str,
    fields: impl Iterator<Item = &'a T>,
    bytes: Vec<u8>,
) -> Vec<u8> {
    let mut body = Vec::new();
    let mut passed_over = 0_u64;
    for field in fields {
        if *field == T::default() {
            passed_over += 1;
        } else {
            body = append(&(std::mem::take(&mut passed_over), field), body);
        }
    }
    if body.is_empty() {
        bytes
    } else {
        append(&(tag, body), bytes)
    }
}

fn read_one<'a, T: DeserializeOwned + 'a>(
    mut body: &[u8],
    mut fields: impl Iterator<Item = &'a mut T>,
) -> Result<(), SaveError> {
    while !body.is_empty() {
        let ((passed_over, value), rest) = postcard::take_from_bytes(body).or(Err(MALFORMED))?;
        *fields.nth(passed_over).ok_or(MALFORMED)? = value;
        body = rest;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::{CHECKSUM, HEADER};
    use super::*;

    /// A section that no frozen save has could change its meaning unnoticed.
    #[test]
    fn every_section_is_in_a_frozen_save() {
        let mut unused = TAGS.to_vec();
        for file in std::fs::read_dir("tests/fixtures").unwrap() {
            let file = file.unwrap().path();
            if file.extension() != Some("save".as_ref()) {
                continue;
            }
            let save = std::fs::read(file).unwrap();
            let contents = &save[HEADER..save.len() - CHECKSUM];
            let (_, mut rest) = postcard::take_from_bytes::<Contents>(contents).unwrap();
            while let Ok(((tag, _), after)) = postcard::take_from_bytes::<(&str, &[u8])>(rest) {
                unused.retain(|it| *it != tag);
                rest = after;
            }
        }
        assert!(unused.is_empty(), "add a fixture that has {unused:?}");
    }
}
