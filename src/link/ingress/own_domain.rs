//! Finds the service behind a public host of the caller's own organisation.
//!
//! The gateway in front of such a host is seldom in the scan, so a route must always agree.

use crate::facts::relaxed_key;
use crate::link::World;
use crate::link::engines::Engine;
use crate::link::estate::UnitId;
use crate::link::hosts::{Expect, Found};
use crate::link::names::{is_generic, stem, telling_words, words};
use crate::link::paths::{Path, is_distinctive};
use crate::link::routes::Request;
use crate::link::scope::{Distance, distinct};

/// Labels under which a country's registry sells names, as in `acme.co.uk`.
const REGISTRY_LABELS: &[&str] = &["co", "com", "org", "net", "gov", "ac", "edu"];

const INSTITUTIONS: &[&str] = &["edu", "ac", "gov"];

const FRONT_DOORS: &[&str] = &["www", "gateway", "gw", "platform"];

const VIA: &str = "own-domain";

/// The label that was registered, and the one after it. Labels before those can be a vendor's tenants.
fn registered(host: &str) -> Option<(&str, &str)> {
    let mut labels = host.rsplit('.');
    let (top, second) = (labels.next()?, labels.next()?);
    let is_registry = top.len() == 2 && REGISTRY_LABELS.contains(&second);
    Some(if is_registry { (labels.next()?, second) } else { (second, top) })
}

/// The label of a department, as in `api.lab.uni.edu`. A university or a government has no tenants.
fn department(host: &str) -> Option<&str> {
    let (label, _) = registered(host).filter(|(_, ending)| INSTITUTIONS.contains(ending))?;
    host.rsplit('.').skip_while(|own| *own != label).nth(1)
}

fn serving(path: &Path) -> Expect<'_> {
    Expect::Serving(Request { method: None, path })
}

impl<'a> World<'a> {
    /// The callee, and the path as it serves it.
    pub(super) fn enter_own_domain(
        &self,
        from: UnitId,
        host: &str,
        path: &Path,
    ) -> Option<(Found<'a>, Path)> {
        let ((label, ending), caller) = (registered(host)?, self.unit(from));
        let (label, owner) = (relaxed_key(label), relaxed_key(caller.repo.id.rsplit_once('/')?.0));
        let is_owners = !label.is_empty()
            && (owner == label
                || owner == label.clone() + ending
                || department(host).is_some_and(|own| relaxed_key(own) == owner));
        let is_in_family = |unit: UnitId| words(self.unit(unit).name).first() == Some(&label);
        if !(is_owners || is_in_family(from))
            || self.stated.is_internal(host)
            || Engine::of_host(host).is_some()
        {
            return None;
        }
        let by_prefix = self.by_open_rule(from, path).or_else(|| self.by_named_prefix(from, path));
        if !is_owners {
            // Services are also named after the vendor that they wrap, whose paths they may copy.
            return by_prefix.filter(|(found, _)| is_in_family(found.unit));
        }
        let first = host.split('.').next()?;
        let by_label = || {
            let found = self.by_name(from, first, None, serving(path)).ok()?;
            let is_telling = path.distinctive().next().is_some();
            (is_telling && self.agrees(found.unit, serving(path))).then_some(found.unit)
        };
        let by_path = || {
            // A host with a name of its own may be a service that is not in the scan.
            let name = stem(&telling_words(first).join("-"));
            (name == label || is_generic(&name) || FRONT_DOORS.contains(&&*name)).then_some(())?;
            let found = self.by_whole_path(from, Request { method: None, path }, 1).ok()?;
            (!self.serves(from, serving(path))).then_some(found.unit)
        };
        by_prefix
            .or_else(|| Some((Found::guessed(by_label().or_else(by_path)?, VIA), path.clone())))
    }

    /// The backend of a rule that takes a prefix on every host.
    fn by_open_rule(&self, from: UnitId, path: &Path) -> Option<(Found<'a>, Path)> {
        let home = &self.unit(from).home;
        let near = [Distance::Home, Distance::Owner].map(|at| self.entrances.at(&None, home, at));
        let mut rules = near.concat();
        rules.retain(|rule| rule.host.is_none() && rule.prefix != Path::default());
        let (found, rest) = super::longest_match(rules, path)?;
        let agrees = [path, &rest].into_iter().any(|path| self.serves(found.unit, serving(path)));
        agrees.then_some((Found { via: VIA, certain: false, ..found }, rest))
    }

    /// The one service that the path's first telling segment names, and that serves the rest.
    fn by_named_prefix(&self, from: UnitId, path: &Path) -> Option<(Found<'a>, Path)> {
        let caller = self.unit(from);
        let length = path.segments().position(is_distinctive)? + 1;
        let prefix: Vec<_> = path.segments().take(length).collect();
        let rest = path.after(&Path::of_request(&prefix.join("/")))?;
        let wanted = words(prefix[length - 1]);
        // A word that the caller has too tells no service apart, unless it is a whole name.
        let is_shared = words(caller.name).iter().any(|word| wanted.contains(word));
        let is_named = |name: &&str| {
            stem(name) == wanted.concat()
                || (!is_shared && words(name).windows(wanted.len().max(1)).any(|run| run == wanted))
        };
        let fits = |unit: &UnitId, distance| {
            distance < Distance::Org
                && !self.is_hidden(*unit, distance)
                && self.unit(*unit).names.iter().any(is_named)
                && self.serves(*unit, serving(&rest))
        };
        let units = rest.distinctive().find_map(|segment| {
            self.directory.segments.nearest(&segment.to_ascii_lowercase(), &caller.home, fits)
        })?;
        let [&unit] = distinct(units.1)[..] else { return None };
        Some((Found::guessed(unit, VIA), rest))
    }
}
