//! The one tree that every language is parsed into.
//!
//! There are no statements in it. A scope is the calls that it makes, the writes to its names and
//! the values that it returns, with the conditions on them, which is all that following a value needs.

use std::cell::{Cell, OnceCell};

use super::deferred::Deferred;

/// A range of byte offsets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn contains(self, at: u32) -> bool {
        self.start <= at && at < self.end
    }
}

pub type Node<'a> = &'a Expr<'a>;

pub enum Expr<'a> {
    Unknown,
    Null,
    Text(&'a str),
    This,
    Name {
        name: &'a str,
        at: u32,
    },
    /// A module or a qualified name, as an import spells it.
    Import(&'a str),
    Member(Node<'a>, &'a str),
    Index(Node<'a>, Node<'a>),
    Call(&'a Call<'a>),
    /// A call with several results, and the position of one after the first.
    LaterResult(Node<'a>, u8),
    Concat(&'a [Node<'a>]),
    /// A template and its values, as in `"%s" % value`.
    Format(Node<'a>, Node<'a>),
    /// The first, or the second where that has no value.
    Fallback(Node<'a>, Node<'a>),
    /// One of some values, each with an offset in its branch.
    Either(&'a [(u32, Node<'a>)]),
    /// A list or a record.
    Items(&'a [Entry<'a>]),
    /// A long list or record without calls or functions, such as a table of constants.
    Data(&'a Deferred<'a, Entry<'a>>),
    /// Any item of a collection.
    Element(Node<'a>),
    /// Any key of a map that is written out; null for another collection.
    Key(Node<'a>),
    /// A function or a class.
    Scope(&'a Scope<'a>),
    Cast(Node<'a>, &'a Type<'a>),
    /// A place that a callee may write to.
    Address(Node<'a>),
}

/// An argument, a list's item or a record's field.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub name: Option<&'a str>,
    pub value: Node<'a>,
    pub is_spread: bool,
}

pub struct Call<'a> {
    pub callee: Node<'a>,
    /// The callee's last name, or nothing if it has none.
    pub name: &'a str,
    /// The offset of that name.
    pub at: u32,
    /// From the start of the receiver to the end of the arguments.
    pub span: Span,
    pub type_args: &'a [&'a Type<'a>],
    pub args: &'a [Entry<'a>],
    /// It is a `new` or a struct literal.
    pub constructs: bool,
    /// The function that it is written above, as a decorator.
    pub decorates: Cell<Option<&'a Scope<'a>>>,
}

impl Call<'_> {
    /// The call up to its arguments; all of it if the callee has no name.
    pub fn head(&self) -> Span {
        if self.name.is_empty() || self.constructs {
            self.span
        } else {
            let name_end = self.at + self.name.len() as u32 + 1;
            let end = self.type_args.last().map_or(name_end, |last| last.span.end.max(name_end));
            Span { end, ..self.span }
        }
    }
}

pub struct Type<'a> {
    /// The type's name as an expression, which resolves like any other.
    pub path: Node<'a>,
    pub span: Span,
    pub name: &'a str,
    pub args: &'a [&'a Type<'a>],
}

pub struct Annotation<'a> {
    pub name: &'a str,
    pub span: Span,
    pub args: Deferred<'a, Entry<'a>>,
}

#[derive(Clone, Copy)]
pub struct Param<'a> {
    pub name: &'a str,
    pub declared: Option<&'a Type<'a>>,
    pub default: Option<Node<'a>>,
    pub annotations: &'a [Annotation<'a>],
    pub is_rest: bool,
}

#[derive(Clone, Copy)]
pub struct Supertype<'a> {
    pub declared: &'a Type<'a>,
    /// What the subclass's header passes to its constructor.
    pub args: &'a [Entry<'a>],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    Module,
    Class,
    Function,
}

pub struct Scope<'a> {
    pub kind: ScopeKind,
    /// An anonymous function takes the name that it is assigned to.
    pub name: Cell<&'a str>,
    /// The whole declaration, with its annotations.
    pub span: Span,
    pub annotations: &'a [Annotation<'a>],
    /// Those with annotations, defaults or patterns are parsed at once.
    pub params: Deferred<'a, Param<'a>>,
    pub returns: Option<&'a Type<'a>>,
    /// Its first result, if the signature makes that a variable.
    pub result: Option<&'a Param<'a>>,
    pub supertypes: &'a [Supertype<'a>],
    /// The value that a method is called on, where the declaration names or types it.
    pub receiver: Option<Param<'a>>,
    /// The call that an anonymous function is an argument of.
    pub host: Cell<Option<&'a Call<'a>>>,
    pub is_private: bool,
    /// Reading it calls it.
    pub is_getter: bool,
    pub is_enum: bool,
    pub is_interface: bool,
    /// It adds methods to a class that is declared elsewhere.
    pub is_partial: bool,
    /// The text of its block; none for an abstract function or one that is a single expression.
    pub block: Option<Span>,
    pub(super) body: OnceCell<&'a Body<'a>>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(kind: ScopeKind, name: &'a str, span: Span) -> Self {
        Self {
            kind,
            name: Cell::new(name),
            span,
            annotations: &[],
            params: Deferred::default(),
            returns: None,
            result: None,
            supertypes: &[],
            receiver: None,
            host: Cell::new(None),
            is_private: false,
            is_getter: false,
            is_enum: false,
            is_interface: false,
            is_partial: false,
            block: None,
            body: OnceCell::new(),
        }
    }

    /// Its own annotations, then those of its parameters.
    pub fn all_annotations(&self) -> impl Iterator<Item = &'a Annotation<'a>> + use<'a> {
        self.annotations
            .iter()
            .chain(self.params.so_far().iter().flat_map(|param| param.annotations))
    }

    /// Whether it is only a signature.
    pub fn is_abstract(&self) -> bool {
        self.block.is_none() && self.body.get().is_none_or(|body| body.returns.is_empty())
    }
}

