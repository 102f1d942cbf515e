//! A profile as its author wrote it.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer};
use serde_saphyr::Spanned;

use super::error::{Mistake, ProfileError};
use crate::facts::Kind;
use crate::language::Language;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenProfile {
    pub name: String,
    #[serde(default)]
    pub about: String,
    #[serde(default)]
    pub languages: Vec<Language>,
    #[serde(default)]
    pub imports: Vec<Spanned<String>>,
    #[serde(default)]
    pub dependencies: Vec<String>,
    #[serde(default)]
    pub triggers: Vec<Spanned<String>>,
    #[serde(default)]
    pub confirm: BTreeMap<String, Spanned<String>>,
    #[serde(default)]
    pub paths: Vec<String>,
    #[serde(default)]
    pub globals: Vec<String>,
    #[serde(default)]
    pub providers: Vec<String>,
    #[serde(default)]
    pub qualifiers: Vec<String>,
    #[serde(default)]
    pub primary: Vec<String>,
    #[serde(default)]
    pub getters: Vec<String>,
    #[serde(default)]
    pub rules: Vec<Spanned<WrittenRule>>,
    #[serde(default)]
    pub settings: Vec<Spanned<WrittenSettingRule>>,
    #[serde(default)]
    pub examples: Vec<Spanned<Example>>,
}

pub type WrittenFields = BTreeMap<String, String>;
pub type WrittenEmits = OneOrMany<BTreeMap<Kind, WrittenFields>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenRule {
    #[serde(default)]
    pub on: OneOrMany<String>,
    pub call: Option<String>,
    pub read: Option<String>,
    pub assign: Option<String>,
    #[serde(rename = "type")]
    pub type_name: Option<String>,
    pub annotation: Option<String>,
    pub extends: Option<String>,
    pub declares: Option<String>,
    pub named: Option<String>,
    pub when: Option<String>,
    pub each: Option<String>,
    pub makes: Option<WrittenFields>,
    pub updates: Option<WrittenFields>,
    pub gives: Option<String>,
    pub members: Option<String>,
    pub passes: Option<String>,
    #[serde(default)]
    pub emits: WrittenEmits,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenSettingRule {
    pub key: String,
    pub emits: WrittenEmits,
}

/// Some input, and exactly the facts that it must give.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Example {
    pub language: Option<Language>,
    pub code: Option<String>,
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    #[serde(default)]
    pub settings: BTreeMap<String, String>,
    pub facts: Vec<String>,
}

pub fn line_of<T>(spanned: &Spanned<T>) -> u32 {
    spanned.referenced.line() as u32
}

/// Reads a profile file of the form that has rules.
pub fn read_yaml(file: &str, text: &str) -> Result<WrittenProfile, ProfileError> {
    let advice =
        "docs/profiles.md lists the keys; quote a value that holds `: `, `#`, `,` or brackets";
    read_form(file, text, advice)
}

/// Reads a profile file into one of its written forms. `advice` is for errors with none better.
pub fn read_form<T: DeserializeOwned>(
    file: &str,
    text: &str,
    advice: &str,
) -> Result<T, ProfileError> {
    serde_saphyr::from_str(text).map_err(|error| {
        let line = error.location().map_or(1, |location| location.line() as u32);
        let written = text.lines().nth(line.saturating_sub(1) as usize).unwrap_or_default();
        let cause = error.without_snippet().to_string();
        // The parser may blame the value on the line before a tab.
        let is_tabbed = |text: &str| text.trim_start_matches(' ').starts_with('\t');
        let mut near = (1..).zip(text.lines()).filter(|(n, _)| (line..=line + 1).contains(n));
        if cause.contains("tab")
            && let Some((line, _)) = near.find(|(_, text)| is_tabbed(text))
        {
            return Mistake::new("the line is indented with a tab", "use spaces").at(file, line);
        }
        let mistake = if written.contains('\u{a0}') {
            Mistake::new("the line holds a no-break space", "replace it with an ordinary space")
        } else if cause.starts_with("cannot deserialize null") {
            Mistake::new("the key has no value", "give it one, or remove the key")
        } else if cause.starts_with("invalid u64") {
            Mistake::new("the value is not a whole number", "write digits, without quotes")
        } else {
            Mistake::new(cause, advice)
        };
        mistake.at(file, line)
    })
}

/// A list whose brackets may be left out around a single item.
pub struct OneOrMany<T>(pub Vec<T>);

impl<T> Default for OneOrMany<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ItemsVisitor(PhantomData)).map(Self)
    }
}

struct ItemsVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for ItemsVisitor<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one item or a list of them")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<T>, E> {
        T::deserialize(text.into_deserializer()).map(|item| vec![item])
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Vec<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map)).map(|item| vec![item])
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Vec<T>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items))
    }
}
