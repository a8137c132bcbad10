//! An argument of any type that a script may leave out. The `godot` crate allows a `Variant` no default.

use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;

/// To scripts, a `Variant` whose default is null.
#[derive(Clone, Debug, Default)]
pub struct Optional(Variant);

impl Optional {
    pub fn given(&self) -> Option<&Variant> {
        (!self.0.is_nil()).then_some(&self.0)
    }
}

// SAFETY: the trait is there so that calls can share a default. The only default that can be made outside this
// module is null, which holds nothing to share.
#[allow(unsafe_code, reason = "a default's type must have this trait")]
unsafe impl GodotImmutable for Optional {}

impl GodotConvert for Optional {
    type Via = Variant;

    fn godot_shape() -> GodotShape {
        Variant::godot_shape()
    }
}

impl ToGodot for Optional {
    type Pass = ByValue;

    fn to_godot(&self) -> Variant {
        self.0.clone()
    }
}

impl FromGodot for Optional {
    fn try_from_godot(value: Variant) -> Result<Self, ConvertError> {
        Ok(Self(value))
    }
}
