//! What differs between the languages, as a table.

use super::token::{Words, words};
use crate::language::Language;

/// Where a declaration writes its type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Types {
    /// `String name`
    Before,
    /// `name: String`
    AfterColon,
    /// `name string`
    After,
    Absent,
}

/// How a block is delimited.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blocks {
    Braces,
    Indentation,
    EndKeyword,
}

pub struct Syntax {
    pub language: Language,
    pub slash_comments: bool,
    pub hash_comments: bool,
    pub regex_literals: bool,
    /// Single quotes hold one character, not a string.
    pub char_literals: bool,
    pub blocks: Blocks,
    pub newline_ends_statement: bool,
    /// A condition is always written in parentheses.
    pub bracketed_conditions: bool,
    /// A block's last expression is its value.
    pub tail_values: bool,
    /// A block after a call is its last argument, and runs with a receiver of its own.
    pub trailing_blocks: bool,
    /// `Name { field: value }` builds an object.
    pub struct_literals: bool,
    /// A bare name can be a member of the enclosing object.
    pub implicit_this: bool,
    /// A type is known by its simple name in the whole project, with or without an import.
    pub global_types: bool,
    /// Assigning to a bare name declares it in the enclosing function.
    pub assignment_declares: bool,
    pub types: Types,
    pub lambda_arrow: &'static str,
    pub concatenation: &'static str,
    pub member_operators: Words,
    pub this_words: Words,
    /// What a class's own code calls the class or its constructor.
    pub own_class_words: Words,
    /// What a method calls its class's parent.
    pub super_word: &'static str,
    /// A constructor's header gives the parent's constructor its arguments.
    pub constructor_headers_call_up: bool,
    /// How the names of the methods that read and write a field start.
    pub getter_prefixes: &'static [&'static str],
    pub setter_prefix: &'static str,
    pub constructor_names: Words,
    pub import_words: Words,
    pub function_words: Words,
    pub class_words: Words,
    pub variable_words: Words,
    pub control_words: Words,
    pub modifiers: Words,
    /// What can stand before a type without changing which it is.
    pub type_prefixes: Words,
}

impl Syntax {
    /// Naming a method calls it.
    pub fn calls_without_brackets(&self) -> bool {
        self.blocks == Blocks::EndKeyword
    }

    /// A field exists only if its class declares it.
    pub fn declares_fields(&self) -> bool {
        !self.assignment_declares && self.language != Language::JavaScript
    }

    /// A constructor's parameter can be a field too.
    pub fn promotes_parameters(&self) -> bool {
        matches!(self.language, Language::JavaScript | Language::Php)
    }

    /// `value::name` is a function that calls the method.
    pub fn has_method_references(&self) -> bool {
        matches!(self.language, Language::Java | Language::Kotlin)
    }

    /// A `case x:` without a `break` runs on into the next.
    pub fn cases_fall_through(&self) -> bool {
        self.blocks == Blocks::Braces && self.language != Language::Go
    }

    pub fn of(language: Language) -> &'static Self {
        match language {
            Language::Java => &JAVA,
            Language::Kotlin => &KOTLIN,
            Language::JavaScript => &JAVASCRIPT,
            Language::Python => &PYTHON,
            Language::Go => &GO,
            Language::CSharp => &CSHARP,
            Language::Ruby => &RUBY,
            Language::Php => &PHP,
            Language::Rust => &RUST,
        }
    }
}

#[rustfmt::skip]
const JAVA: Syntax = Syntax {
    language: Language::Java,
    slash_comments: true,
    hash_comments: false,
    regex_literals: false,
    char_literals: true,
    blocks: Blocks::Braces,
    newline_ends_statement: false,
    bracketed_conditions: true,
    tail_values: false,
    trailing_blocks: false,
    struct_literals: false,
    implicit_this: true,
    global_types: true,
    assignment_declares: false,
    types: Types::Before,
    lambda_arrow: "->",
    concatenation: "+",
    member_operators: words(&[".", "::"]),
    this_words: words(&["this"]),
    own_class_words: words(&["this"]),
    super_word: "super",
    constructor_headers_call_up: false,
    getter_prefixes: &["get"],
    setter_prefix: "set",
    constructor_names: words(&[]),
    import_words: words(&["import"]),
    function_words: words(&[]),
    class_words: words(&["class", "interface", "enum", "record"]),
    variable_words: words(&["var"]),
    control_words: words(&["if", "else", "for", "while", "do", "try", "catch", "finally", "switch", "synchronized"]),
    type_prefixes: words(&["?", "extends", "super"]),
    modifiers: words(&["public", "private", "protected", "static", "final", "abstract", "default", "synchronized", "volatile", "transient", "sealed"]),
};

#[rustfmt::skip]
const KOTLIN: Syntax = Syntax {
    language: Language::Kotlin,
    newline_ends_statement: true,
    tail_values: true,
    trailing_blocks: true,
    types: Types::AfterColon,
    lambda_arrow: "",
    member_operators: words(&[".", "?.", "::"]),
    constructor_names: words(&["constructor"]),
    function_words: words(&["fun"]),
    class_words: words(&["class", "interface", "object"]),
    variable_words: words(&["val", "var"]),
    control_words: words(&["if", "else", "for", "while", "do", "try", "catch", "finally", "when"]),
    type_prefixes: words(&["out", "suspend"]),
    modifiers: words(&["public", "private", "protected", "internal", "open", "abstract", "override", "const", "lateinit", "suspend", "inline", "data", "sealed", "enum", "inner", "companion", "operator", "vararg", "annotation"]),
    ..JAVA
};

