//! The members, indexes and calls that follow an operand.

use std::cell::Cell;

use super::Parser;
use super::entries::Brackets;
use crate::extract::token::{TokenKind, Words, words};
use crate::extract::tree::{Call, Entry, Expr, Node, Span, Type, WriteKind};
use crate::language::Language;

/// Words that end a Ruby statement, so they cannot start the arguments of a call.
static MODIFIER_WORDS: Words =
    words(&["if", "unless", "while", "until", "rescue", "and", "or", "then", "in", "else"]);

/// An operand as far as it has been read.
#[derive(Clone, Copy)]
pub(super) struct Chain<'a> {
    pub node: Node<'a>,
    pub start: u32,
    /// The offset of its last name.
    pub at: u32,
    pub type_args: &'a [&'a Type<'a>],
}

impl<'a> Parser<'a> {
    pub(super) fn suffix(&mut self, chain: Chain<'a>) -> Option<Chain<'a>> {
        let (token, next) = (self.peek(), self.peek_at(1));
        let extended = |node| Some(Chain { node, type_args: &[], ..chain });
        if token.kind == TokenKind::Operator && token.is_in(&self.syntax.member_operators) {
            self.take();
            return self.member_access(chain);
        }
        if self.at_line_break() {
            return None;
        }
        let is_named = matches!(chain.node, Expr::Name { .. } | Expr::Member(..));
        let is_attached = token.start == self.position();
        match token.text {
            _ if self.is(Language::Ruby)
                && is_named
                && !is_attached
                && self.starts_bare_arguments() =>
            {
                let args = self.bare_entries();
                Some(self.call(chain, args, false))
            }
            // A tagged template, such as a schema's, stands for its text.
            _ if is_named
                && is_attached
                && self.source.text[token.start as usize..].starts_with('`') =>
            {
                self.take();
                extended(self.literal(token))
            }
            _ if token.kind == TokenKind::Atom => None,
            "(" => {
                self.take();
                let args = self.entries(token, Brackets::Arguments);
                Some(self.call(chain, args, false))
            }
            "[" if next.is("(")
                && let Some(type_args) = self.go_type_arguments(chain.node) =>
            {
                Some(Chain { type_args, ..chain })
            }
            "[" => {
                self.take();
                let entries = self.entries(token, Brackets::List);
                match entries[..] {
                    _ if self.is(Language::Rust)
                        && self.source.text[..token.start as usize].ends_with('!') =>
                    {
                        extended(self.node(Expr::Items(self.slice(entries))))
                    }
                    [_, _, ..] if chain.node.last_name() == "Annotated" => extended(
                        self.either(entries.iter().map(|entry| (0, entry.value)).collect())?,
                    ),
                    // The last item is not just any of them.
                    [_] if self
                        .source
                        .text
                        .get(token.start as usize..token.end as usize)
                        .is_some_and(|index| index.ends_with(".length - 1]")) =>
                    {
                        extended(&Expr::Unknown)
                    }
                    [key] => extended(self.node(Expr::Index(chain.node, key.value))),
                    _ => extended(&Expr::Unknown),
                }
            }
            "{" if is_named && self.syntax.trailing_blocks && !self.takes_block_later() => {
                Some(self.call(chain, Vec::new(), false))
            }
            "{" if is_named && self.syntax.struct_literals => {
                self.take();
                let fields = self.entries(token, Brackets::Record);
                Some(self.call(chain, fields, true))
            }
            "<" if is_named && is_attached => {
                let type_args = self.attempt(|parser| {
                    parser.type_arguments().filter(|_| parser.peek().is_any(&["(", "{", "."]))
                })?;
                Some(Chain { type_args, ..chain })
            }
            "!" | "++" | "--" if is_attached => (self.take(), Some(chain)).1,
            "?" if self.is(Language::Rust)
                || (self.is(Language::CSharp) && next.is("[") && is_attached) =>
            {
                (self.take(), Some(chain)).1
            }
            "as" | "satisfies" if !self.is(Language::Python) && !self.is(Language::Php) => {
                self.take();
                self.eat("?");
                let declared = self.declared_type()?;
                extended(self.node(Expr::Cast(chain.node, declared)))
            }
            "switch" if next.is("{") => {
                self.cursor.next += 2;
                let subject = Span { start: chain.start, end: token.start };
                extended(self.arms(next, None, Some(subject)).unwrap_or(&Expr::Unknown))
            }
            _ => None,
        }
    }

    /// Go writes them like an index, so they are told by the capitals of `Load[Config](path)`.
    fn go_type_arguments(&mut self, function: Node<'a>) -> Option<&'a [&'a Type<'a>]> {
        let is_capital = |name: &str| name.starts_with(char::is_uppercase);
        (self.is(Language::Go) && is_capital(function.last_name())).then_some(())?;
        self.attempt(|parser| {
            let group = parser.take();
            let types = parser.separated(group, Self::declared_type);
            is_capital(types.first()?.name).then(|| parser.slice(types))
        })
    }

    fn member_access(&mut self, chain: Chain<'a>) -> Option<Chain<'a>> {
        if let Some(type_args) = self.type_arguments() {
            return if self.peek().is_word() {
                self.member_access(chain)
            } else {
                Some(Chain { type_args, ..chain })
            };
        }
        if self.is(Language::Go)
            && let Some(group) = self.take_if("(")
        {
            let declared = self.within(group.inner(), false, Self::declared_type)?;
            return Some(Chain { node: self.node(Expr::Cast(chain.node, declared)), ..chain });
        }
        // In PHP a variable can name the method.
        let (token, next) = (self.peek(), self.peek_at(1));
        if self.is(Language::Php)
            && next.is("(")
            && (token.is("{") || self.source.text[token.start as usize..].starts_with('$'))
        {
            self.take();
            let method = if token.is("{") {
                self.entries(token, Brackets::List).first()?.value
            } else {
                self.name(token)
            };
            return Some(Chain {
                node: self.node(Expr::Index(chain.node, method)),
                at: token.start,
                ..chain
            });
        }
        if !matches!(self.peek().kind, TokenKind::Word | TokenKind::Atom) {
            return Some(chain);
        }
        let name = self.take();
        // A class literal stands for the class, and an awaited value for the value.
        if name.is("class") || name.is("await") || (name.is("java") && self.is(Language::Kotlin)) {
            return Some(chain);
        }
        let member =
            Chain { node: self.node(Expr::Member(chain.node, name.text)), at: name.start, ..chain };
        let is_bare_call = self.is(Language::Ruby)
            && name.text.starts_with(char::is_lowercase)
            && (self.at_line_break()
                || !(self.peek().is_any(&["(", "{", "=", "||=", "+="])
                    || self.starts_bare_arguments()));
        Some(if is_bare_call { self.call(member, Vec::new(), false) } else { member })
    }

    fn starts_bare_arguments(&self) -> bool {
        let token = self.peek();
        match token.kind {
            TokenKind::Word => !token.is_in(&MODIFIER_WORDS) || self.peek_at(1).is(":"),
            TokenKind::Atom | TokenKind::Literal => true,
            _ => token.start > self.position() && token.is_any(&["[", "->"]),
        }
    }

    pub(super) fn call(
        &mut self,
        chain: Chain<'a>,
        mut args: Vec<Entry<'a>>,
        constructs: bool,
    ) -> Chain<'a> {
        if self.syntax.trailing_blocks
            && !self.at_line_break()
            && !self.takes_block_later()
            && let Some(block) = self.take_if("{")
        {
            args.push(Entry { name: None, value: self.block_lambda(block), is_spread: false });
        }
        let node = self.record_call(Call {
            callee: chain.node,
            name: chain.node.last_name(),
            at: chain.at,
            span: Span { start: chain.start, end: self.position() },
            type_args: chain.type_args,
            args: self.slice(args),
            constructs,
            decorates: Cell::new(None),
        });
        Chain { node, type_args: &[], ..chain }
    }

    /// A `do` block belongs to the outermost call without parentheses, not to its last argument.
    fn takes_block_later(&self) -> bool {
        self.cursor.in_bare_arguments
            && self.source.text.as_bytes().get(self.peek().start as usize) != Some(&b'{')
    }

    pub(super) fn record_call(&mut self, call: Call<'a>) -> Node<'a> {
        let call = &*self.source.arena.alloc(call);
        let node = self.node(Expr::Call(call));
        self.open.calls.push(call);
        for arg in call.args {
            match *arg.value {
                Expr::Scope(function) => function.host.set(Some(call)),
                Expr::Address(place) if !call.constructs => {
                    self.write_to(WriteKind::Output, place, node, call.span.start)
                }
                Expr::Member(..) | Expr::Name { .. } if self.syntax.has_method_references() => {
                    self.call_reference(arg.value, call)
                }
                _ => {}
            }
        }
        node
    }
}
