//! Which folders are projects, what they are, and what they use.

use crate::inventory::testing::{take, take_with_problems};

const MAIN: &str = "class A { public static void main(String[] a) {} }";

#[test]
fn maven_modules_inherit_and_use_their_siblings() {
    let dependency = |group: &str, name: &str, scope: &str| {
        format!(
            "<dependency><groupId>{group}</groupId><artifactId>{name}</artifactId><scope>{scope}</scope></dependency>"
        )
    };
    let root = format!(
        "<project><groupId>z</groupId><artifactId>all</artifactId><packaging>pom</packaging><dependencies>{}{}</dependencies></project>",
        dependency("web", "core", "compile"),
        dependency("junit", "junit", "test")
    );
    let module = |name: &str, dependencies: &str| {
        format!(
            "<project><parent><groupId>z</groupId><artifactId>all</artifactId></parent><artifactId>{name}</artifactId><dependencies>{dependencies}</dependencies></project>"
        )
    };
    let taken = take(&[
        ("pom.xml", &root),
        ("gate/pom.xml", &module("gate", &dependency("${project.groupId}", "kit", "compile"))),
        ("gate/src/main/java/Gate.java", MAIN),
        ("gate/src/main/resources/application.yml", ""),
        ("kit/pom.xml", &module("kit", "")),
        ("kit/src/main/java/Kit.java", ""),
        ("kit/src/main/resources/application.yml", ""),
    ]);
    assert_eq!(taken.projects(), [". Folder", "gate Runnable >kit", "kit Library"]);
    assert_eq!(taken.inventory.projects[1].dependencies, ["web:core", "z:kit"]);
}

#[test]
fn gradle_reads_catalogs_subprojects_and_project_references() {
    let taken = take(&[
        ("settings.gradle.kts", "include(\":gate\",\n \":libs:wire-kit\")"),
        ("build.gradle.kts", "subprojects {\n dependencies {\n implementation(\"a:all:1\")\n }\n}"),
        ("gradle/libs.versions.toml", "[libraries]\nweb-core = { module = 'b:web' }"),
        (
            "gate/build.gradle.kts",
            "plugins {\n application\n}\ndependencies {\n api(libs.web.core)\n api(projects.libs.wireKit)\n // api(\"c:off\")\n testImplementation(\"d:test\")\n}",
        ),
        ("gate/src/main/kotlin/Main.kt", "fun main() {}"),
        ("libs/wire-kit/src/main/kotlin/Wire.kt", ""),
    ]);
    assert_eq!(
        taken.projects(),
        [". Folder", "gate Runnable >libs/wire-kit", "libs/wire-kit Library"]
    );
    assert_eq!(taken.inventory.projects[1].dependencies, ["a:all", "b:web"]);
}

