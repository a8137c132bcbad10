//! Turns the text of an expression into an [`Expr`], by precedence climbing.

use std::ops::Range;

use super::token::{Malformed, Token, tokens};
use super::{Binary, Expr, Node, Term, Unary};

pub(crate) const MOST_CHARACTERS: usize = 4096;
const MOST_DEPTH: usize = 64;

/// Each built-in function, with how it is called.
pub(crate) const FUNCTIONS: [(&str, &str); 12] = [
    ("min", "min(a, b, …)"),
    ("max", "max(a, b, …)"),
    ("clamp", "clamp(value, low, high)"),
    ("abs", "abs(value)"),
    ("sqrt", "sqrt(value)"),
    ("exp", "exp(value)"),
    ("ln", "ln(value)"),
    ("floor", "floor(value)"),
    ("mod", "mod(a, b)"),
    ("sin", "sin(radians)"),
    ("cos", "cos(radians)"),
    ("if", "if(condition, a, b)"),
];

/// What names mean where an expression stands. An unknown name is reported, and parsing
/// goes on with a 0 in its place, so that one load finds every such name.
pub trait Names {
    fn value(&self, name: &str, span: Range<usize>) -> Option<Node>;
    /// The name after `target.`
    fn field(&self, name: &str, span: Range<usize>) -> Option<Node>;
    /// Whether a name other than `target` can have a dot after it.
    fn has_fields(&self, owner: &str) -> bool;
    fn field_of_need(&self, name: &str, span: Range<usize>) -> Option<Node>;
    /// Whether a name is that of an input with `values`.
    fn has_values(&self, name: &str) -> bool;
    /// Empty for a plain number.
    fn values(&self, term: Term) -> &[String];
    fn unknown_named_value(&self, term: Term, name: &str, span: Range<usize>);
    /// Reports nothing, since the name may be that of a built-in function.
    fn curve(&self, name: &str) -> Option<usize>;
    fn unknown_function(&self, name: &str, span: Range<usize>);
}

pub fn parse(text: &str, names: &dyn Names) -> Result<Expr, Malformed> {
    if text.chars().nth(MOST_CHARACTERS).is_some() {
        let message = format!("an expression may be at most {MOST_CHARACTERS} characters long");
        return Err(past_limit(0..text.len(), message));
    }
    let mut parser = Parser {
        text,
        names,
        tokens: tokens(text)?,
        next: 0,
        depth: 0,
        after_prefix: None,
        uncompared: Vec::new(),
        last_test: None,
        nodes: Vec::new(),
        spans: Vec::new(),
    };
    parser.expression(Level::Or)?;
    if parser.peek() != Token::End {
        return Err(parser.expected_operator());
    }
    if let Some(&(node, term)) = parser.uncompared.first() {
        let span = parser.spans[node].clone();
        let (name, first) = (&text[span.clone()], &names.values(term)[0]);
        let help = format!(
            "test it, as in `{name}.{first}`, or compare it by `==` with one that has the same `values`"
        );
        return Err(Malformed::new(
            span,
            format!("`{name}` has named values, and is not a number"),
            help,
        ));
    }
    Ok(Expr {
        text: text.to_owned(),
        nodes: parser.nodes,
        spans: parser.spans,
    })
}

/// From loosest to tightest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Negation,
    Power,
}

/// An operator's own level, and that of its right side.
fn levels(operator: Binary) -> (Level, Level) {
    match operator {
        Binary::Or => (Level::Or, Level::And),
        Binary::And => (Level::And, Level::Not),
        Binary::Add | Binary::Subtract => (Level::Sum, Level::Product),
        Binary::Multiply | Binary::Divide => (Level::Product, Level::Negation),
        Binary::Power => (Level::Power, Level::Negation),
        _ => (Level::Comparison, Level::Sum),
    }
}

/// A place in the nodes, or why there is none.
type Parsed = Result<usize, Malformed>;

struct Parser<'a> {
    text: &'a str,
    names: &'a dyn Names,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
    depth: usize,
    /// The token that follows the latest `-`, `not` or `^`.
    after_prefix: Option<usize>,
    /// The nodes that read a named value, and have yet to be compared with another.
    uncompared: Vec<(usize, Term)>,
    /// The node of the latest test of a named value, such as `stance.fight`.
    last_test: Option<usize>,
    nodes: Vec<Node>,
    spans: Vec<Range<usize>>,
}

