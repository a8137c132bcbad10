//! Writes new clauses into a `when`, and leaves the rest of its text as the designer wrote it.

use super::condition::Condition;
use crate::numbers::literal;
use appetite::internals::{Binary, Expr, Node};

/// Each clause denies that all of its conditions hold. It replaces a looser comparison, if there is one.
pub(super) fn with_clauses(when: Option<&Expr>, clauses: &[Vec<&Condition>]) -> String {
    let when = when.filter(|when| when.text.trim() != "true" && literal(when) != Some(1.0));
    let mut pieces = when.map_or(Vec::new(), pieces);
    let is_alone = when.is_none() && clauses.len() == 1;
    for conditions in clauses {
        let denial = Vec::from_iter(conditions.iter().map(|it| &*it.denial)).join(" or ");
        let is_looser = |piece: &String| matches!(conditions[..], [one] if one.tightens(piece));
        if let Some(looser) = pieces.iter().position(is_looser) {
            pieces[looser] = denial;
            continue;
        }
        if !pieces.is_empty() {
            pieces.push(" and ".into());
        }
        pieces.push(match conditions.len() > 1 && !is_alone {
            true => format!("({denial})"),
            false => denial,
        });
    }
    pieces.concat()
}

/// The text, cut before and after each operand of its outermost `and`s. An `and` can follow the last piece.
fn pieces(when: &Expr) -> Vec<String> {
    let whole = when.nodes.len() - 1;
    let end = when.text.trim_end().len();
    let text = end - when.text.trim().len()..end;
    // A node's span leaves out the parentheses around it.
    if matches!(when.nodes[whole], Node::Binary(Binary::Or, ..)) && when.spans[whole] == text {
        return vec![format!("({})", &when.text[text])];
    }
    let mut cuts = vec![text.start, text.end];
    let mut waiting = vec![whole];
    while let Some(node) = waiting.pop() {
        match when.nodes[node] {
            Node::Binary(Binary::And, left, right) => waiting.extend([left, right]),
            _ => cuts.extend([when.spans[node].start, when.spans[node].end]),
        }
    }
    cuts.sort_unstable();
    Vec::from_iter(cuts.windows(2).map(|cut| when.text[cut[0]..cut[1]].into()))
}
