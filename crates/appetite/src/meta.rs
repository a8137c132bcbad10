//! The game's own notes in a brain file.

/// A value under a `meta` key, handed to the game untouched.
///
/// ```
/// let brain = appetite::Brain::parse("actions.wave.meta = { animation = 'wave', speed = 2 }")?;
/// let meta = brain.action("wave").and_then(|wave| wave.meta()).unwrap();
/// assert_eq!(meta.get("animation").and_then(|name| name.as_str()), Some("wave"));
/// assert_eq!(meta.get("speed").and_then(|speed| speed.as_f64()), Some(2.0));
/// # Ok::<(), appetite::BrainError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Meta {
    /// `true` or `false`.
    Bool(bool),
    /// A number written without a point or an exponent.
    Integer(i64),
    /// Any other number.
    Float(f64),
    /// Text in quotes.
    Text(String),
    /// A date, a time of day or both, as TOML writes it.
    Datetime(String),
    /// Values in brackets.
    List(Vec<Meta>),
    /// Keys and values, in file order.
    Table(Vec<(String, Meta)>),
}

impl Meta {
    /// The value under a key, if this is a table that has it.
    pub fn get(&self, key: &str) -> Option<&Meta> {
        let (_, value) = self.as_table()?.iter().find(|(name, _)| name == key)?;
        Some(value)
    }

    /// The value, if this is `true` or `false`.
    pub fn as_bool(&self) -> Option<bool> {
        match *self {
            Self::Bool(value) => Some(value),
            _ => None,
        }
    }

    /// The value, if this is a whole number, whether written `2` or `2.0`.
    pub fn as_i64(&self) -> Option<i64> {
        match *self {
            Self::Integer(value) => Some(value),
            Self::Float(value) if value.fract() == 0.0 => i64::try_from(value as i128).ok(),
            _ => None,
        }
    }

    /// The value, if this is a number of either kind.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Integer(value) => Some(value as f64),
            Self::Float(value) => Some(value),
            _ => None,
        }
    }

    /// The value, if this is text.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The items, if this is a list.
    pub fn as_list(&self) -> Option<&[Meta]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    /// The keys and values, if this is a table.
    pub fn as_table(&self) -> Option<&[(String, Meta)]> {
        match self {
            Self::Table(entries) => Some(entries),
            _ => None,
        }
    }
}

/// `nan` equals `nan` here, so that a brain always equals itself.
impl PartialEq for Meta {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Integer(a), Self::Integer(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a == b || a.is_nan() && b.is_nan(),
            (Self::Text(a), Self::Text(b)) | (Self::Datetime(a), Self::Datetime(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Table(a), Self::Table(b)) => a == b,
            _ => false,
        }
    }
}

macro_rules! convert {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Meta {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

convert!(bool => Bool, i32 => Integer, u32 => Integer, i64 => Integer, f32 => Float, f64 => Float);
convert!(&str => Text, String => Text);

impl<T: Into<Meta>> From<Vec<T>> for Meta {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<Meta>, const N: usize> From<[T; N]> for Meta {
    fn from(items: [T; N]) -> Self {
        Vec::from(items).into()
    }
}