impl<'a> Parser<'a> {
    /// Reads on for as long as the operators are at least this tight.
    fn expression(&mut self, loosest: Level) -> Parsed {
        let start = self.span().start;
        let mut left = self.operand(loosest)?;
        let mut compared = false;
        while let Token::Operator(operator) = self.peek() {
            let (level, right_level) = levels(operator);
            if level < loosest {
                break;
            }
            if compared && level == Level::Comparison {
                let help = "join two with `and`, as in `0 < a and a < 1`";
                return Err(self.malformed("comparisons do not chain", help));
            }
            compared = level == Level::Comparison;
            self.next += 1;
            let right = match level {
                Level::Power => self.operand_of_prefix(right_level)?,
                _ => self.expression(right_level)?,
            };
            if matches!(operator, Binary::Equal | Binary::NotEqual) {
                self.note_comparison([left, right]);
            }
            left = self.push(Node::Binary(operator, left, right), start);
        }
        Ok(left)
    }

    fn note_comparison(&mut self, sides: [usize; 2]) {
        if let [.., (left, a), (right, b)] = self.uncompared[..]
            && [left, right] == sides
            && self.names.values(a) == self.names.values(b)
        {
            self.uncompared.truncate(self.uncompared.len() - 2);
        }
    }

    fn operand(&mut self, loosest: Level) -> Parsed {
        let span = self.span();
        match self.peek() {
            Token::Number(value) => {
                self.next += 1;
                Ok(self.push(Node::Number(value), span.start))
            }
            Token::Name(name) => self.named(name),
            Token::Operator(Binary::Subtract) => self.negation(),
            Token::Not | Token::Bang if loosest <= Level::Not => self.not(),
            Token::Open => {
                let is_counted = self.after_prefix == Some(self.next);
                self.next += 1;
                let inner = if is_counted {
                    self.expression(Level::Or)?
                } else {
                    self.nested(Level::Or)?
                };
                self.close(span)?;
                Ok(inner)
            }
            _ => Err(self.expected_value()),
        }
    }

    fn negation(&mut self) -> Parsed {
        let start = self.advance().start;
        let operand = self.operand_of_prefix(Level::Negation)?;
        // A negative number is one node, like any other number.
        if let Node::Number(value) = self.nodes[operand] {
            self.nodes.pop();
            self.spans.pop();
            return Ok(self.push(Node::Number(-value), start));
        }
        Ok(self.push(Node::Unary(Unary::Negate, operand), start))
    }

    fn not(&mut self) -> Parsed {
        let is_bang = self.peek() == Token::Bang;
        let start = self.advance().start;
        let operand = self.operand_of_prefix(Level::Not)?;
        // A node's span leaves out the parentheses around it.
        let is_bare = self.spans[operand].end == self.end();
        if let Node::Binary(operator, ..) = self.nodes[operand]
            && levels(operator).0 == Level::Comparison
            && !matches!(operator, Binary::Min | Binary::Max | Binary::Modulo)
            && self.last_test != Some(operand)
            && is_bang
            && is_bare
        {
            return Err(Malformed::new(
                start..self.end(),
                "`!` before a comparison can be read in two ways",
                "add parentheses: `!(a == b)` or `(!a) == b`",
            ));
        }
        Ok(self.push(Node::Unary(Unary::Not, operand), start))
    }

    fn named(&mut self, name: &str) -> Parsed {
        let span = self.advance();
        let start = span.start;
        let node = match (name, self.peek()) {
            ("target", _) => self.field(span)?,
            (_, Token::Dot) if self.names.has_fields(name) => {
                self.next += 1;
                let Token::Name(field) = self.peek() else {
                    let help = format!("write it as in `{name}.quality`");
                    return Err(self.malformed("a field's name is missing", help));
                };
                let end = self.advance().end;
                self.names.field_of_need(field, start..end)
            }
            ("if", _) | (_, Token::Open) => return self.call(name, span),
            (_, Token::Dot) if !self.names.has_values(name) => {
                let help = "write `target.FIELD` for a field of the target, and an input's name alone; only a need's own `when` can read its label";
                return Err(Malformed::new(span, "only `target` has fields", help));
            }
            _ => self.names.value(name, span),
        };
        let read = self.push(node.unwrap_or(Node::Number(0.0)), start);
        let term = node.and_then(Node::as_term);
        let named = term.filter(|&term| !self.names.values(term).is_empty());
        if self.peek() == Token::Dot && (named.is_some() || node.is_none()) {
            return self.test(read, named);
        }
        self.uncompared.extend(named.map(|term| (read, term)));
        Ok(read)
    }

