//! What an expression can stand for.

use std::ptr;

use super::frame::{Frame, Place};
use crate::extract::{Entry, ScopeKind, Type, Write};

#[derive(Clone, Copy, Default)]
pub enum Value<'a> {
    /// Nothing: a missing argument or field, or the language's null.
    #[default]
    Null,
    Unknown(Hole<'a>),
    Text(&'a [Piece<'a>]),
    /// One of several values, none of which is itself a choice.
    Any(&'a [Value<'a>]),
    /// A list, a record or some arguments, evaluated item by item on demand.
    Items(&'a Arguments<'a>),
    List(&'a [Value<'a>]),
    /// A value with one field replaced.
    Patched(&'a Patch<'a>),
    /// Records of which the later ones win.
    Merged(&'a [Value<'a>]),
    /// A name from outside the repository, qualified by its import.
    Symbol(&'a str),
    /// An instance of a type from outside.
    Foreign(&'a Foreign<'a>),
    /// A module, a class or a function.
    Scope(&'a Frame<'a>),
    /// A folder of source files.
    Package(&'a Frame<'a>, &'a str),
    Object(&'a Object<'a>),
    Handle(&'a Handle<'a>),
}

/// The function whose callers, or the class whose users, would settle a value.
pub type Open<'a> = Option<&'a Frame<'a>>;

#[derive(Clone, Copy, Default)]
pub struct Hole<'a> {
    pub name: &'a str,
    pub open: Open<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Piece<'a> {
    Text(&'a str),
    Setting {
        key: &'a str,
        default: Option<&'a [Piece<'a>]>,
    },
    Hole(Hole<'a>),
    /// Says, without any text, that the pieces before it could be told more exactly. With a
    /// module, it says that they hold for that module's program alone.
    Open(&'a Frame<'a>),
}

#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    /// Values that come before the written ones.
    pub leading: &'a [Value<'a>],
    pub entries: &'a [Entry<'a>],
    pub type_args: &'a [&'a Type<'a>],
    /// Where the entries are evaluated.
    pub frame: &'a Frame<'a>,
}

/// An assignment to a field, which is evaluated only if that field is read.
pub struct Patch<'a> {
    pub base: Value<'a>,
    /// The fields that lead from `base` to the place; never none.
    pub path: &'a [&'a str],
    pub write: &'a Write<'a>,
    pub frame: &'a Frame<'a>,
}

#[derive(Clone, Copy)]
pub struct Foreign<'a> {
    /// The type's qualified name.
    pub name: &'a str,
    /// Its type arguments, and what it was built from.
    pub args: Arguments<'a>,
    pub hole: Hole<'a>,
}

#[derive(Clone, Copy)]
pub struct Object<'a> {
    pub class: &'a Frame<'a>,
    /// What it was built from; none if it is any instance of its class.
    pub args: Option<Arguments<'a>>,
    /// The arguments of the type that it was declared with.
    pub generics: Option<Arguments<'a>>,
    /// The key of the settings that fill its fields, if any do.
    pub section: &'a str,
    /// The latest write to one of its fields since it was made.
    pub change: Option<&'a Patch<'a>>,
    pub open: Open<'a>,
}

/// Something that a rule made: a client, a router, a topic.
#[derive(Clone, Copy)]
pub struct Handle<'a> {
    pub kind: &'a str,
    /// Where it was made, which is how a mount finds a router's routes.
    pub origin: Place,
    /// Later fields replace earlier ones.
    pub fields: &'a [(&'a str, Value<'a>)],
    /// The outside name that it stands for, if it is a module or the like.
    pub symbol: &'a str,
    pub open: Open<'a>,
}

impl PartialEq for Hole<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.open == other.open
    }
}

impl<'a> Arguments<'a> {
    pub fn written(entries: &'a [Entry<'a>], frame: &'a Frame<'a>) -> Self {
        Self { leading: &[], entries, type_args: &[], frame }
    }

    pub fn count(&self) -> usize {
        self.leading.len() + self.entries.len()
    }
}

impl<'a> Handle<'a> {
    pub fn field(&self, name: &str) -> Option<Value<'a>> {
        self.fields.iter().rev().find(|(field, _)| *field == name).map(|(_, value)| *value)
    }
}

impl<'a> Value<'a> {
    pub const UNKNOWN: Self = Self::Unknown(Hole { name: "", open: None });
    pub const TRUE: Self = Self::Text(&[Piece::Text("true")]);

