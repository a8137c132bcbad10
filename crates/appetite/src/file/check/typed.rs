//! Reads a key as it is declared: its type, its limits and its default.

use super::{Record, Setting};
use crate::definition::{Combine, Hold};
use crate::file::{Code, Value, quoted};
use crate::keys::Type;
use crate::meta::Meta;
use crate::time::Nanos;

pub const COMBINES: [(&str, Combine); 6] = [
    ("product", Combine::Product),
    ("compensated", Combine::Compensated),
    ("geomean", Combine::Geomean),
    ("min", Combine::Min),
    ("mean", Combine::Mean),
    ("max", Combine::Max),
];

impl Record<'_> {
    /// `None` if the key is absent or has a mistake.
    pub(super) fn optional<T: FromSetting>(&self, key: &str) -> Option<T> {
        self.read(key, |setting| {
            T::read(setting, self.keys.declaration(key).value)
        })
    }

    /// The key's default stands in if the key is absent or has a mistake.
    pub(super) fn value<T: FromSetting>(&self, key: &str) -> T {
        let declared = self.keys.declaration(key).value;
        self.read_or_default(key, |setting| T::read(setting, declared))
    }

    /// The same, for a value that takes more than its type to read.
    pub(super) fn read_or_default<T>(&self, key: &str, reader: impl Fn(Setting) -> Option<T>) -> T {
        let default = || {
            let text = self.keys.declaration(key).default?;
            let value = (text.parse().map(Value::Bool))
                .or_else(|_| text.parse().map(Value::Float))
                .unwrap_or_else(|_| Value::Text(text.trim_matches('"').into()));
            reader(Setting::unwritten(key, &value, self.report))
        };
        let value = self.read(key, &reader).or_else(default);
        value.expect("the key is declared with a valid default")
    }
}

/// A value that can be read without knowing the rest of the brain.
pub(super) trait FromSetting: Sized {
    fn read(setting: Setting, declared: Type) -> Option<Self>;
}

impl FromSetting for bool {
    fn read(setting: Setting, _: Type) -> Option<Self> {
        setting.flag()
    }
}

impl FromSetting for f32 {
    fn read(setting: Setting, declared: Type) -> Option<Self> {
        match declared {
            Type::Number => setting.number(),
            Type::Positive => setting.positive(),
            Type::AtLeast(low) => setting.at_least(low),
            Type::Between(low, high) => setting.between(low, high),
            _ => unreachable!("`{}` is not declared as a number", setting.key),
        }
    }
}

impl FromSetting for u32 {
    fn read(setting: Setting, declared: Type) -> Option<Self> {
        match declared {
            Type::Count(least) => setting.count(least),
            _ => unreachable!("`{}` is not declared as a count", setting.key),
        }
    }
}

impl FromSetting for usize {
    fn read(setting: Setting, declared: Type) -> Option<Self> {
        u32::read(setting, declared).map(|count| count as Self)
    }
}

impl FromSetting for Nanos {
    fn read(setting: Setting, declared: Type) -> Option<Self> {
        let time = setting.seconds()?;
        if !matches!(declared, Type::PositiveTime | Type::Positive) {
            return Some(time);
        }
        let rule = || format!("above 0, or `false` for no {}", setting.key);
        setting.require(setting.precise_number()? > 0.0, rule)?;
        Some(time.max(1))
    }
}

impl FromSetting for Hold {
    fn read(setting: Setting, _: Type) -> Option<Self> {
        match setting.value {
            Value::Bool(true) => Some(Self::Always),
            Value::Bool(false) => Some(Self::Never),
            Value::Integer(_) | Value::Float(_) => match setting.seconds()? {
                0 => Some(Self::Never),
                time => Some(Self::For(time)),
            },
            _ => setting.wrong_type("true, false or a number of seconds", "hold = 1.5"),
        }
    }
}

impl FromSetting for Combine {
    fn read(setting: Setting, _: Type) -> Option<Self> {
        let name = setting.text()?;
        let known = COMBINES.iter().find(|(known, _)| *known == name);
        known.map(|(_, combine)| *combine).or_else(|| {
            let names = Type::combines().into_iter();
            let help = setting.report.help_for_unknown(name, names, "leave it out");
            let message = format!("{} is not a way to combine", quoted(name));
            setting.refuse(Code::BadValue, message, help)
        })
    }
}

impl FromSetting for Meta {
    fn read(setting: Setting, _: Type) -> Option<Self> {
        setting.entries().map(|_| setting.value.into())
    }
}