#[test]
fn a_used_package_is_a_library_even_with_a_start_script() {
    let taken = take(&[
        (
            "package.json",
            r#"{"name": "all", "workspaces": ["*"], "scripts": {"start": "run all"}}"#,
        ),
        (
            "gate/package.json",
            r#"{"scripts": {"start": "serve --port 81"}, "dependencies": {"@z/kit": "*"}}"#,
        ),
        (
            "gate/tsconfig.json",
            r#"{"compilerOptions": {"baseUrl": "src", "paths": {"@/*": ["./lib/*"],}}}"#,
        ),
        ("gate/src/index.ts", ""),
        ("kit/package.json", r#"{"name": "@z/kit", "scripts": {"start": "node demo"}}"#),
        ("kit/index.js", ""),
    ]);
    assert_eq!(taken.projects(), [". Folder", "gate Runnable >kit", "kit Library"]);
    let gate = &taken.inventory.projects[1];
    assert_eq!(
        gate.import_aliases,
        [("@/".into(), "gate/src/lib/".into()), ("".into(), "gate/src/".into())]
    );
    assert_eq!(gate.ports, [81]);
}

#[test]
fn nest_apps_share_the_workspace_manifest() {
    let taken = take(&[
        ("package.json", r#"{"scripts": {"start": "nest start"}, "dependencies": {"web": "1"}}"#),
        (
            "nest-cli.json",
            r#"{"projects": {"a": {"type": "application", "root": "apps/a"}, "k": {"type": "library", "root": "libs/k"}}}"#,
        ),
        ("tsconfig.json", r#"{"compilerOptions": {"paths": {"@app/k": ["libs/k/src"]}}}"#),
        ("apps/a/src/main.ts", "import { K } from '@app/k';"),
        ("libs/k/src/index.ts", ""),
    ]);
    assert_eq!(taken.projects()[1..], ["apps/a Runnable >libs/k", "libs/k Library"]);
    assert_eq!(taken.inventory.projects[1].dependencies, ["web"]);
}

#[test]
fn an_nx_project_uses_only_the_libraries_that_it_imports() {
    let paths = r#"{"compilerOptions": {"paths": {"@z/k": ["libs/k/index.ts"],
        "@z/kit": ["libs/kit/index.ts"], "@parts/*": ["libs/*"]}}}"#;
    let (app, library) = (r#"{"projectType": "application"}"#, r#"{"projectType": "library"}"#);
    let taken = take(&[
        ("package.json", r#"{"name": "all"}"#),
        ("tsconfig.json", paths),
        ("apps/a/project.json", app),
        ("apps/a/main.ts", "import {\n  A,\n} from '@z/kit';\nlog('@z/k');"),
        ("apps/b/project.json", app),
        ("apps/b/main.ts", r#"import("@parts/k/index"); require('../../libs/m');"#),
        ("libs/k/project.json", library),
        ("libs/k/index.ts", ""),
        ("libs/kit/project.json", library),
        ("libs/kit/index.ts", "export * from '@parts/m';"),
        ("libs/m/project.json", library),
        ("libs/m/index.ts", ""),
    ]);
    let expected = [
        "apps/a Runnable >libs/kit",
        "apps/b Runnable >libs/k >libs/m",
        "libs/k Library",
        "libs/kit Library >libs/m",
        "libs/m Library",
    ];
    assert_eq!(taken.projects()[1..], expected);
}

#[test]
fn a_program_whose_types_another_imports_stays_a_program() {
    let web = r#"{"scripts": {"start": "serve"},
        "devDependencies": {"@z/gate": "workspace:*", "@z/kit": "workspace:*"}}"#;
    let taken = take(&[
        ("gate/package.json", r#"{"name": "@z/gate", "scripts": {"start": "node ."}}"#),
        ("gate/index.ts", ""),
        ("kit/package.json", r#"{"name": "@z/kit", "scripts": {"start": "node demo"}}"#),
        ("kit/index.ts", ""),
        ("web/package.json", web),
        ("web/index.ts", "import type { Api } from '@z/gate';\nimport { a } from '@z/kit/a';"),
    ]);
    assert_eq!(taken.projects()[1..], ["gate Runnable", "kit Library", "web Runnable >kit"]);
}

#[test]
fn go_programs_are_projects_unless_there_is_one() {
    let module = (
        "go.mod",
        "module z.example/toll/v2\nrequire (\n\ta.example/b v1\n\ta.example/c v1 // indirect\n)",
    );
    let (gate, till) =
        (("cmd/gate/main.go", "package main"), ("cmd/till/run.go", "// c\npackage main"));
    let dockerfile = ("docker/Dockerfile.x", "FROM go\nCOPY . .\nRUN go build ./cmd/till");
    let taken = take(&[module, gate, till, dockerfile]);
    assert_eq!(taken.projects(), [". Library", "cmd/gate Runnable >.", "cmd/till Runnable >."]);
    assert_eq!(taken.inventory.projects[0].names, ["toll"]);
    assert_eq!(taken.inventory.projects[0].dependencies, ["a.example/b"]);
    assert_eq!(taken.inventory.projects[2].dockerfiles, [dockerfile.0]);
    assert_eq!(take(&[module, gate]).projects(), [". Runnable"]);

    let both = "FROM go\nCOPY . .\nRUN go build ./cmd/till ./cmd/gate\nCMD [\"sh\", \"-c\", \"/bin/gate -v\"]";
    let taken = take(&[module, gate, till, ("Dockerfile", both)]);
    assert_eq!(taken.projects(), [". Library", "cmd/gate Runnable >.", "cmd/till Runnable >."]);
    assert_eq!(taken.inventory.projects[1].dockerfiles, ["Dockerfile"]);
}

#[test]
fn the_image_of_a_test_project_is_no_program() {
    let project = ("Toll/Toll.csproj", r#"<Project Sdk="Microsoft.NET.Sdk.Web"/>"#);
    let taken = take(&[project, ("Toll.Tests/Dockerfile", "FROM sdk\nCOPY . .\nCMD dotnet test")]);
    assert_eq!(taken.projects(), [". Folder", "Toll Runnable"]);
}

#[test]
fn other_manifests_tell_programs_from_libraries() {
    let taken = take(&[
        (
            "cs/A.csproj",
            r#"<Project Sdk="Microsoft.NET.Sdk.Web"><ItemGroup><ProjectReference Include="..\cs-lib\B.csproj"/></ItemGroup></Project>"#,
        ),
        ("cs-lib/B.csproj", r#"<Project Sdk="Microsoft.NET.Sdk"/>"#),
        ("php/composer.json", r#"{"name": "z/php", "type": "project"}"#),
        ("py/requirements/base.txt", "Py_Lib[x]>=1\n-r base.txt"),
        ("py/a.py", ""),
        ("py-lib/setup.py", "from setuptools import setup\nsetup(name='py-lib')"),
        ("rb/Gemfile", "gemspec"),
        ("rb/lib/a.rb", ""),
        ("rs/Cargo.toml", "[package]\nname = 'rs'"),
        ("rs/src/main.rs", ""),
    ]);
    let expected = [
        "cs Runnable >cs-lib",
        "cs-lib Library",
        "php Runnable",
        "py Runnable >py-lib",
        "py-lib Library",
        "rb Library",
        "rs Runnable",
    ];
    assert_eq!(taken.projects()[1..], expected);
}

#[test]
fn dockerfiles_join_the_project_that_they_build() {
    let taken = take(&[
        ("a/Dockerfile", "FROM php\nCOPY www/ /www"),
        ("a/www/composer.json", "{}"),
        ("b/pom.xml", "<project><artifactId>b</artifactId></project>"),
        ("b/src/main/docker/Dockerfile.jvm", "FROM jre\nEXPOSE 82/tcp"),
        (
            "b/docker/db/Dockerfile",
            "ARG V=16\nFROM postgres:${V} AS base\nFROM base\nCOPY init.sql /",
        ),
        ("c/Dockerfile", "FROM python\nCOPY c/run.py common/util.py /app/"),
        ("c/run.py", ""),
        ("common/util.py", ""),
        ("d/src/D.csproj", "<Project/>"),
        ("d/src/Dockerfile", "FROM dotnet"),
        ("e/docker/Dockerfile", "FROM gcc\nCOPY main.c /"),
        ("tool/Dockerfile", "FROM alpine\nRUN apk add jq"),
    ]);
    let expected = [
        "a Runnable",
        "b Runnable",
        "b/docker/db Runnable",
        "c Runnable >common",
        "common Library",
        "d Runnable",
        "e Runnable",
        "tool Folder",
    ];
    assert_eq!(taken.projects()[1..], expected);
    assert_eq!(taken.inventory.projects[2].ports, [82]);
    assert_eq!(taken.inventory.projects[3].base_images, ["postgres:16"]);
}

#[test]
fn a_broken_manifest_keeps_its_start() {
    let taken =
        take_with_problems(&[("package.json", "{\"name\": \"gate\",\n oops }"), ("index.js", "")]);
    assert_eq!(taken.inventory.projects[0].names, ["gate"]);
    assert_eq!(
        (taken.problems[0].file.as_str(), taken.problems[0].line),
        ("package.json", Some(2))
    );
}

#[test]
fn tools_and_plugins_do_not_split_a_php_program() {
    let taken = take(&[
        ("Dockerfile", "FROM php\nCOPY ./site/ /var/www"),
        ("composer.json", r#"{"require-dev": {"a/lint": "1"}}"#),
        ("site/composer.json", r#"{"name": "a/site"}"#),
        ("site/index.php", ""),
        ("site/plugins/maps/composer.json", r#"{"require": {"a/geo": "1"}}"#),
        ("site/plugins/maps/Maps.php", ""),
    ]);
    assert_eq!(taken.projects(), [". Folder", "site Runnable", "site/plugins/maps Library"]);
}

#[test]
fn an_image_of_only_an_interpreter_runs_the_project_around_it() {
    let taken = take(&[
        ("composer.json", "{}"),
        ("index.php", ""),
        ("docker/fpm/Dockerfile", "FROM php:8-fpm\nCOPY php.ini /etc\nEXPOSE 9000"),
    ]);
    assert_eq!(taken.projects(), [". Runnable"]);
}

#[test]
fn an_image_whose_code_is_all_one_programs_is_that_program() {
    let taken = |copy: &str| {
        let recipe = format!("FROM python\nCOPY requirements.txt .\nCOPY gate/wsgi.py .\n{copy}");
        take(&[
            ("Dockerfile", &recipe),
            ("requirements.txt", "flask"),
            ("run.py", ""),
            ("gate/setup.py", "import setuptools"),
            ("gate/wsgi.py", ""),
        ])
        .projects()
    };
    assert_eq!(taken(""), [". Library", "gate Runnable >."]);
    assert_eq!(taken("COPY . ."), [". Runnable", "gate Runnable"]);
}

#[test]
fn a_python_plugin_with_its_own_requirements_is_no_program() {
    let taken = take(&[
        ("requirements.txt", "flask"),
        ("gate/plugins/__init__.py", ""),
        ("gate/plugins/maps/main.py", ""),
        ("gate/plugins/maps/requirements.txt", "shapely"),
    ]);
    assert_eq!(taken.projects(), [". Runnable", "gate/plugins/maps Library"]);
}

#[test]
fn a_dockerfile_among_scripts_builds_the_program_that_it_names() {
    let taken = take(&[
        ("container/gate.Dockerfile", "FROM python\nCOPY ./gate /app"),
        ("container/probe.py", ""),
        ("gate/main.py", ""),
        ("gate/requirements.txt", "flask"),
    ]);
    assert_eq!(taken.projects(), [". Folder", "gate Runnable"]);
}

#[test]
fn an_unrelated_dockerfile_beside_it_takes_no_program_over() {
    let taken = take(&[
        ("container/a.Dockerfile", "FROM python\nRUN pip install numpy"),
        ("container/gate.Dockerfile", "FROM python\nCOPY ./gate /app"),
        ("gate/main.py", ""),
        ("gate/requirements.txt", "flask"),
    ]);
    assert_eq!(taken.projects(), [". Folder", "container Folder", "gate Runnable"]);
}