#[rustfmt::skip]
const CSHARP: Syntax = Syntax {
    language: Language::CSharp,
    lambda_arrow: "=>",
    member_operators: words(&[".", "?.", "::"]),
    own_class_words: words(&[]),
    super_word: "base",
    constructor_headers_call_up: true,
    getter_prefixes: &["Get"],
    setter_prefix: "Set",
    import_words: words(&["using"]),
    class_words: words(&["class", "interface", "enum", "record", "struct"]),
    control_words: words(&["if", "else", "for", "foreach", "while", "do", "try", "catch", "finally", "switch", "using", "lock"]),
    type_prefixes: words(&["out"]),
    modifiers: words(&["public", "private", "protected", "internal", "static", "readonly", "const", "abstract", "virtual", "override", "sealed", "partial", "async", "required", "global", "params", "volatile"]),
    ..JAVA
};

#[rustfmt::skip]
const JAVASCRIPT: Syntax = Syntax {
    language: Language::JavaScript,
    regex_literals: true,
    char_literals: false,
    newline_ends_statement: true,
    implicit_this: false,
    global_types: false,
    types: Types::AfterColon,
    lambda_arrow: "=>",
    member_operators: words(&[".", "?."]),
    own_class_words: words(&[]),
    constructor_names: words(&["constructor"]),
    function_words: words(&["function"]),
    class_words: words(&["class", "interface", "enum"]),
    variable_words: words(&["const", "let", "var"]),
    control_words: words(&["if", "else", "for", "while", "do", "try", "catch", "finally", "switch"]),
    type_prefixes: words(&["|", "readonly", "typeof", "keyof"]),
    modifiers: words(&["export", "default", "declare", "abstract", "async", "public", "private", "protected", "static", "readonly", "override", "get", "set"]),
    ..JAVA
};

#[rustfmt::skip]
const PYTHON: Syntax = Syntax {
    language: Language::Python,
    slash_comments: false,
    hash_comments: true,
    regex_literals: false,
    blocks: Blocks::Indentation,
    bracketed_conditions: false,
    assignment_declares: true,
    lambda_arrow: "",
    member_operators: words(&["."]),
    this_words: words(&["self", "cls"]),
    own_class_words: words(&["cls"]),
    constructor_names: words(&["__init__"]),
    import_words: words(&["import", "from"]),
    function_words: words(&["def"]),
    class_words: words(&["class"]),
    variable_words: words(&[]),
    control_words: words(&["if", "elif", "else", "for", "while", "try", "except", "finally", "with"]),
    type_prefixes: words(&[]),
    modifiers: words(&["async"]),
    ..JAVASCRIPT
};

#[rustfmt::skip]
const GO: Syntax = Syntax {
    language: Language::Go,
    newline_ends_statement: true,
    bracketed_conditions: false,
    struct_literals: true,
    implicit_this: false,
    global_types: false,
    types: Types::After,
    lambda_arrow: "",
    member_operators: words(&["."]),
    this_words: words(&[]),
    own_class_words: words(&[]),
    getter_prefixes: &["Get", "get"],
    function_words: words(&["func"]),
    class_words: words(&["type"]),
    variable_words: words(&["var", "const"]),
    control_words: words(&["if", "else", "for", "switch", "select"]),
    type_prefixes: words(&["*", "...", "chan", "<-"]),
    modifiers: words(&["go", "defer"]),
    ..JAVA
};

#[rustfmt::skip]
const RUBY: Syntax = Syntax {
    language: Language::Ruby,
    regex_literals: true,
    blocks: Blocks::EndKeyword,
    tail_values: true,
    trailing_blocks: true,
    implicit_this: true,
    global_types: true,
    types: Types::Absent,
    member_operators: words(&[".", "&.", "::"]),
    this_words: words(&["self"]),
    own_class_words: words(&["new"]),
    constructor_names: words(&["initialize"]),
    import_words: words(&[]),
    class_words: words(&["class", "module"]),
    control_words: words(&["if", "unless", "for", "while", "until", "case", "begin"]),
    modifiers: words(&["private", "protected"]),
    ..PYTHON
};

#[rustfmt::skip]
const PHP: Syntax = Syntax {
    language: Language::Php,
    hash_comments: true,
    char_literals: false,
    implicit_this: false,
    assignment_declares: true,
    lambda_arrow: "",
    concatenation: ".",
    member_operators: words(&["->", "?->", "::", "\\"]),
    this_words: words(&["this", "self", "static"]),
    own_class_words: words(&["self", "static"]),
    super_word: "parent",
    constructor_names: words(&["__construct"]),
    import_words: words(&["use"]),
    function_words: words(&["function", "fn"]),
    class_words: words(&["class", "interface", "trait", "enum"]),
    variable_words: words(&["const"]),
    control_words: words(&["if", "elseif", "else", "for", "foreach", "while", "do", "try", "catch", "finally", "switch", "match"]),
    type_prefixes: words(&["?"]),
    modifiers: words(&["public", "private", "protected", "static", "final", "abstract", "readonly", "echo"]),
    ..JAVA
};

#[rustfmt::skip]
const RUST: Syntax = Syntax {
    language: Language::Rust,
    bracketed_conditions: false,
    tail_values: true,
    struct_literals: true,
    implicit_this: false,
    global_types: false,
    types: Types::AfterColon,
    lambda_arrow: "",
    this_words: words(&["self"]),
    own_class_words: words(&["Self"]),
    import_words: words(&["use"]),
    function_words: words(&["fn"]),
    class_words: words(&["struct", "enum", "trait", "impl", "mod"]),
    variable_words: words(&["let", "const", "static"]),
    control_words: words(&["if", "else", "for", "while", "loop", "match"]),
    type_prefixes: words(&["&", "mut", "dyn", "impl"]),
    modifiers: words(&["pub", "async", "unsafe", "mut"]),
    ..JAVA
};