    pub fn named(name: &'a str) -> Self {
        Self::Unknown(Hole { name, open: None })
    }

    pub fn alternatives(&self) -> &[Self] {
        match self {
            Self::Any(values) => values,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn is_null(self) -> bool {
        matches!(self, Self::Null)
    }

    /// Whether it tells anything: it is not null, unknown or empty.
    pub fn is_known(self) -> bool {
        !matches!(self, Self::Null | Self::Unknown(_) | Self::Text([]))
    }

    pub fn literal(self) -> Option<&'a str> {
        match self {
            Self::Text([]) => Some(""),
            Self::Text([Piece::Text(text), marks @ ..])
                if marks.iter().all(|mark| matches!(mark, Piece::Open(_))) =>
            {
                Some(text)
            }
            _ => None,
        }
    }

    pub fn handle(self) -> Option<&'a Handle<'a>> {
        self.alternatives()
            .iter()
            .find_map(|value| if let Self::Handle(handle) = *value { Some(handle) } else { None })
    }

    /// Whether it is one of some instances that were seen to be made.
    pub fn is_built(self) -> bool {
        let is_built =
            |value: &Self| matches!(value.unpatched(), Self::Object(object) if object.is_built());
        self.alternatives().iter().all(is_built)
    }

    /// The value as it was before any of its fields were assigned.
    pub fn unpatched(mut self) -> Self {
        while let Self::Patched(patch) = self {
            self = patch.base;
        }
        self
    }

    pub fn open(self) -> Open<'a> {
        match self {
            Self::Unknown(hole) => hole.open,
            Self::Foreign(foreign) => foreign.hole.open,
            Self::Object(object) => object.open,
            Self::Handle(handle) => handle.open,
            Self::Text(pieces) => pieces.iter().find_map(|piece| piece.open()),
            _ => None,
        }
    }

    pub fn is_same(self, other: Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Unknown(a), Self::Unknown(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Symbol(a), Self::Symbol(b)) => a == b,
            (Self::Foreign(a), Self::Foreign(b)) => ptr::eq(a, b),
            (Self::Scope(a), Self::Scope(b)) => a == b,
            (Self::Items(a), Self::Items(b)) => ptr::eq(a, b),
            (Self::Object(a), Self::Object(b)) => ptr::eq(a, b),
            (Self::Handle(a), Self::Handle(b)) => ptr::eq(a, b),
            _ => false,
        }
    }

    /// Whether a rule's `on`, or `is()`, takes it for this kind.
    pub fn is_kind(self, kind: &str) -> bool {
        let is_record =
            |items: &Arguments<'_>| items.entries.iter().any(|entry| entry.name.is_some());
        match (self, kind) {
            (Self::Any(values), _) => values.iter().any(|value| value.is_kind(kind)),
            (Self::Null, _) => false,
            (_, "any")
            | (Self::Handle(_), "handle")
            | (Self::Object(_), "object")
            | (Self::List(_), "list") => true,
            (Self::Handle(handle), _) => handle.kind == kind,
            (Self::Text(_), "text")
            | (
                Self::Text([Piece::Setting { .. }] | [Piece::Setting { .. }, Piece::Open(_)]),
                "setting",
            ) => true,
            (Self::Unknown(_) | Self::Foreign(_) | Self::Symbol(_), "unknown") => true,
            (Self::Patched(_) | Self::Merged(_), "record") => true,
            (Self::Patched(patch), _) => patch.base.is_kind(kind),
            (Self::Items(items), "record") => {
                is_record(items)
                    || (items.leading.is_empty()
                        && items.entries.iter().all(|entry| entry.is_spread))
            }
            (Self::Items(items), "list") => !is_record(items),
            (Self::Scope(frame), "function") => frame.scope.kind == ScopeKind::Function,
            (Self::Scope(frame), "class") => frame.scope.kind == ScopeKind::Class,
            (Self::Scope(frame), "module") => frame.scope.kind == ScopeKind::Module,
            _ => false,
        }
    }
}

impl<'a> Piece<'a> {
    pub fn open(self) -> Open<'a> {
        match self {
            Self::Hole(hole) => hole.open,
            Self::Open(frame) => Some(frame),
            Self::Setting { default: Some(default), .. } => {
                default.iter().find_map(|piece| piece.open())
            }
            _ => None,
        }
    }
}
