//! Checks a written profile and turns it into a compiled one.

use std::collections::BTreeMap;

use serde_saphyr::Spanned;

use super::compiled::{
    Fields, Head, Outcome, PLAIN_KINDS, Profile, Receivers, Rule, RuleGroup, SettingRule,
};
use super::error::{Mistake, ProfileError};
use super::formula::Formula;
use super::formula_parser;
use super::pattern::{self, PatternSet};
use super::written::{
    WrittenEmits, WrittenFields, WrittenProfile, WrittenRule, WrittenSettingRule, line_of,
};
use crate::facts::Kind;

/// The prefilter hashes this many bytes of each marker.
const MIN_MARKER_BYTES: usize = 4;
/// Fields that hold a value from the code, where a stray word is a mistake and not text.
const COMPUTED_FIELDS: [&str; 10] =
    ["if", "method", "url", "base", "path", "prefix", "router", "key", "value", "service"];

pub fn compile(
    file: &str,
    written: &WrittenProfile,
    big_endian: bool,
) -> Result<Profile<'static>, ProfileError> {
    if written.languages.is_empty() && !written.rules.is_empty() {
        return Err(Mistake::new(
            "the profile has rules but no language",
            "add `languages: [...]`",
        )
        .at(file, 1));
    }
    let (heads, rules) = compile_all(file, &written.rules, rule)?;
    let (keys, setting_rules) = compile_all(file, &written.settings, setting_rule)?;
    Ok(Profile {
        name: written.name.clone(),
        about: written.about.trim().to_owned(),
        languages: written.languages.clone(),
        imports: markers(file, &written.imports)?,
        dependencies: written.dependencies.clone(),
        triggers: markers(file, &written.triggers)?,
        confirmed: written.confirm.keys().cloned().collect(),
        confirmations: pattern_set(file, &confirmations(file, written)?, big_endian)?,
        paths: written.paths.clone(),
        globals: written.globals.clone(),
        providers: written.providers.clone(),
        qualifiers: written.qualifiers.clone(),
        primary: written.primary.clone(),
        getters: written.getters.clone(),
        groups: rule_groups(file, &rules, &heads, big_endian)?,
        rules,
        setting_rules,
        keys: pattern_set(file, &keys, big_endian)?,
    })
}

/// A rule's pattern, and its line.
type Pattern = (String, u32);

fn compile_all<W, R>(
    file: &str,
    written: &[Spanned<W>],
    compile: impl Fn(&W) -> Result<(String, R), Mistake>,
) -> Result<(Vec<Pattern>, Vec<R>), ProfileError> {
    let one = |rule: &Spanned<W>| match compile(&rule.value) {
        Ok((pattern, compiled)) => Ok(((pattern, line_of(rule)), compiled)),
        Err(mistake) => Err(mistake.at(file, line_of(rule))),
    };
    written.iter().map(one).collect()
}

fn pattern_set(
    file: &str,
    patterns: &[Pattern],
    big_endian: bool,
) -> Result<PatternSet<'static>, ProfileError> {
    let build = |some: &[Pattern]| {
        PatternSet::build(some.iter().map(|(text, _)| text.clone()).collect(), big_endian)
    };
    build(patterns).map_err(|mistake| {
        let alone = patterns.chunks(1).find(|&one| build(one).is_err());
        mistake.at(file, alone.unwrap_or(patterns)[0].1)
    })
}

fn rule_groups(
    file: &str,
    rules: &[Rule],
    patterns: &[Pattern],
    big_endian: bool,
) -> Result<Vec<RuleGroup<'static>>, ProfileError> {
    let mut members: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (index, rule) in rules.iter().enumerate() {
        let sorts: &[_] = match rule.on.iter().any(|kind| PLAIN_KINDS.contains(&kind.as_str())) {
            true => &[Receivers::Plain, Receivers::All],
            false if rule.on.is_empty() => &[Receivers::None],
            false => &[Receivers::All],
        };
        sorts
            .iter()
            .for_each(|&receivers| members.entry((rule.head, receivers)).or_default().push(index));
    }
    let group = |((head, receivers), rules): (_, Vec<usize>)| {
        let own: Vec<_> = rules.iter().map(|&index| patterns[index].clone()).collect();
        Ok(RuleGroup { head, receivers, rules, patterns: pattern_set(file, &own, big_endian)? })
    };
    members.into_iter().map(group).collect()
}

fn confirmations(file: &str, written: &WrittenProfile) -> Result<Vec<Pattern>, ProfileError> {
    let one = |(trigger, pattern): (&String, &Spanned<String>)| {
        let line = line_of(pattern);
        if !written.triggers.iter().any(|own| own.value == *trigger) {
            return Err(Mistake::new(
                format!("`{trigger}` is not a trigger"),
                "add it to `triggers`",
            )
            .at(file, line));
        }
        pattern::group_names(&pattern.value).map_err(|mistake| mistake.at(file, line))?;
        Ok((format!("(?:{}).*", pattern.value), line))
    };
    written.confirm.iter().map(one).collect()
}

fn markers(file: &str, written: &[Spanned<String>]) -> Result<Vec<String>, ProfileError> {
    let check = |marker: &Spanned<String>| {
        if marker.value.len() >= MIN_MARKER_BYTES {
            return Ok(marker.value.clone());
        }
        let message =
            format!("the marker `{}` is shorter than {MIN_MARKER_BYTES} bytes", marker.value);
        Err(Mistake::new(message, "include the punctuation around it").at(file, line_of(marker)))
    };
    written.iter().map(check).collect()
}

