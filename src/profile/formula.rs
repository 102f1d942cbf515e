//! The expressions that rules compute their values with.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Formula {
    Text(String),
    Number(i32),
    /// A named group of the rule's pattern, by its index.
    Capture(usize),
    Variable(Variable),
    /// The first argument that one of the selectors finds, in the site's list or in `of`.
    Argument {
        of: Option<Box<Formula>>,
        selectors: Vec<Selector>,
    },
    Member(Box<Formula>, String),
    List(Vec<Formula>),
    Apply(Function, Vec<Formula>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Selector {
    /// Among the unnamed arguments; negative from the end.
    Position(i32),
    Name(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Variable {
    This,
    Result,
    Item,
    Name,
    Args,
    Argc,
    Function,
    Class,
    Module,
    File,
    Declared,
    Null,
}

pub const VARIABLES: [(&str, Variable); 12] = [
    ("this", Variable::This),
    ("result", Variable::Result),
    ("item", Variable::Item),
    ("name", Variable::Name),
    ("args", Variable::Args),
    ("argc", Variable::Argc),
    ("function", Variable::Function),
    ("class", Variable::Class),
    ("module", Variable::Module),
    ("file", Variable::File),
    ("declared_type", Variable::Declared),
    ("null", Variable::Null),
];

/// Operators and functions; docs/profiles.md says what each does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Function {
    Concat,
    OrElse,
    Equals,
    And,
    Or,
    Not,
    If,
    Has,
    Is,
    Matches,
    Either,
    Setting,
    Placeholders,
    Format,
    Join,
    Resolve,
    Glue,
    Upper,
    Lower,
    Kebab,
    Replace,
    Rewrite,
    Default,
    FollowedBy,
    Section,
    Before,
    After,
    Split,
    Symbol,
    NameOf,
    Rest,
    Lookup,
    Keys,
    Merge,
    Call,
    Annotation,
    ClassAnnotation,
    TypeArg,
    TypeOf,
    ParamType,
    ReturnType,
    Qualified,
    Supertypes,
    Methods,
    Import,
    Find,
    Implemented,
    Entries,
    Record,
    ParamValue,
    Options,
    Changed,
}

const MANY: usize = usize::MAX;

/// Each function's name, and the least and most arguments that it takes.
pub const FUNCTIONS: [(&str, Function, usize, usize); 47] = [
    ("not", Function::Not, 1, 1),
    ("if", Function::If, 2, 3),
    ("has", Function::Has, 1, 1),
    ("is", Function::Is, 2, 2),
    ("matches", Function::Matches, 2, 2),
    ("either", Function::Either, 1, MANY),
    ("setting", Function::Setting, 1, 2),
    ("placeholders", Function::Placeholders, 1, 1),
    ("format", Function::Format, 2, 2),
    ("join", Function::Join, 1, MANY),
    ("resolve", Function::Resolve, 2, 2),
    ("glue", Function::Glue, 2, 2),
    ("upper", Function::Upper, 1, 1),
    ("lower", Function::Lower, 1, 1),
    ("kebab", Function::Kebab, 1, 1),
    ("replace", Function::Replace, 3, 3),
    ("rewrite", Function::Rewrite, 3, 3),
    ("default", Function::Default, 2, 2),
    ("followed_by", Function::FollowedBy, 1, 1),
    ("section", Function::Section, 1, 1),
    ("before", Function::Before, 2, 2),
    ("after", Function::After, 2, 2),
    ("split", Function::Split, 2, 2),
    ("symbol", Function::Symbol, 1, 1),
    ("name_of", Function::NameOf, 1, 1),
    ("rest", Function::Rest, 1, 1),
    ("lookup", Function::Lookup, 2, 2),
    ("keys", Function::Keys, 1, 1),
    ("entries", Function::Entries, 1, 1),
    ("record", Function::Record, 1, 1),
    ("merge", Function::Merge, 1, MANY),
    ("call", Function::Call, 1, MANY),
    ("annotation", Function::Annotation, 1, 2),
    ("class_annotation", Function::ClassAnnotation, 1, 1),
    ("type_arg", Function::TypeArg, 1, 2),
    ("type_of", Function::TypeOf, 1, 1),
    ("param_type", Function::ParamType, 1, 2),
    ("param_value", Function::ParamValue, 0, 0),
    ("options", Function::Options, 2, 2),
    ("return_type", Function::ReturnType, 0, 1),
    ("qualified", Function::Qualified, 1, 1),
    ("supertypes", Function::Supertypes, 1, 1),
    ("methods", Function::Methods, 1, 1),
    ("import", Function::Import, 1, 1),
    ("find", Function::Find, 2, 2),
    ("changed", Function::Changed, 2, 2),
    ("implemented", Function::Implemented, 1, 1),
];
