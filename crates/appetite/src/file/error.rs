//! What is wrong with a brain, and how it is shown.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Element, Level, Origin, Renderer, Snippet};

use super::Place;

/// Why a brain did not load: all the mistakes that could be found at once.
///
/// `Display` shows each with its place, its line and how to mend it. So does `Debug`, since that
/// is what `unwrap` and a `main` that returns an error print.
///
/// ```
/// let error = appetite::Brain::parse("[actions.eat]\nwieght = 2").unwrap_err();
/// let mistake = &error.mistakes()[0];
/// assert_eq!((mistake.code(), mistake.line()), ("unknown-key", Some(2)));
/// assert!(mistake.help().contains("weight"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct BrainError {
    pub(super) mistakes: Vec<Mistake>,
    pub(super) left_out: usize,
    pub(super) files: Vec<PathBuf>,
}

impl BrainError {
    /// At least one and about fifty at most, by file and then by line.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// Every file that was read or looked for. A change to one of them may mend the brain.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// What `Display` gives, in color for a terminal.
    pub fn to_ansi(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let mistakes = self.mistakes.iter();
        let mut parts: Vec<_> = mistakes.map(|each| each.render(renderer)).collect();
        if self.left_out > 0 {
            parts.push(format!("… and {} more", self.left_out));
        }
        parts.join("\n\n")
    }
}

impl fmt::Display for BrainError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(&Renderer::plain()))
    }
}

impl fmt::Debug for BrainError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the file has mistakes\n\n{self}")
    }
}

impl std::error::Error for BrainError {}

/// One thing that is wrong with a brain. Its texts hold no control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    code: Code,
    message: String,
    help: String,
    file: String,
    excerpt: Option<Excerpt>,
    pub(super) place: Place,
}

impl Mistake {
    /// What sort of mistake it is, such as `unknown-key`. Unlike the message, this is stable.
    pub fn code(&self) -> &'static str {
        self.code.as_str()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// How to mend it.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// The path of the file that it is in, or `<text>`.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// Counted from 1. A mistake such as a file that cannot be read has none.
    pub fn line(&self) -> Option<usize> {
        self.excerpt.as_ref().map(|excerpt| excerpt.line)
    }

    /// In characters, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.excerpt.as_ref().map(|excerpt| excerpt.column)
    }

    /// What `Display` gives, in color for a terminal.
    pub fn to_ansi(&self) -> String {
        self.render(&Renderer::styled())
    }

    pub(super) fn new(code: Code, message: &str, help: &str) -> Self {
        Self {
            code,
            message: printable(message),
            help: printable(help),
            file: String::new(),
            excerpt: None,
            place: Place::default(),
        }
    }

    pub(super) fn in_file(self, file: &str) -> Self {
        let file = printable(file);
        Self { file, ..self }
    }

    pub(super) fn at(self, text: &str, place: Place) -> Self {
        let excerpt = Some(Excerpt::new(text, place.span()));
        Self {
            excerpt,
            place,
            ..self
        }
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = match self.code {
            Code::Warning(_) => Level::WARNING,
            _ => Level::ERROR,
        };
        let title = level.primary_title(&self.message).id(self.code());
        let report = |place: Element| {
            let help = Level::HELP.message(&self.help);
            renderer.render(&[title.element(place).element(help)])
        };
        let Some(Excerpt {
            line,
            column,
            text,
            marked,
        }) = &self.excerpt
        else {
            return report(Origin::path(&self.file).into());
        };
        let snippet = Snippet::source(text)
            .path(&self.file)
            .line_start(*line)
            .annotation(AnnotationKind::Primary.span(marked.clone()));
        // The renderer counts columns in the trimmed line.
        let counted = text[..marked.start].chars().count() + 1;
        let place = |column| format!(":{line}:{column}\n");
        report(snippet.into()).replacen(&place(counted), &place(*column), 1)
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.render(&Renderer::plain()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Unreadable,
    Encoding,
    Syntax,
    NewerFormat,
    Include,
    IncludeCycle,
    Limit,
    UnknownKey,
    UnknownName,
    WrongType,
    BadValue,
    BadName,
    BadExpression,
    Missing,
    Conflict,
    Unavailable,
    /// Something legal that is probably not meant.
    #[cfg_attr(not(feature = "internals"), expect(dead_code))]
    Warning(&'static str),
}

impl Code {
    fn as_str(self) -> &'static str {
        match self {
            Self::Unreadable => "unreadable",
            Self::Encoding => "encoding",
            Self::Syntax => "syntax",
            Self::NewerFormat => "newer-format",
            Self::Include => "include",
            Self::IncludeCycle => "include-cycle",
            Self::Limit => "limit",
            Self::UnknownKey => "unknown-key",
            Self::UnknownName => "unknown-name",
            Self::WrongType => "wrong-type",
            Self::BadValue => "bad-value",
            Self::BadName => "bad-name",
            Self::BadExpression => "bad-expression",
            Self::Missing => "missing",
            Self::Conflict => "conflict",
            Self::Unavailable => "unavailable",
            Self::Warning(code) => code,
        }
    }
}

/// The line that a mistake starts on, trimmed to what is around it.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    line: usize,
    column: usize,
    text: String,
    marked: Range<usize>,
}

impl Excerpt {
    /// How many bytes are kept before the mistake, of it, and after it.
    const KEPT: usize = 100;

    fn new(text: &str, span: Range<usize>) -> Self {
        let (earlier, rest) = text.split_at(text.floor_char_boundary(span.start));
        let before = earlier.rsplit('\n').next().unwrap_or("");
        let rest = rest.split('\n').next().unwrap_or("");
        let (marked, after) = rest.split_at(rest.ceil_char_boundary(span.len().min(Self::KEPT)));

        let from = before.ceil_char_boundary(before.len().saturating_sub(Self::KEPT));
        let to = after.floor_char_boundary(Self::KEPT);
        let dots = |is_cut| if is_cut { "…" } else { "" };
        let left = printable(&[dots(from > 0), &before[from..]].concat());
        let right = printable(&[&after[..to], dots(to < after.len())].concat());
        let marked = printable(marked);
        Self {
            line: earlier.matches('\n').count() + 1,
            column: before.chars().count() + 1,
            marked: left.len()..left.len() + marked.len(),
            text: [left, marked, right].concat(),
        }
    }
}

/// Keeps a file from moving a terminal's cursor, reordering its text, or flooding it.
fn printable(text: &str) -> String {
    let shown = |character: char| match character {
        '\t' | '\n' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().take(1000).map(shown).collect()
}
