//! Declared types, reduced to a name and its arguments.

use super::Parser;
use crate::extract::syntax::Types;
use crate::extract::token::TokenKind;
use crate::extract::tree::{Expr, Span, Type};
use crate::language::Language;

/// Stands for a type without a usable name, such as a function's or an array's.
const UNNAMED: &str = "";
const MAX_TYPE_TOKENS: usize = 128;

impl<'a> Parser<'a> {
    pub(super) fn declared_type(&mut self) -> Option<&'a Type<'a>> {
        self.nested(|parser| parser.attempt(Self::union_type))
    }

    fn unnamed_type(&self) -> &'a Type<'a> {
        self.source.arena.alloc(Type {
            path: &Expr::Unknown,
            span: Span::default(),
            name: UNNAMED,
            args: &[],
        })
    }

    /// Of `A | null`, the first member counts.
    fn union_type(&mut self) -> Option<&'a Type<'a>> {
        let has_bounds = self.is(Language::Rust) && self.peek().is_any(&["impl", "dyn"]);
        let first = self.single_type()?;
        // Of `dyn Error + Send + 'static` too.
        while has_bounds && self.eat("+") {
            self.eat("'");
            self.single_type();
        }
        let has_unions =
            matches!(self.syntax.language, Language::JavaScript | Language::Python | Language::Php);
        while has_unions && self.peek().is_any(&["|", "&", "is"]) {
            self.take();
            self.single_type()?;
        }
        Some(first)
    }

    fn single_type(&mut self) -> Option<&'a Type<'a>> {
        let is_prefix_typed = self.syntax.types == Types::Before;
        while self.peek().is_in(&self.syntax.type_prefixes) {
            if self.take().is("?") && self.peek().is_any(&[">", ","]) {
                return Some(self.unnamed_type());
            }
        }
        let token = self.peek();
        let mut declared = if self.is(Language::Go)
            && token.is_any(&["[", "map", "func", "struct", "interface"])
        {
            self.go_composite_type()
        } else if token.is_word() || (token.is("\\") && self.is(Language::Php)) {
            self.type_name()?
        } else if token.is("*")
            || (!matches!(token.kind, TokenKind::Operator | TokenKind::End)
                && (!is_prefix_typed || token.is("(")))
        {
            self.take();
            if token.is("(") && !is_prefix_typed && (self.eat("=>") || self.eat("->")) {
                self.declared_type();
            }
            self.unnamed_type()
        } else {
            return None;
        };
        while !self.peek().starts_line && !self.is(Language::Go) {
            let next = self.peek();
            let inner =
                self.source.text.get(next.inner().start as usize..next.inner().end as usize);
            // TypeScript also picks a member's type with brackets.
            if next.is("[")
                && (self.is(Language::JavaScript) || inner.is_some_and(|inner| inner.len() < 2))
            {
                declared = self.unnamed_type();
            } else if !(next.is("?") && next.start == self.position()) {
                break;
            }
            self.take();
        }
        Some(declared)
    }

    fn go_composite_type(&mut self) -> &'a Type<'a> {
        let first = self.take();
        if !first.is("[") {
            self.take();
        }
        if !first.is_any(&["struct", "interface"])
            && !self.peek().starts_line
            && !self.peek().is("{")
        {
            self.declared_type();
        }
        self.unnamed_type()
    }

    /// A possibly qualified name with its type arguments.
    pub(super) fn type_name(&mut self) -> Option<&'a Type<'a>> {
        if self.peek().is_any(&["\\", "::"]) {
            self.take();
        }
        let first = self.word()?;
        let is_field = self.is(Language::JavaScript) && first.is("this") && self.peek().is(".");
        let mut path = if is_field { &Expr::This } else { self.name(first) };
        while self.peek().is_any(&[".", "::", "\\"])
            && self.peek_at(1).is_word()
            && !(self.is(Language::Php) && self.peek().is("::"))
        {
            self.take();
            let member = self.take();
            path = self.node(Expr::Member(path, member.text));
        }
        let is_subscripted = matches!(self.syntax.language, Language::Python | Language::Go);
        let args = if is_subscripted && self.peek().is("[") && self.peek().start == self.position()
        {
            let group = self.take();
            let args = self.separated(group, Self::declared_type);
            self.slice(args)
        } else {
            self.type_arguments().or_else(|| self.intricate_arguments()).unwrap_or_default()
        };
        Some(self.source.arena.alloc(Type {
            path,
            span: Span { start: first.start.saturating_sub(2), end: self.position() + 1 },
            name: path.last_name(),
            args,
        }))
    }

    pub(super) fn type_arguments(&mut self) -> Option<&'a [&'a Type<'a>]> {
        self.attempt(|parser| {
            parser.take_if("<")?;
            let mut args = Vec::new();
            while !parser.eat(">") {
                if parser.is(Language::Rust) && parser.peek().is_any(&["+", "=", "'"]) {
                    parser.take();
                } else if !parser.eat(",") {
                    args.push(parser.declared_type()?);
                }
                if !parser.peek().is_any(&[",", ">"])
                    && !parser.is(Language::Rust)
                    && !parser.peek().is_word()
                    && parser.peek().kind != TokenKind::Group
                {
                    return None;
                }
            }
            Some(parser.slice(args))
        })
    }

    /// Steps over type arguments that are computed, so that the body after them is not lost.
    fn intricate_arguments(&mut self) -> Option<&'a [&'a Type<'a>]> {
        let computes_types = matches!(self.syntax.language, Language::JavaScript | Language::Rust);
        (computes_types && self.peek().is("<") && self.peek().start == self.position())
            .then_some(())?;
        self.attempt(|parser| {
            let mut depth = 0;
            for _ in 0..MAX_TYPE_TOKENS {
                let token = parser.take();
                depth += i32::from(token.is("<")) - i32::from(token.is(">"));
                if depth == 0 {
                    return Some(&[][..]);
                } else if token.is(";") || parser.at_end() {
                    break;
                }
            }
            None
        })
    }

    /// Steps over the `<T extends X>` of a declaration.
    pub(super) fn skip_type_parameters(&mut self) {
        if self.is(Language::Python) {
            self.eat("[");
        }
        let mut depth = i32::from(self.eat("<"));
        while depth > 0 && !self.at_end() {
            let token = self.take();
            depth += i32::from(token.is("<")) - i32::from(token.is(">"));
        }
    }

    /// The type after a name, in the languages that put it there.
    pub(super) fn trailing_type(&mut self) -> Option<&'a Type<'a>> {
        match self.syntax.types {
            Types::AfterColon => self.attempt(|parser| {
                let _ = parser.eat("?") || parser.eat("!");
                parser.take_if(":")?;
                parser.declared_type()
            }),
            Types::After if !self.at_line_break() => self.declared_type(),
            _ => None,
        }
    }
}
