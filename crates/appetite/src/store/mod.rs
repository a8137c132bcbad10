//! Containers that know nothing of brains. None allocates once it has grown, and each can be
//! copied into an older copy's buffers, which is what makes snapshots cheap.

mod chains;
mod column;
mod heap;
mod lists;
mod shards;

pub(crate) use chains::{Chains, Head, Slab};
pub(crate) use column::{Column, Flags, Rows};
pub(crate) use heap::Heap;
pub(crate) use lists::Lists;
pub(crate) use shards::Shards;

/// Implements `Clone` with a `clone_from` that reuses each field's buffers, as the derived one does not.
macro_rules! clone_in_place {
    ($name:ident $(<$($parameter:ident),*>)? { $($field:ident),* $(,)? }) => {
        impl $(<$($parameter: Clone),*>)? Clone for $name $(<$($parameter),*>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use clone_in_place;
