//! Cuts the text of an expression into tokens.

use std::ops::Range;

use super::Binary;

/// Words that cannot name an input, a constant, a field or a curve.
pub const RESERVED: [&str; 7] = ["and", "or", "not", "if", "true", "false", "target"];

/// Why some text is not an expression.
#[derive(Debug)]
pub struct Malformed {
    pub span: Range<usize>,
    pub message: String,
    pub help: String,
    /// Whether the fault is only that the expression is too long or too deep.
    pub past_limit: bool,
}

impl Malformed {
    pub(super) fn new(
        span: Range<usize>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self {
            span,
            message: message.into(),
            help: help.into(),
            past_limit: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Number(f32),
    Name(&'a str),
    Operator(Binary),
    Not,
    Bang,
    Open,
    Close,
    Comma,
    Dot,
    End,
}

/// Longer signs come first, so that `<=` is not read as `<`.
const SIGNS: [(&str, Token); 18] = [
    ("||", Token::Operator(Binary::Or)),
    ("&&", Token::Operator(Binary::And)),
    ("<=", Token::Operator(Binary::LessOrEqual)),
    (">=", Token::Operator(Binary::GreaterOrEqual)),
    ("==", Token::Operator(Binary::Equal)),
    ("!=", Token::Operator(Binary::NotEqual)),
    ("<", Token::Operator(Binary::Less)),
    (">", Token::Operator(Binary::Greater)),
    ("+", Token::Operator(Binary::Add)),
    ("-", Token::Operator(Binary::Subtract)),
    ("*", Token::Operator(Binary::Multiply)),
    ("/", Token::Operator(Binary::Divide)),
    ("^", Token::Operator(Binary::Power)),
    ("!", Token::Bang),
    ("(", Token::Open),
    (")", Token::Close),
    (",", Token::Comma),
    (".", Token::Dot),
];

/// Signs from other languages and from word processors, each with the sign to write instead.
const FOREIGN_SIGNS: [(&str, &str); 20] = [
    ("===", "=="),
    ("=>", ">="),
    ("=<", "<="),
    ("<>", "!="),
    ("~=", "!="),
    ("**", "^"),
    ("=", "=="),
    ("&", "and"),
    ("|", "or"),
    ("?", "if(condition, a, b)"),
    ("[", "("),
    ("]", ")"),
    (";", ","),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("×", "*"),
    ("÷", "/"),
    ("−", "-"),
    ("–", "-"),
];

/// Every token with its bytes. The last is [`Token::End`].
pub(super) fn tokens(text: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, Malformed> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    if rest
        .strip_prefix('=')
        .is_some_and(|after| !after.starts_with(['=', '<', '>']))
    {
        let start = text.len() - rest.len();
        return Err(Malformed::new(
            start..start + 1,
            "an expression does not start with `=`, as a spreadsheet's formula does",
            "leave it out, and write functions in lower case with commas, as in `if(a < 30, 1, 0)`",
        ));
    }
    while !rest.is_empty() {
        let start = text.len() - rest.len();
        let (token, length) = first_token(rest, start)?;
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    tokens.push((Token::End, text.len()..text.len()));
    Ok(tokens)
}

pub fn is_identifier(text: &str) -> bool {
    !text.is_empty() && identifier(text) == text
}

fn first_token(rest: &str, start: usize) -> Result<(Token<'_>, usize), Malformed> {
    if digits(rest.strip_prefix('.').unwrap_or(rest)) > 0 {
        return number(rest, start);
    }
    let word = identifier(rest);
    let token = match word {
        "" => return sign(rest, start),
        "and" => Token::Operator(Binary::And),
        "or" => Token::Operator(Binary::Or),
        "not" => Token::Not,
        "true" => Token::Number(1.0),
        "false" => Token::Number(0.0),
        name => Token::Name(name),
    };
    Ok((token, word.len()))
}

fn sign(rest: &str, start: usize) -> Result<(Token<'_>, usize), Malformed> {
    let ours = SIGNS.iter().find(|(sign, _)| rest.starts_with(sign));
    let length = ours.map_or(0, |(sign, _)| sign.len());
    let mut foreign = FOREIGN_SIGNS.iter();
    if let Some((sign, mended)) =
        foreign.find(|(sign, _)| sign.len() > length && rest.starts_with(sign))
    {
        return Err(Malformed::new(
            start..start + sign.len(),
            format!("`{sign}` has no meaning in an expression"),
            format!("write `{mended}`"),
        ));
    }
    if let Some((_, token)) = ours {
        return Ok((*token, length));
    }
    let stray = &rest[..rest.ceil_char_boundary(1)];
    let help = match stray {
        "%" => "there are no percentages or remainders: write 50% as 0.5, or in the input's units",
        "\"" | "'" => "expressions hold only numbers: write a name without quotes",
        _ => "the operators are + - * / ^ < <= > >= == != and or not",
    };
    let message = format!("`{stray}` has no meaning in an expression");
    Err(Malformed::new(start..start + stray.len(), message, help))
}

fn number(rest: &str, start: usize) -> Result<(Token<'_>, usize), Malformed> {
    let mut end = digits(rest);
    if let Some(fraction) = rest[end..].strip_prefix('.') {
        end += 1 + digits(fraction);
    }
    if let Some(exponent) = rest[end..].strip_prefix(['e', 'E']) {
        let unsigned = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        if digits(unsigned) > 0 {
            end = rest.len() - unsigned.len() + digits(unsigned);
        }
    }
    let written = &rest[..end];
    let suffix = identifier(&rest[end..]);
    let span = start..start + end + suffix.len();
    if !suffix.is_empty() {
        let message = format!("`{written}{suffix}` is neither a number nor a name");
        let help = "a number takes no unit or separator, and a product needs its `*`";
        return Err(Malformed::new(span, message, help));
    }
    // By way of f64, as a TOML number goes, so that 0.1 and "0.1" round alike.
    match written.parse::<f64>().map(|value| value as f32) {
        Ok(value) if value.is_finite() => Ok((Token::Number(value), end)),
        _ => Err(Malformed::new(
            span,
            "this number is too large",
            "numbers go up to about 3.4e38",
        )),
    }
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The identifier that the text starts with, which may be empty.
fn identifier(text: &str) -> &str {
    if !text.starts_with(|first| first == '_' || unicode_ident::is_xid_start(first)) {
        return "";
    }
    let end = text.find(|next| !unicode_ident::is_xid_continue(next));
    &text[..end.unwrap_or(text.len())]
}
