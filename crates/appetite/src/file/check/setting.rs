//! Reads one value of the tree as a number, a flag or a list, and reports a value of another type.
//!
//! Every reader gives `None` for a mistake that it has reported. Callers go on with a default, so
//! that the rest of the file is checked too.

use std::ops::Range as Span;

use crate::curve::Range;
use crate::file::{Code, Entry, Item, Place, Report, Value, quoted};
use crate::time::{self, MOST_SECONDS, Nanos};

/// A value with its key. The items of a list go by the key of the list.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub key: &'a str,
    pub key_place: Place,
    pub value: &'a Value,
    pub place: Place,
    pub report: &'a Report,
    in_list: bool,
}

impl<'a> Setting<'a> {
    pub fn new(entry: &'a Entry, report: &'a Report) -> Self {
        Self {
            key: &entry.key,
            key_place: entry.place,
            value: &entry.item.value,
            place: entry.item.place,
            report,
            in_list: false,
        }
    }

    /// A value that no file holds, such as a default.
    pub(super) fn unwritten(key: &'a str, value: &'a Value, report: &'a Report) -> Self {
        Self {
            key,
            key_place: Place::default(),
            value,
            place: Place::default(),
            report,
            in_list: false,
        }
    }

    pub fn flag(self) -> Option<bool> {
        match self.value {
            Value::Bool(flag) => Some(*flag),
            _ => self.wrong_type("true or false", "true"),
        }
    }