fn rule(written: &WrittenRule) -> Result<(String, Rule), Mistake> {
    let heads = [
        (Head::Call, &written.call),
        (Head::Read, &written.read),
        (Head::Assign, &written.assign),
        (Head::Type, &written.type_name),
        (Head::Annotation, &written.annotation),
        (Head::Extends, &written.extends),
        (Head::Declares, &written.declares),
        (Head::Named, &written.named),
    ];
    let mut given = heads.into_iter().filter_map(|(head, pattern)| Some((head, pattern.as_ref()?)));
    let (Some((head, pattern)), None) = (given.next(), given.next()) else {
        let advice = "give it exactly one of call, read, assign, type, annotation, extends, declares and named";
        return Err(Mistake::new("the rule must match one construct", advice));
    };
    let groups = pattern::group_names(pattern)?;
    let optional = |text: &Option<String>| {
        text.as_ref().map(|text| formula_parser::parse(text, &groups)).transpose()
    };
    let emits = emitted(&written.emits)?
        .into_iter()
        .map(|(kind, written)| Ok((kind, fields(written, &groups)?)));
    let rule = Rule {
        head,
        on: written.on.0.clone(),
        has_groups: groups.iter().any(Option::is_some),
        is_wildcard: [r"\w+", r"\w*", ".+", ".*"].iter().any(|any| pattern.contains(any)),
        when: optional(&written.when)?,
        each: optional(&written.each)?,
        outcome: outcome(written, &groups)?,
        members: optional(&written.members)?,
        passes: optional(&written.passes)?,
        emits: emits.collect::<Result<_, _>>()?,
    };
    if rule.outcome.is_none()
        && rule.members.is_none()
        && rule.passes.is_none()
        && rule.emits.is_empty()
    {
        return Err(Mistake::new(
            "the rule has no effect",
            "add makes, updates, gives, members, passes or emits",
        ));
    }
    Ok((pattern.clone(), rule))
}

fn outcome(written: &WrittenRule, groups: &[Option<String>]) -> Result<Option<Outcome>, Mistake> {
    let handle_and_fields = |written: &WrittenFields| {
        let mut rest = written.clone();
        let handle = rest.remove("handle");
        fields(&rest, groups).map(|fields| (handle, fields))
    };
    Ok(Some(match (&written.makes, &written.updates, &written.gives) {
        (None, None, None) => return Ok(None),
        (Some(makes), None, None) => {
            let (handle, fields) = handle_and_fields(makes)?;
            let unnamed =
                || Mistake::new("`makes` does not name its handle", "add `handle: some-name`");
            Outcome::Makes { handle: handle.ok_or_else(unnamed)?, fields }
        }
        (None, Some(updates), None) => {
            let (handle, fields) = handle_and_fields(updates)?;
            Outcome::Updates { handle, fields }
        }
        (None, None, Some(gives)) => Outcome::Gives(formula_parser::parse(gives, groups)?),
        _ => {
            return Err(Mistake::new(
                "the rule has two values",
                "keep one of makes, updates and gives",
            ));
        }
    }))
}

fn fields(written: &WrittenFields, groups: &[Option<String>]) -> Result<Fields, Mistake> {
    let field = |(name, text): (&String, &String)| {
        let is_word = !text.is_empty()
            && text.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-' || b == b'_');
        let is_constant = !text.bytes().any(|b| b.is_ascii_lowercase())
            || !COMPUTED_FIELDS.contains(&name.as_str());
        if is_word && is_constant && !formula_parser::is_bound(text, groups) {
            return Ok((name.clone(), Formula::Text(text.clone())));
        }
        Ok((name.clone(), formula_parser::parse(text, groups)?))
    };
    written.iter().map(field).collect()
}

fn emitted(written: &WrittenEmits) -> Result<Vec<(Kind, &WrittenFields)>, Mistake> {
    let facts: Vec<_> = written.0.iter().flatten().map(|(kind, fields)| (*kind, fields)).collect();
    for (kind, fields) in &facts {
        let known: Vec<_> = kind.fields().iter().map(|field| field.name).collect();
        if let Some(stray) =
            fields.keys().find(|name| *name != "if" && !known.contains(&name.as_str()))
        {
            let advice = format!(
                "its fields are {}; inside `{{ }}`, quote a formula that holds a comma",
                known.join(", ")
            );
            return Err(Mistake::new(format!("`{}` has no field `{stray}`", kind.name()), advice));
        }
    }
    Ok(facts)
}

fn setting_rule(written: &WrittenSettingRule) -> Result<(String, SettingRule), Mistake> {
    let groups = pattern::group_names(&written.key)?;
    let facts = emitted(&written.emits)?;
    for text in facts.iter().flat_map(|(_, fields)| fields.values()) {
        let mut references = text.split('$').skip(1).map(|rest| split_reference(rest).0);
        if let Some(name) = references
            .find(|name| !["", "key"].contains(name) && !groups.iter().flatten().any(|g| g == name))
        {
            let advice = format!("add `(?<{name}>...)` to the key's pattern");
            return Err(Mistake::new(format!("the pattern has no group named `{name}`"), advice));
        }
    }
    let emits = facts
        .into_iter()
        .map(|(kind, fields)| (kind, fields.clone().into_iter().collect()))
        .collect();
    Ok((written.key.clone(), SettingRule { groups, emits }))
}

/// Splits what follows a `$` into a group's name and the rest.
pub fn split_reference(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len()))
}