    /// The `.fight` of `stance.fight`. There is no term if the name before it has a mistake.
    fn test(&mut self, read: usize, term: Option<Term>) -> Parsed {
        self.next += 1;
        let Token::Name(name) = self.peek() else {
            return Err(
                self.malformed("a value's name is missing", "write it as in `stance.fight`")
            );
        };
        let span = self.advance();
        let index = term.and_then(|term| {
            let index = self
                .names
                .values(term)
                .iter()
                .position(|known| known == name);
            if index.is_none() {
                self.names.unknown_named_value(term, name, span.clone());
            }
            index
        });
        let index = self.push(Node::Number(index.unwrap_or(0) as f32), span.start);
        let test = self.push(
            Node::Binary(Binary::Equal, read, index),
            self.spans[read].start,
        );
        self.last_test = Some(test);
        Ok(test)
    }

    fn field(&mut self, target: Range<usize>) -> Result<Option<Node>, Malformed> {
        if self.take(Token::Dot)
            && let Token::Name(name) = self.peek()
        {
            let end = self.advance().end;
            return Ok(self.names.field(name, target.start..end));
        }
        let help = "name one of its fields, as in `target.quality`, or write `distance`";
        Err(Malformed::new(target, "`target` is not a number", help))
    }

    fn call(&mut self, name: &str, span: Range<usize>) -> Parsed {
        let start = span.start;
        let open = self.span();
        if !self.take(Token::Open) {
            let help = "write `if(condition, a, b)`";
            return Err(Malformed::new(span, "`if` is a function", help));
        }
        let mut arguments = Vec::new();
        let mut commas = Vec::new();
        while self.peek() != Token::Close && arguments.is_empty() || self.take(Token::Comma) {
            commas.extend((!arguments.is_empty()).then_some(self.next - 1));
            arguments.push(self.nested(Level::Or)?);
        }
        self.close(open)?;
        if matches!(name, "min" | "max") {
            self.refuse_decimal_comma(&commas)?;
        }

        let node = match (self.names.curve(name), name, &arguments[..]) {
            (Some(curve), _, &[operand]) => Node::Curve { curve, operand },
            (Some(_), ..) => return Err(self.miscalled(&format!("{name}(value)"), start)),
            (_, "abs", &[value]) => Node::Unary(Unary::Abs, value),
            (_, "sqrt", &[value]) => Node::Unary(Unary::Sqrt, value),
            (_, "exp", &[value]) => Node::Unary(Unary::Exp, value),
            (_, "ln", &[value]) => Node::Unary(Unary::Ln, value),
            (_, "floor", &[value]) => Node::Unary(Unary::Floor, value),
            (_, "sin", &[value]) => Node::Unary(Unary::Sin, value),
            (_, "cos", &[value]) => Node::Unary(Unary::Cos, value),
            (_, "mod", &[a, b]) => Node::Binary(Binary::Modulo, a, b),
            (_, "if", &[condition, then, otherwise]) => Node::If(condition, then, otherwise),
            (_, "min", [_, _, ..]) => return Ok(self.chain(Binary::Min, &arguments, start)),
            (_, "max", [_, _, ..]) => return Ok(self.chain(Binary::Max, &arguments, start)),
            (_, "clamp", &[value, low, high]) => {
                let raised = self.push(Node::Binary(Binary::Max, value, low), start);
                Node::Binary(Binary::Min, raised, high)
            }
            _ => {
                if let Some((_, usage)) = FUNCTIONS.iter().find(|(known, _)| *known == name) {
                    return Err(self.miscalled(usage, start));
                }
                self.names.unknown_function(name, span);
                Node::Number(0.0)
            }
        };
        Ok(self.push(node, start))
    }

    /// `min` and `max` take any number of arguments, so `min(a, 0,5)` would load and mean 0.
    fn refuse_decimal_comma(&self, commas: &[usize]) -> Result<(), Malformed> {
        let span = |token: usize| self.tokens[token].1.clone();
        let is_whole = |token| self.text[span(token)].bytes().all(|it| it.is_ascii_digit());
        let is_spaced = |comma: usize| span(comma).end < span(comma + 1).start;
        let is_suspect = |&comma: &usize| {
            // Two plain numbers in one call are never needed, however the others are spaced.
            let are_plain = matches!(self.tokens[comma - 2].0, Token::Open | Token::Comma)
                && matches!(self.tokens[comma + 2].0, Token::Close | Token::Comma);
            is_whole(comma - 1)
                && is_whole(comma + 1)
                && !is_spaced(comma)
                && (are_plain || commas.iter().copied().any(is_spaced))
        };
        match commas.iter().copied().find(is_suspect) {
            Some(comma) if commas.len() > 1 => Err(Malformed::new(
                span(comma),
                "this comma can be read in two ways",
                "write decimals with a point, as in 0.5, and put a space between two arguments",
            )),
            _ => Ok(()),
        }
    }