    pub fn text(self) -> Option<&'a str> {
        match self.value {
            Value::Text(text) => Some(text),
            _ => self.wrong_type("text in quotes", "\"name\""),
        }
    }

    pub fn number(self) -> Option<f32> {
        let number = self.precise_number()?;
        // A CPU that flushes to zero would make 0 of a subnormal number, where 0 may be a mistake.
        let least = f64::from(f32::MIN_POSITIVE);
        let is_subnormal = (least / f64::from(1 << 24)..least).contains(&number.abs());
        Some(if is_subnormal {
            least.copysign(number)
        } else {
            number
        } as f32)
    }

    pub fn between(self, low: f32, high: f32) -> Option<f32> {
        let number = self.number()?;
        self.require((low..=high).contains(&number), || {
            format!("from {low} to {high}")
        })?;
        Some(number)
    }

    pub fn at_least(self, low: f32) -> Option<f32> {
        let number = self.number()?;
        self.require(number >= low, || format!("at least {low}"))?;
        Some(number)
    }

    pub fn positive(self) -> Option<f32> {
        let number = self.number()?;
        self.require(number > 0.0, || "above 0".into())?;
        Some(number)
    }

    /// A whole number. A number too large for a `u32` saturates, which is as good as no limit.
    pub fn count(self, least: u32) -> Option<u32> {
        let number = self.precise_number()?;
        let is_count = number.fract() == 0.0 && number >= least.into();
        self.require(is_count, || format!("a whole number, at least {least}"))?;
        Some(number as u32)
    }

    pub fn seconds(self) -> Option<Nanos> {
        let seconds = self.precise_number()?;
        let is_time = (0.0..=MOST_SECONDS).contains(&seconds);
        self.require(is_time, || format!("from 0 to {MOST_SECONDS} seconds"))?;
        Some(time::from_seconds(seconds))
    }

    /// A list of exactly `N` numbers, written like `form`.
    pub fn numbers<const N: usize>(self, form: &str) -> Option<[f32; N]> {
        let items = self.list(form)?;
        if items.len() != N {
            let message = format!(
                "{} needs {N} numbers, but has {}",
                self.subject(),
                items.len()
            );
            let commas = if items.len() > N {
                ", with a point in decimals: 0.5, not 0,5"
            } else {
                ""
            };
            return self.refuse(Code::BadValue, message, format!("write `{form}`{commas}"));
        }
        Self::all(items.map(Self::number))?.try_into().ok()
    }

    /// Two different numbers, in either order.
    pub(super) fn range(self) -> Option<Range> {
        let [low, high] = self.numbers("[low, high]")?;
        if low == high {
            let help = "its ends must differ within the seven digits that a 32-bit float keeps";
            self.refuse(Code::BadValue, "this range is empty", help)
        } else if !(high - low).is_finite() {
            let help = "its ends may be about 3.4e38 apart";
            self.refuse(Code::BadValue, "this range is too wide", help)
        } else {
            Some(Range { low, high })
        }
    }

    pub fn list(self, example: &str) -> Option<impl ExactSizeIterator<Item = Self> + use<'a>> {
        let Value::List(items) = self.value else {
            return self.wrong_type("a list", example);
        };
        Some(items.iter().map(move |Item { value, place }| Self {
            value,
            place: *place,
            in_list: true,
            ..self
        }))
    }

    /// The items of a list, or else this value alone.
    pub fn one_or_more(self) -> Vec<Self> {
        match self.value {
            Value::List(_) => self.list("").into_iter().flatten().collect(),
            _ => vec![self],
        }
    }

    pub fn entries(self) -> Option<impl ExactSizeIterator<Item = Self> + use<'a>> {
        match self.value {
            Value::Table(table) => Some(table.0.iter().map(|entry| Self::new(entry, self.report))),
            _ => self.wrong_type("a table", &format!("{}.NAME = …", self.key)),
        }
    }

    /// Refuses `count` things where `owner` may have only `most`.
    pub fn limit(self, count: usize, most: usize, owner: &str, things: &str) -> Option<()> {
        if count <= most {
            return Some(());
        }
        let message = format!("{owner} may have at most {most} {things}");
        self.refuse_key(Code::Limit, message, format!("this one has {count}"))
    }

    /// Where some bytes of a text value are in the file, or the whole value's place if escapes have shifted them.
    pub fn place_within(self, span: Span<usize>) -> Place {
        let (Value::Text(text), Some(source)) = (self.value, self.place.source) else {
            return self.place;
        };
        let written = self.report.written(self.place);
        let unclosed = written.trim_end_matches(['"', '\'']);
        match unclosed.strip_suffix(text.as_str()) {
            Some(quotes) if !text.is_empty() => {
                let start = self.place.span().start + quotes.len();
                Place::new(source, start + span.start..start + span.end)
            }
            _ => self.place,
        }
    }

    pub fn refuse<T>(
        self,
        code: Code,
        message: impl AsRef<str>,
        help: impl AsRef<str>,
    ) -> Option<T> {
        self.report.add(code, self.place, message, help);
        None
    }

    pub fn refuse_key<T>(
        self,
        code: Code,
        message: impl AsRef<str>,
        help: impl AsRef<str>,
    ) -> Option<T> {
        self.report.add(code, self.key_place, message, help);
        None
    }

    pub fn wrong_type<T>(self, wanted: &str, example: &str) -> Option<T> {
        let found = match self.value {
            Value::Bool(true) => "true",
            Value::Bool(false) => "false",
            Value::Integer(_) | Value::Float(_) => "a number",
            Value::Text(_) => "text",
            Value::Datetime(_) => "a date or a time of day",
            Value::List(_) => "a list",
            Value::Table(_) => "a table",
        };
        let unquoted = match self.value {
            Value::Text(text) => text.trim().replace(',', "."),
            _ => String::new(),
        };
        let fits_unquoted = wanted.contains("a number")
            && unquoted.parse().is_ok_and(f32::is_finite)
            || wanted.contains("false") && unquoted.parse::<bool>().is_ok();
        let help = match (self.value, wanted) {
            _ if fits_unquoted => format!("write {unquoted}, without quotes"),
            (Value::Text(_), "a number") => {
                "write a plain number: units, constants and expressions do not go here".to_owned()
            }
            (Value::Text(_), _) if matches!(self.key, "include" | "waive") => {
                format!("move `{}` up, above the first `[table]`", self.key)
            }
            _ => format!("write it as in `{example}`"),
        };
        let message = format!("{} must be {wanted}, but is {found}", self.subject());
        self.refuse(Code::WrongType, message, help)
    }

    /// Refuses a number that is not what `rule` describes.
    pub fn require(self, holds: bool, rule: impl Fn() -> String) -> Option<()> {
        if holds {
            return Some(());
        }
        let written = quoted(self.report.written(self.place));
        let message = format!("{} cannot be {written}", self.subject());
        self.refuse(Code::BadValue, message, format!("it must be {}", rule()))
    }

    pub fn precise_number(self) -> Option<f64> {
        let number = match *self.value {
            Value::Integer(number) => number as f64,
            Value::Float(number) => number,
            _ => return self.wrong_type("a number", "1"),
        };
        let rule = || "a finite number, within about ±3.4e38".into();
        self.require((number as f32).is_finite(), rule)?;
        Some(number)
    }

    /// Like `collect`, but it goes on after a `None`, so that every item reports its mistakes.
    pub fn all<T>(items: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
        Vec::from_iter(items).into_iter().collect()
    }

    fn subject(self) -> String {
        let prefix = if self.in_list { "an item of " } else { "" };
        format!("{prefix}{}", quoted(self.key))
    }
}
