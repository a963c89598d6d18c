//! The shape of this crate: no import points up a floor, and no two files import each other.
//!
//! A name counts as imported from the file that defines it, through whatever re-exports. To part two files,
//! move what both need into a third, or into the lower floor.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail as the test does")]

use std::collections::{BTreeMap, BTreeSet};

/// From the ground up.
const FLOORS: [&str; 7] = ["model", "ports", "reading", "writing", "costs", "memory", "testing"];

#[test]
fn no_import_points_up() {
    let floor = |module: &str| {
        let folder = module.split("::").nth(1).unwrap_or(module);
        FLOORS.iter().position(|&floor| floor == folder).unwrap_or_else(|| panic!("{module} is on no floor"))
    };
    let upward = Vec::from_iter(imports().into_iter().filter(|(from, to)| floor(from) < floor(to)));
    assert!(upward.is_empty(), "the first of each pair imports the second: {upward:#?}");
}

#[test]
fn no_two_files_import_each_other() {
    let imports = imports();
    let is_mutual =
        |(from, to): &&(String, String)| from < to && imports.contains(&(to.clone(), from.clone()));
    let mutual = Vec::from_iter(imports.iter().filter(is_mutual));
    assert!(mutual.is_empty(), "{mutual:#?}");
}

#[test]
fn an_import_is_followed_through_re_exports() {
    let import = ["crate::reading::query::resolver", "crate::model::owners::trace"].map(str::to_owned);
    assert!(imports().contains(&import.into()));
}

/// Each pair of modules of which the first imports from the second.
fn imports() -> BTreeSet<(String, String)> {
    let modules = modules();
    let mut imports = BTreeSet::new();
    for (name, module) in &modules {
        let homes = module.mentioned.iter().filter_map(|path| home(&modules, name, path));
        imports.extend(homes.filter(|home| home != name).map(|home| (name.clone(), home)));
    }
    imports
}

type Path = Vec<String>;

#[derive(Default)]
struct Module {
    defined: BTreeSet<String>,
    /// The paths of its `use` declarations.
    used: Vec<Path>,
    /// Every path in it, but for those that it only re-exports.
    mentioned: Vec<Path>,
}

/// The module that defines what `path` means in the module `name`, if that is in this crate.
fn home(modules: &BTreeMap<String, Module>, name: &str, path: &[String]) -> Option<String> {
    let Some((first, rest)) = path.split_first() else { return Some(name.to_owned()) };
    let (module, child) = (&modules[name], format!("{name}::{first}"));
    match first.as_str() {
        "crate" => home(modules, "crate", rest),
        "self" | "*" => home(modules, name, rest),
        "super" => home(modules, name.rsplit_once("::")?.0, rest),
        _ if modules.contains_key(&child) => home(modules, &child, rest),
        _ if module.defined.contains(first) => Some(name.to_owned()),
        _ => module.used.iter().find_map(|used| {
            let (last, stem) = used.split_last().filter(|(_, stem)| !stem.is_empty() && stem[0] != *first)?;
            let is_ours = ["crate", "self", "super"].contains(&&*stem[0])
                || modules.contains_key(&format!("{name}::{}", stem[0]));
            (is_ours && (last == first || last == "*"))
                .then(|| home(modules, name, &[stem, path].concat()))?
        }),
    }
}

fn modules() -> BTreeMap<String, Module> {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let sources =
        files.filter(|file| file.extension().is_some_and(|kind| kind == "rs") && !file.ends_with("tests.rs"));
    let module = |file: std::path::PathBuf| {
        let steps = file.strip_prefix(&root).unwrap().with_extension("");
        let steps =
            steps.iter().map(|step| step.to_str().unwrap()).filter(|step| !["lib", "mod"].contains(step));
        let name = Vec::from_iter(["crate"].into_iter().chain(steps)).join("::");
        (name, parse(&std::fs::read_to_string(file).unwrap()))
    };
    sources.map(module).collect()
}

fn parse(source: &str) -> Module {
    let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code = String::from_iter(source.lines().flat_map(|line| [line.split("//").next().unwrap(), "\n"]));
    let spaced = |character: char| match character {
        _ if character.is_alphanumeric() || character == '_' => character.to_string(),
        _ => format!(" {character} "),
    };
    let code = code.replace("pub(crate)", "pub").replace("pub(super)", "pub");
    let code = String::from_iter(code.chars().map(spaced)).replace(":  :", "::");
    let tokens = Vec::from_iter(code.split_whitespace());

    let (mut module, mut at) = (Module::default(), 0);
    while let Some(&token) = tokens.get(at) {
        let before = &tokens[..at];
        let paths = tree(&tokens, &mut at, Vec::new());
        match before {
            [.., "pub", "use"] => module.used.extend(paths),
            [.., "use"] => {
                module.used.extend(paths.clone());
                module.mentioned.extend(paths);
            }
            [.., "struct" | "enum" | "trait" | "type" | "const" | "static" | "fn"] => {
                module.defined.insert(token.to_owned());
            }
            _ => module.mentioned.extend(paths.into_iter().filter(|path| path.len() > 1)),
        }
    }
    module
}

/// Reads `a::b` or `a::{b, c::d}` at `at`, and gives each of its paths after `path`.
fn tree(tokens: &[&str], at: &mut usize, mut path: Path) -> Vec<Path> {
    let token = tokens[*at];
    *at += 1;
    if token == "{" && !path.is_empty() {
        let mut paths = Vec::new();
        while tokens[*at] != "}" {
            paths.extend(
                tree(tokens, at, path.clone()).into_iter().filter(|path| path[path.len() - 1] != ","),
            );
        }
        *at += 1;
        return paths;
    }
    path.extend((token != "self" || path.is_empty()).then(|| token.to_owned()));
    if tokens.get(*at) != Some(&"::") {
        return vec![path];
    }
    *at += 1;
    tree(tokens, at, path)
}
