//! Operators, of which only those that build or choose text keep a meaning.

use super::Parser;
use super::conditions::{Choice, Ending};
use crate::extract::token::{Token, TokenKind};
use crate::extract::tree::{Expr, Node, Span};
use crate::language::Language;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Fallback,
    Conjunction,
    Comparison,
    Sum,
    Product,
    Operand,
}

fn is_same_place(one: Node<'_>, other: Node<'_>) -> bool {
    match (one, other) {
        (Expr::This, Expr::This) => true,
        (Expr::Name { name, .. }, Expr::Name { name: same, .. }) => name == same,
        (Expr::Member(a, name), Expr::Member(b, same)) => name == same && is_same_place(a, b),
        _ => false,
    }
}

impl<'a> Parser<'a> {
    pub(super) fn expression(&mut self) -> Node<'a> {
        // Most arguments are one token, which no operator or suffix follows.
        let next = self.peek_at(1);
        if next.kind == TokenKind::End || next.is_any(&[",", ";"]) {
            match self.peek().kind {
                TokenKind::Literal => return self.adjacent_literals(),
                TokenKind::Word
                    if !self.syntax.tail_values && !self.peek().is_any(&["switch", "match"]) =>
                {
                    return self.word_operand(self.peek()).unwrap_or(&Expr::Unknown);
                }
                _ => {}
            }
        }
        let read = |parser: &mut Self| {
            let start = parser.peek().start;
            let value = parser.binary(Level::Fallback);
            Some(
                parser.assignment(value, start).unwrap_or_else(|| parser.conditional(value, start)),
            )
        };
        self.nested(read).unwrap_or(&Expr::Unknown)
    }

    fn conditional(&mut self, first: Node<'a>, start: u32) -> Node<'a> {
        if !self.peek().is_any(&["?", "if"]) {
            return first;
        }
        let before = self.span_from(start);
        let (tested, condition, chosen, then) =
            if self.is(Language::Python) && !self.at_line_break() && self.eat("if") {
                let from = self.position();
                let tested = self.binary(Level::Fallback);
                let condition = self.span_from(from);
                (
                    tested,
                    condition,
                    self.eat("else").then_some(first),
                    Span { end: self.position(), ..before },
                )
            } else if self.eat("?") {
                let chosen = self.expression();
                (first, before, self.eat(":").then_some(chosen), self.span_from(before.end))
            } else {
                return first;
            };
        let Some(chosen) = chosen else { return first };
        let otherwise = self.expression();
        let is_whole = || {
            self.source
                .text
                .get(condition.start as usize..condition.end as usize)
                .is_some_and(|test| !test.trim().contains([' ', '&']))
        };
        if is_same_place(tested, chosen) && is_whole() {
            return self.node(Expr::Fallback(chosen, otherwise));
        }
        let mut choice = Choice::on(condition, false);
        choice.add_branch(then, Ending::Open);
        self.close_choice(choice);
        self.node(Expr::Either(self.slice(vec![(then.start, chosen), (then.end, otherwise)])))
    }

    #[inline]
    pub(super) fn level_of(&self, operator: Token<'a>) -> Option<Level> {
        let has_word_operators =
            matches!(self.syntax.language, Language::Python | Language::Ruby | Language::Php);
        let leads_line =
            self.at_line_break() && (!self.is(Language::JavaScript) || operator.is_word());
        Some(match operator.text {
            _ if !matches!(operator.kind, TokenKind::Operator | TokenKind::Word) => return None,
            "||" | "??" | "?:" => Level::Fallback,
            "&&" => Level::Conjunction,
            _ if leads_line => return None,
            "or" if has_word_operators => Level::Fallback,
            "and" if has_word_operators => Level::Conjunction,
            "==" | "!=" | "===" | "!==" | "<" | ">" | "<=" | ">=" | "instanceof" | "is" | "in" => {
                Level::Comparison
            }
            "not" if self.is(Language::Python) => Level::Comparison,
            "+" | "-" | "|" | "&" | "^" => Level::Sum,
            "." if self.is(Language::Php) => Level::Sum,
            "*" | "/" | "%" => Level::Product,
            _ => return None,
        })
    }

    pub(super) fn binary(&mut self, loosest: Level) -> Node<'a> {
        let mut left = self.operand();
        while let Some(level) = self.level_of(self.peek()).filter(|&level| level >= loosest) {
            let operator = self.take();
            let tighter = match level {
                Level::Fallback => Level::Conjunction,
                Level::Conjunction => Level::Comparison,
                Level::Comparison => Level::Sum,
                Level::Sum => Level::Product,
                Level::Product | Level::Operand => Level::Operand,
            };
            let right = self.binary(tighter);
            left = match level {
                Level::Fallback => self.node(Expr::Fallback(left, right)),
                // It is the right side only if the left one holds.
                Level::Conjunction if matches!(right, Expr::Text(_) | Expr::Name { .. }) => {
                    self.node(Expr::Either(self.slice(vec![(operator.start, right)])))
                }
                Level::Conjunction => right,
                _ if operator.is(self.syntax.concatenation) => {
                    let mut pieces = vec![left, right];
                    while !self.at_line_break() && self.eat(operator.text) {
                        pieces.push(self.binary(tighter));
                    }
                    self.node(Expr::Concat(self.slice(pieces)))
                }
                _ if operator.is("/") && self.is(Language::Python) => {
                    self.node(Expr::Concat(self.slice(vec![left, &Expr::Text("/"), right])))
                }
                _ if operator.is("%") => self.node(Expr::Format(left, right)),
                _ => &Expr::Unknown,
            };
        }
        left
    }
}