#[derive(Default)]
pub struct Body<'a> {
    pub calls: &'a [&'a Call<'a>],
    /// In the order in which they happen.
    pub writes: &'a [Write<'a>],
    pub returns: &'a [Node<'a>],
    /// An offset in the branch of each of those.
    pub return_places: &'a [u32],
    /// What each `return` gives after its first value, with the position.
    pub later_results: &'a [(u8, Node<'a>)],
    pub scopes: &'a [&'a Scope<'a>],
    /// The element that each loop is at, and where it is in scope.
    pub loops: &'a [(Node<'a>, Span)],
    /// Only those that change a value in place.
    pub arms: &'a [Arm],
    pub guards: &'a [Guard<'a>],
    /// Modules, packages and classes whose every name it imports or mixes in.
    pub wildcards: &'a [Node<'a>],
    pub namespace: &'a str,
}

/// One of several branches of which at most one runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Arm {
    pub span: Span,
    /// All of those branches.
    pub choice: Span,
}

/// A condition, and the code that depends on it.
pub struct Guard<'a> {
    /// Runs only if it holds.
    pub then: Span,
    /// Runs only if it does not: the later branches and, after a `return`, the rest of the block.
    pub otherwise: Span,
    /// Where the last branch ends.
    pub end: u32,
    pub(super) condition: Span,
    pub(super) is_negated: bool,
    /// What the condition is compared with, if it is a list of labels.
    pub(super) subject: Option<Span>,
    pub(super) test: OnceCell<&'a Test<'a>>,
}

pub enum Test<'a> {
    Unknown,
    Truthy(Node<'a>),
    Equals(Node<'a>, Node<'a>),
    /// A text and its start.
    Starts(Node<'a>, Node<'a>),
    Not(&'a Test<'a>),
    Any(&'a [Test<'a>]),
    All(&'a [Test<'a>]),
}

/// Stands for the enclosing object at the start of a write's path.
pub const THIS: &str = "this";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WriteKind {
    Declare,
    Assign,
    /// `+=`
    Append,
    /// A method call whose result is dropped, so it may change its receiver.
    Mutate,
    /// A call that is handed the place's address.
    Output,
}

#[derive(Clone, Copy)]
pub struct Write<'a> {
    pub kind: WriteKind,
    /// The variable, and then the fields that lead from it to the place.
    pub name: &'a str,
    pub fields: &'a [&'a str],
    /// The place as an expression, for an assignment.
    pub target: Option<Node<'a>>,
    pub value: Option<Node<'a>>,
    pub declared: Option<&'a Type<'a>>,
    pub annotations: &'a [Annotation<'a>],
    pub span: Span,
    /// The end of the branch that it is in. Up to there it has surely happened.
    pub certain_until: u32,
    pub is_private: bool,
}

impl<'a> Write<'a> {
    pub fn new(kind: WriteKind, name: &'a str, value: Option<Node<'a>>, span: Span) -> Self {
        Self {
            kind,
            name,
            fields: &[],
            target: None,
            value,
            declared: None,
            annotations: &[],
            span,
            certain_until: u32::MAX,
            is_private: false,
        }
    }

    /// Whether what it leaves depends on what was there.
    pub fn is_change(&self) -> bool {
        matches!(self.kind, WriteKind::Append | WriteKind::Mutate)
    }
}

impl<'a> Expr<'a> {
    /// What a member access, index or call is applied to.
    pub fn subject(&self) -> Option<Node<'a>> {
        match *self {
            Self::Member(of, _) | Self::Index(of, _) | Self::Cast(of, _) | Self::Address(of) => {
                Some(of)
            }
            Self::Call(call) => Some(call.callee),
            Self::LaterResult(call, _) => call.subject(),
            _ => None,
        }
    }

    /// The entries of a list or a record.
    pub fn entries(&self) -> Option<&'a [Entry<'a>]> {
        match *self {
            Self::Items(entries) => Some(entries),
            Self::Data(entries) => Some(entries.get()),
            _ => None,
        }
    }

    pub fn last_name(&self) -> &'a str {
        match *self {
            Self::Name { name, .. } | Self::Member(_, name) => name,
            _ => "",
        }
    }

    /// The names along a chain such as `a.b().c`, last first.
    pub fn chain_names(&'a self) -> impl Iterator<Item = &'a str> {
        std::iter::successors(Some(self), |node| node.subject())
            .map(Self::last_name)
            .filter(|name| !name.is_empty())
    }
}
