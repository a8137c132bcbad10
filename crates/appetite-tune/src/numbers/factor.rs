//! Scales a weight and shifts a priority, where these are expressions.

use appetite::internals::{Binary, Expr, Node};

/// The number that an expression is multiplied by as written, as in `0.5 * fear`, or else 1.
pub(super) fn factor(expression: &Expr) -> f32 {
    find(expression).map_or(1.0, |(_, value)| value)
}

/// The expression with another [`factor`].
pub(super) fn with_factor(expression: &Expr, new: f32) -> String {
    let Expr { text, nodes, spans } = expression;
    let Some((node, _)) = find(expression) else {
        return format!("{new} * {}", operand(expression));
    };
    match nodes[nodes.len() - 1] {
        Node::Binary(Binary::Multiply, a, b) if new == 1.0 && [a, b].contains(&node) => {
            text[spans[a + b - node].clone()].into()
        }
        _ => {
            let span = &spans[node];
            format!("{}{new}{}", &text[..span.start], &text[span.end..])
        }
    }
}

/// The expression with a number added.
pub(super) fn shifted(expression: &Expr, by: f32) -> String {
    let sign = if by < 0.0 { '-' } else { '+' };
    format!("{} {sign} {}", operand(expression), by.abs())
}

/// The text, in parentheses unless it binds at least as tightly as a product.
fn operand(expression: &Expr) -> String {
    let text = expression.text.trim();
    let mut depth = 0;
    let is_loose = text.chars().any(|character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        depth == 0 && "+-<>=!&|".contains(character)
    });
    let mut words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
    match is_loose || words.any(|word| ["and", "or", "not"].contains(&word)) {
        true => format!("({text})"),
        false => text.into(),
    }
}

/// The node and value of the outermost positive number among the factors. A constant is not one.
fn find(expression: &Expr) -> Option<(usize, f32)> {
    let literal = |node: usize| {
        let text = &expression.text[expression.spans[node].clone()];
        let value = text.parse::<f32>().ok().filter(|&value| value > 0.0)?;
        (expression.nodes[node] == Node::Number(value)).then_some((node, value))
    };
    let mut node = expression.nodes.len() - 1;
    loop {
        let (left, right) = match expression.nodes[node] {
            Node::Binary(Binary::Multiply, left, right) => (left, literal(right)),
            Node::Binary(Binary::Divide, left, _) => (left, None),
            _ => return None,
        };
        match literal(left).or(right) {
            None => node = left,
            found => return found,
        }
    }
}