    fn chain(&mut self, operator: Binary, arguments: &[usize], start: usize) -> usize {
        arguments[1..].iter().fold(arguments[0], |left, &right| {
            self.push(Node::Binary(operator, left, right), start)
        })
    }

    /// What follows `-`, `not` or `^`. With a parenthesis, the two are one level of depth.
    fn operand_of_prefix(&mut self, loosest: Level) -> Parsed {
        self.after_prefix = Some(self.next);
        self.nested(loosest)
    }

    fn nested(&mut self, loosest: Level) -> Parsed {
        if self.depth == MOST_DEPTH {
            let message = format!("an expression may be at most {MOST_DEPTH} deep");
            return Err(past_limit(self.span(), message));
        }
        self.depth += 1;
        let inner = self.expression(loosest)?;
        self.depth -= 1;
        Ok(inner)
    }

    fn close(&mut self, open: Range<usize>) -> Result<(), Malformed> {
        match self.peek() {
            _ if self.take(Token::Close) => Ok(()),
            Token::End => Err(Malformed::new(
                open,
                "this `(` is never closed",
                "add a `)`",
            )),
            _ => Err(self.expected_operator()),
        }
    }

    fn push(&mut self, node: Node, start: usize) -> usize {
        self.nodes.push(node);
        self.spans.push(start..self.end());
        self.nodes.len() - 1
    }

    fn peek(&self) -> Token<'a> {
        self.tokens[self.next].0
    }

    /// The bytes of the next token.
    fn span(&self) -> Range<usize> {
        self.tokens[self.next].1.clone()
    }

    /// Where the last token that was read ends.
    fn end(&self) -> usize {
        self.tokens[self.next - 1].1.end
    }

    fn advance(&mut self) -> Range<usize> {
        let span = self.span();
        self.next += 1;
        span
    }

    fn take(&mut self, token: Token) -> bool {
        let is_next = self.peek() == token;
        self.next += usize::from(is_next);
        is_next
    }

    fn malformed(&self, message: impl Into<String>, help: impl Into<String>) -> Malformed {
        Malformed::new(self.span(), message, help)
    }

    fn miscalled(&self, usage: &str, start: usize) -> Malformed {
        let message = "this call has the wrong number of arguments";
        Malformed::new(start..self.end(), message, format!("write `{usage}`"))
    }

    fn expected_value(&self) -> Malformed {
        let found = &self.text[self.span()];
        let help = "add a number or a name";
        match self.peek() {
            Token::End if self.next == 0 => self.malformed("the expression is empty", help),
            Token::End => self.malformed("the expression ends too soon", help),
            Token::Not | Token::Bang => self.malformed(
                format!("`{found}` needs parentheses here"),
                "write it as in `2 * (not a)`",
            ),
            _ => self.malformed(format!("a value is missing before `{found}`"), help),
        }
    }

    fn expected_operator(&self) -> Malformed {
        let found = &self.text[self.span()];
        let (before, after) = self.text.split_at(self.span().start);
        let is_digit = |character: char| character.is_ascii_digit();
        match self.peek() {
            Token::Close => self.malformed("this `)` closes nothing", "remove it, or add a `(`"),
            Token::Comma if before.ends_with(is_digit) && after[1..].starts_with(is_digit) => {
                let help = "write decimals with a point, as in 0.5, and thousands with nothing";
                self.malformed("a number cannot hold a comma", help)
            }
            Token::Comma => self.malformed(
                "a comma belongs only between the arguments of a function",
                "join conditions with `and` or `or`",
            ),
            _ => self.malformed(
                format!("an operator is missing before `{found}`"),
                match found.to_lowercase().as_str() {
                    word @ ("and" | "or") => format!("write `{word}` in lower case"),
                    _ => "add one, such as `*`, `<` or `and`".to_owned(),
                },
            ),
        }
    }
}

fn past_limit(span: Range<usize>, message: String) -> Malformed {
    let help = "have the game work out a part of it, as an input";
    Malformed {
        past_limit: true,
        ..Malformed::new(span, message, help)
    }
}
