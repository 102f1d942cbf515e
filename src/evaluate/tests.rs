//! The evaluator's limits. What it reads in each language is held by `fixtures/idioms`.

use std::path::Path;
use std::sync::LazyLock;

use proptest::prelude::*;

use super::examples::Examples;
use super::rule_table::ProfileSet;
use crate::profile::{ProfileSource, Profiles};

static PROFILES: LazyLock<Profiles> = LazyLock::new(|| Profiles::load(&[]).unwrap());
static EXAMPLES: LazyLock<Examples> = LazyLock::new(|| Examples::new(&PROFILES));

fn facts(path: &str, code: &str) -> Vec<String> {
    EXAMPLES.facts_in(&[(path, code)], &[])
}

fn idioms() -> Vec<ProfileSource> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/idioms");
    ProfileSource::in_folders(&[folder]).unwrap()
}

#[test]
fn every_route_of_a_long_file_is_found() {
    let routes = (0..300).map(|number| format!("app.get('/r{number}', () => {{}});\n"));
    let code = format!("const app = require('express')();\n{}", String::from_iter(routes));
    assert_eq!(facts("main.js", &code).len(), 300);
}

#[test]
fn every_user_of_a_much_used_client_is_found() {
    let user = |n| (format!("u{n}.js"), format!("require('./api').api.get('/r{n}');"));
    let users = Vec::from_iter((0..1000).map(user));
    let mut files = Vec::from_iter(users.iter().map(|(path, code)| (path.as_str(), code.as_str())));
    files.push(("api.js", "import axios from 'axios';\nexport const api = axios.create({});"));
    assert_eq!(EXAMPLES.facts_in(&files, &[]).len(), 1000);
}

#[test]
fn every_row_of_a_long_table_is_a_site() {
    let rows = (0..300).map(|n| format!("k{n}: {{ host: 'h{n}', path: '/p{n}' }},\n"));
    let table = format!("const peers = {{\n{}}};\n", String::from_iter(rows));
    for code in [
        "Object.values(peers).forEach((peer) => fetch('http://' + peer.host + peer.path));",
        "for (const peer of Object.values(peers)) fetch('http://' + peer.host + peer.path);",
    ] {
        let found = facts("a.js", &format!("{table}{code}"));
        assert_eq!(found.len(), 300, "{code}");
        assert!(found.contains(&"call GET http://h299/p299".to_owned()), "{code}");
    }
}

#[test]
fn idioms_give_their_facts() {
    let sources = idioms();
    assert!(!sources.is_empty());
    let errors = sources.iter().filter_map(|source| EXAMPLES.check(source).err()).flatten();
    assert_eq!(errors.map(|error| error.to_string()).collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn values_that_define_each_other_are_unknown() {
    let code =
        "function a() { return b(); } function b() { return a(); } fetch('http://h/' + a());";
    assert_eq!(facts("a.js", code), ["call GET http://h/{}"]);
}

#[test]
fn modules_that_export_each_other_are_unknown() {
    let files = [
        ("a.js", "export * from './b';"),
        ("b.js", "export * from './a';"),
        ("c.js", "import { host } from './a'; fetch(`http://h/${host}`);"),
    ];
    assert_eq!(EXAMPLES.facts_in(&files, &[]), ["call GET http://h/{}"]);
}

#[test]
fn a_string_that_doubles_is_cut_off() {
    let doubling: String = (1..60).map(|n| format!("const s{n} = s{0} + s{0};\n", n - 1)).collect();
    let found = facts("a.js", &format!("const s0 = 'ab';\n{doubling}fetch('http://h/' + s20);"));
    assert!(found.len() == 1 && found[0].len() < 200_000);
}

#[test]
fn deep_nesting_costs_only_what_is_inside_it() {
    for (open, close) in [("(", ")"), ("[", "]"), ("{", "}"), ("f(() => {", "})"), ("`${", "}`")] {
        let nest = format!("{}fetch('/x'){}", open.repeat(5000), close.repeat(5000));
        let found = facts("a.js", &format!("fetch('http://h/a');\n{nest};"));
        assert!(found.contains(&"call GET http://h/a".to_owned()), "{open}");
    }
}

#[test]
fn a_long_chain_does_not_overflow_the_stack() {
    let code = format!("fetch('http://h/a'); fetch(url{});", ".trim()".repeat(20_000));
    assert!(facts("a.js", &code).contains(&"call GET http://h/a".to_owned()));
}

#[test]
fn a_method_that_sets_many_fields_is_no_setter() {
    let writes: String = (0..2000).map(|n| format!("this.f{n} = v; ")).collect();
    let calls = "peer.fill(1);\n".repeat(5000);
    let class = format!("class Peer {{ base = 'http://h'; fill(v) {{ {writes} }} }}");
    let code = format!("{class}\nconst peer = new Peer();\n{calls}fetch(peer.base + '/a');");
    assert_eq!(facts("a.js", &code), ["call GET http://h/a"]);
}

#[test]
fn a_no_break_space_is_a_space() {
    let code = "const host = 'http://h'; fetch(host + '/a');".replace(' ', "\u{a0}");
    assert_eq!(facts("a.js", &code), ["call GET http://h/a"]);
}

#[test]
fn a_syntax_error_stays_inside_its_brackets() {
    let code = "function a() { if (( }\nfunction b() { fetch('http://h/b'); }";
    assert_eq!(facts("a.js", code), ["call GET http://h/b"]);
}

/// Every example of the built-in profiles and the idioms, with a file name for its language.
static SAMPLES: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let mut samples = Vec::new();
    for profile in
        ProfileSource::built_in().iter().chain(&idioms()).map(|source| source.read().unwrap())
    {
        for example in profile.examples.into_iter().map(|example| example.value) {
            let language = example.language.or(profile.languages.first().copied());
            let path = language.map(|language| format!("main.{}", language.extension()));
            samples.extend(path.zip(example.code).into_iter().chain(example.files));
        }
    }
    samples
});

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn damaged_code_is_read_the_same_way_twice(
        sample: prop::sample::Index,
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..12_usize, "[(){}\\[\\]\"'`/\\\\<>:;,.=@#$%|\n é]{0,3}"), 1..4),
    ) {
        let (path, code) = sample.get(&SAMPLES);
        let mut chars: Vec<char> = code.chars().collect();
        for (at, removed, inserted) in edits {
            let at = at.index(chars.len() + 1);
            chars.splice(at..chars.len().min(at + removed), inserted.chars());
        }
        let code = String::from_iter(chars);
        prop_assert_eq!(facts(path, &code), facts(path, &code));
    }
}

#[test]
fn profiles_that_share_a_bit_stay_apart() {
    let profile = |number: usize| {
        let text = format!(
            "name: p{number}\nlanguages: [rust]\nimports: [kit{number}x]\ntriggers: [dial(]\nrules:\n\
             - call: dial\n  emits: {{http-call: {{url: \"'http://h{number}'\"}}}}\n\
             examples:\n- code: ''\n  facts: []"
        );
        ProfileSource { file: format!("p{number}.yaml"), text }
    };
    let profiles = Profiles::with_sources(&Vec::from_iter((0..140).map(profile))).unwrap();
    for number in [3, 3 + ProfileSet::BITS] {
        let code = format!("use kit{number}x::*;\nfn main() {{ dial(); }}");
        let found = Examples::new(&profiles).facts_in(&[("src/main.rs", &code)], &[]);
        assert_eq!(found, [format!("call ANY http://h{number}")]);
    }
}
