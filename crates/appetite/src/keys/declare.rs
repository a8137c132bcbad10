//! The macro that declares a table of keys.

/// Declares a [`Keys`](super::Keys) constant, the builders' methods, and the values that `diff` compares.
///
/// ```text
/// TABLE = "noun", built by Builder, read into Struct {
///     /// Help.
///     key: Type = default, set by hand, unset by method => Effect as field;
/// }
/// ```
///
/// | part | when it is needed |
/// |---|---|
/// | `= default` | The key has a fixed default. |
/// | `set by hand` | The builder's method is written in `build`, as it must be for a table or a list. |
/// | `unset by method` | A layer can unset the key with `false`. This names the builder's method for that. |
/// | `=> Effect` | The table is `read into` a struct: `Scoring` or `Unseen`, or `Ignored` if `diff` leaves the key out. |
/// | `as field` | The struct's field is not named after the key. |
macro_rules! declare {
    ($table:ident = $noun:literal $(, built by $builder:ident)* $(, read into $checked:ident)? { $($rows:tt)+ }) => {
        declare!(@table $table $noun { $($rows)+ });
        declare!(@each [$($builder)*] [$($checked)?] $table { $($rows)+ });
    };
    (@each [$($builder:ident)*] [$($checked:ident)?] $table:ident $rows:tt) => {
        $(declare!(@builder $builder $rows);)*
        $(declare!(@checked $checked $table $rows);)?
    };

    (@table $table:ident $noun:literal {$(
        $(#[doc = $doc:literal])+
        $key:ident: $type:ident $(($($detail:tt)+))? $(= $default:literal)?
        $(, set by $hand:ident)? $(, unset by $unsetter:ident)? $(=> $effect:ident $(as $field:ident)?)?;
    )+}) => {
        pub const $table: Keys = Keys {
            declared: &[$(Key {
                name: stringify!($key),
                value: $type $(($($detail)+))?,
                default: declare!(@text $($default)?),
                can_unset: declare!(@text $($unsetter)?).is_some(),
                doc: concat!($($doc),+),
            }),+],
            ..Keys::plain($noun, &[])
        };
    };
    (@text) => { None::<&str> };
    (@text $token:tt) => { Some(stringify!($token)) };

    (@builder $builder:ident {$(
        $(#[doc = $doc:literal])+
        $key:ident: $type:ident $(($($detail:tt)+))? $(= $default:literal)?
        $(, set by $hand:ident)? $(, unset by $unsetter:ident)? $(=> $effect:ident $(as $field:ident)?)?;
    )+}) => {
        impl build::$builder {$(
            declare!(@setter $($hand)? $type [$($($detail)+)?] $key
                concat!($($doc,)+ $(" The default is `", stringify!($default), "`.")?));
            $(
                #[doc = concat!("In a layer, unsets the `", stringify!($key), "` of the brain below.")]
                pub fn $unsetter(self) -> Self {
                    Self(self.0.set(stringify!($key), draft::UNSET))
                }
            )?
        )+}
    };

    // A type with no arm here fails to compile, unless its key is `set by hand`.
    (@setter hand $($rest:tt)+) => {};
    (@setter Flag $($rest:tt)+) => { declare!(@method flag(value: bool) $($rest)+); };
    (@setter FlagOrSeconds $($rest:tt)+) => { declare!(@setter Flag $($rest)+); };
    (@setter Number $($rest:tt)+) => { declare!(@method number(value: impl Into<f64>) $($rest)+); };
    (@setter Positive $($rest:tt)+) => { declare!(@setter Number $($rest)+); };
    (@setter AtLeast $($rest:tt)+) => { declare!(@setter Number $($rest)+); };
    (@setter Between $($rest:tt)+) => { declare!(@setter Number $($rest)+); };
    (@setter Count $($rest:tt)+) => { declare!(@method number(count: u32) $($rest)+); };
    (@setter Seconds $($rest:tt)+) => { declare!(@method number(seconds: impl Into<f64>) $($rest)+); };
    (@setter Time $($rest:tt)+) => {
        declare!(@method expression(seconds: impl Into<build::Expression>) $($rest)+);
    };
    (@setter PositiveTime $($rest:tt)+) => { declare!(@setter Time $($rest)+); };
    (@setter Word $($rest:tt)+) => { declare!(@setter Name $($rest)+); };
    (@setter Name $($rest:tt)+) => { declare!(@method text(name: &str) $($rest)+); };
    (@setter Text $($rest:tt)+) => { declare!(@setter Name $($rest)+); };
    (@setter Reference $($rest:tt)+) => { declare!(@setter Name $($rest)+); };
    (@setter OneOrMore $($rest:tt)+) => { declare!(@setter References $($rest)+); };
    (@setter References $($rest:tt)+) => {
        declare!(@method texts(names: impl IntoIterator<Item = impl AsRef<str>>) $($rest)+);
    };
    (@setter Range $($rest:tt)+) => {
        declare!(@method range(low: impl Into<f64>, high: impl Into<f64>) $($rest)+);
    };
    (@setter Points [$size:literal] $($rest:tt)+) => {
        declare!(@method points(points: impl IntoIterator<Item = [impl Into<f64>; $size]>) [] $($rest)+);
    };
    (@setter Combine $($rest:tt)+) => { declare!(@method combine(combine: crate::Combine) $($rest)+); };
    (@setter Expression $($rest:tt)+) => {
        declare!(@method expression(expression: impl Into<build::Expression>) $($rest)+);
    };
    (@setter Meta $($rest:tt)+) => {
        /// Sets one key of `meta`, the game's own notes.
        pub fn meta(self, key: &str, value: impl Into<crate::Meta>) -> Self {
            Self(self.0.set_in("meta", key, value.into().into()))
        }
    };
    (@method $to_value:ident($($argument:ident: $type:ty),+) $detail:tt $key:ident $doc:expr) => {
        #[doc = $doc]
        pub fn $key(self, $($argument: $type),+) -> Self {
            Self(self.0.set(stringify!($key), draft::$to_value($($argument),+)))
        }
    };

    (@checked $checked:ident $table:ident {$(
        $(#[doc = $doc:literal])+
        $key:ident: $type:ident $(($($detail:tt)+))? $(= $default:literal)?
        $(, set by $hand:ident)? $(, unset by $unsetter:ident)? => $effect:ident $(as $field:ident)?;
    )+}) => {
        #[cfg(feature = "internals")]
        impl super::checked::ToEntries for crate::definition::$checked {
            fn to_entries<'a>(&'a self, scope: super::checked::Scope<'a>) -> Vec<super::checked::Entry<'a>> {
                let entries = [$(declare!(@entry self scope $table $key $effect $($field)? $key)),+];
                entries.into_iter().flatten().collect()
            }
        }
    };
    (@is_unseen Scoring) => { false };
    (@is_unseen Unseen) => { true };
    (@entry $self:ident $scope:ident $table:ident $key:ident Ignored $field:ident) => { None };
    (@entry $self:ident $scope:ident $table:ident $key:ident $effect:ident $field:ident $($unused:ident)?) => {
        Some($scope.entry($table.declaration(stringify!($key)), declare!(@is_unseen $effect), &$self.$field))
    };
}

pub(super) use declare;
