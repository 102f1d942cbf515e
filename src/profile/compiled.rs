//! A profile as the engine uses it.

use serde::{Deserialize, Serialize};

use super::formula::Formula;
use super::pattern::PatternSet;
use crate::facts::Kind;
use crate::language::Language;

#[derive(Serialize, Deserialize)]
pub struct Profile<'b> {
    pub name: String,
    pub about: String,
    pub languages: Vec<Language>,
    pub imports: Vec<String>,
    pub dependencies: Vec<String>,
    pub triggers: Vec<String>,
    /// The triggers that count only where their pattern among `confirmations` matches.
    pub confirmed: Vec<String>,
    #[serde(borrow)]
    pub confirmations: PatternSet<'b>,
    pub paths: Vec<String>,
    /// The names of folders whose files export to the whole project.
    pub globals: Vec<String>,
    pub providers: Vec<String>,
    pub qualifiers: Vec<String>,
    pub primary: Vec<String>,
    pub getters: Vec<String>,
    pub rules: Vec<Rule>,
    #[serde(borrow)]
    pub groups: Vec<RuleGroup<'b>>,
    pub setting_rules: Vec<SettingRule>,
    /// One pattern for each setting rule.
    #[serde(borrow)]
    pub keys: PatternSet<'b>,
}

/// The rules for one construct and one sort of receiver, which are looked up together.
#[derive(Serialize, Deserialize)]
pub struct RuleGroup<'b> {
    pub head: Head,
    pub receivers: Receivers,
    /// The index of each pattern's rule.
    pub rules: Vec<usize>,
    #[serde(borrow)]
    pub patterns: PatternSet<'b>,
}

/// The construct whose name a rule's pattern describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Head {
    Call,
    Read,
    Assign,
    Type,
    Annotation,
    Extends,
    Declares,
    Named,
}

impl Head {
    pub const COUNT: usize = Self::Named as usize + 1;
}

/// What a name can be a member of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Receivers {
    None,
    /// Values of the [`PLAIN_KINDS`].
    Plain,
    /// Handles too.
    All,
}

/// The receivers that any code has, so a rule on them needs its profile to be on.
pub const PLAIN_KINDS: [&str; 10] = [
    "any", "text", "setting", "unknown", "record", "list", "object", "function", "class", "module",
];

pub type Fields = Vec<(String, Formula)>;

#[derive(Serialize, Deserialize)]
pub struct Rule {
    pub head: Head,
    /// The kinds of receiver that it applies to; none for a name from outside the repository.
    pub on: Vec<String>,
    pub has_groups: bool,
    /// The pattern accepts any name, so a match says nothing about the receiver.
    pub is_wildcard: bool,
    pub when: Option<Formula>,
    pub each: Option<Formula>,
    pub outcome: Option<Outcome>,
    pub members: Option<Formula>,
    pub passes: Option<Formula>,
    pub emits: Vec<(Kind, Fields)>,
}

/// The value of what a rule matched.
#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Makes {
        handle: String,
        fields: Fields,
    },
    /// The receiver with some fields replaced, and perhaps as another kind of handle.
    Updates {
        handle: Option<String>,
        fields: Fields,
    },
    Gives(Formula),
}

#[derive(Serialize, Deserialize)]
pub struct SettingRule {
    pub groups: Vec<Option<String>>,
    /// Each value is text with `$group` references and `${key}` placeholders.
    pub emits: Vec<(Kind, Vec<(String, String)>)>,
}

impl Profile<'_> {
    pub fn language_names(&self) -> String {
        let names: Vec<_> = self.languages.iter().map(|language| language.name()).collect();
        if names.is_empty() { "settings".to_owned() } else { names.join(", ") }
    }

    /// Whether a trigger's hit stands in the text that the profile expects around it.
    pub fn confirms<'t>(&self, trigger: &str, window: impl FnOnce() -> &'t str) -> bool {
        let pattern = self.confirmed.iter().position(|own| own == trigger);
        pattern.is_none_or(|pattern| self.confirmations.matching(window()).contains(&pattern))
    }

    /// Whether one of a project's dependencies switches the profile on.
    pub fn is_among(&self, dependencies: &[impl AsRef<str>]) -> bool {
        let is_word = |c: char| c.is_ascii_alphanumeric();
        let names = |dependency: &str, wanted: &str| {
            dependency.contains(wanted)
                && dependency.match_indices(wanted).any(|(at, _)| {
                    !dependency[..at].ends_with(is_word)
                        && !dependency[at + wanted.len()..].starts_with(is_word)
                })
        };
        self.dependencies
            .iter()
            .any(|wanted| dependencies.iter().any(|held| names(held.as_ref(), wanted)))
    }
}
