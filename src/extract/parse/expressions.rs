//! Operators, of which only those that build or choose text keep a meaning.

use super::Parser;
use crate::extract::token::{Token, TokenKind};
use crate::extract::tree::{Expr, Node};
use crate::language::Language;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Fallback,
    Conjunction,
    Comparison,
    Sum,
    Product,
    Operand,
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
        let (mut start, mut condition_end) = (start, self.cursor.next);
        let chosen = if self.is(Language::Python) && !self.at_line_break() && self.eat("if") {
            start = self.peek().start;
            self.binary(Level::Fallback);
            condition_end = self.cursor.next;
            self.eat("else").then_some(first)
        } else if self.eat("?") {
            let chosen = self.expression();
            self.eat(":").then_some(chosen)
        } else {
            None
        };
        let Some(chosen) = chosen else { return first };
        let otherwise = self.expression();
        let before = self.cursor.tokens.get(..condition_end).unwrap_or_default();
        let (as_written, reversed) = (vec![chosen, otherwise], vec![otherwise, chosen]);
        let is_null = |token: Token<'a>| token.is_any(&["null", "None"]);
        self.node(match before[before.partition_point(|token| token.start < start)..] {
            [name, test, null] if is_null(null) && test.is_any(&["==", "===", "is"]) => {
                Expr::IfNull(self.name(name), self.slice(as_written))
            }
            [name, test, null] | [name, _, test, null]
                if is_null(null) && test.is_any(&["!=", "!==", "not"]) =>
            {
                Expr::IfNull(self.name(name), self.slice(reversed))
            }
            [name] if matches!(chosen, Expr::Name { name: same, .. } if name.is(same)) => {
                Expr::Fallback(chosen, otherwise)
            }
            [name] if name.is_word() => Expr::IfOff(self.name(name), self.slice(reversed)),
            [not, name] if name.is_word() && not.is_any(&["!", "not"]) => {
                Expr::IfOff(self.name(name), self.slice(as_written))
            }
            _ => Expr::Either(self.slice(as_written)),
        })
    }

    fn level_of(&self, operator: Token<'a>) -> Option<Level> {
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

    fn binary(&mut self, loosest: Level) -> Node<'a> {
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
