//! Imports run one way, and name the module that defines a thing.
//!
//! The files and folders within one folder must have no cycle among them, where a folder stands
//! for everything in it. A `mod.rs` and its own children may use each other. Re-exports are
//! followed, so they hide no cycle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use atlas_tests::{Folder, repository};
use proc_macro2::{Delimiter, TokenStream, TokenTree};

const CRATES: [&str; 8] = [
    "atlas-bevy",
    "atlas-build",
    "atlas-format",
    "atlas-macroquad",
    "atlas-macros",
    "atlas-outline",
    "atlas-runtime",
    "atlas-wgpu",
];

/// The segments of a path. A module's are counted from its crate's root.
type Segments = Vec<String>;

/// The paths that each file's module mentions.
type Modules = BTreeMap<Segments, Vec<Mention>>;

struct Mention {
    /// From the crate's root.
    path: Segments,
    is_import: bool,
}

fn read_modules(folder: &Path, parent: &[String], modules: &mut Modules) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let mut module = parent.to_vec();
        if !["mod", "lib", "main"].contains(&&*name) {
            module.push(name);
        }
        if path.is_dir() {
            read_modules(&path, &module, modules);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let mut mentions = Vec::new();
            scan(fs::read_to_string(&path).unwrap().parse().unwrap(), &module, &mut mentions);
            modules.entry(module).or_default().extend(mentions);
        }
    }
}

fn scan(stream: TokenStream, module: &[String], mentions: &mut Vec<Mention>) {
    let tokens = Vec::from_iter(stream);
    let is = |index: usize, back: usize, word: &str| {
        index >= back && matches!(&tokens[index - back], TokenTree::Ident(ident) if ident == word)
    };
    let mut index = 0;
    while index < tokens.len() {
        // `pub(in crate::import)` imports nothing, and `$crate` is expanded in another crate.
        let is_exempt = is(index, 1, "in") || (index > 0 && is_punct(&tokens[index - 1], '$'));
        if is(index, 2, "quote") || is(index, 2, "quote_spanned") {
            // Generated code imports from its own crate.
        } else if let TokenTree::Group(group) = &tokens[index] {
            let mut inner = module.to_vec();
            if is(index, 2, "mod") {
                inner.push(tokens[index - 1].to_string());
            }
            scan(group.stream(), &inner, mentions);
        } else if starts_with_separator(&tokens[index + 1..]) {
            let is_import = is(index, 1, "use");
            let mut paths = Vec::new();
            index += expand(&tokens[index..], module.to_vec(), &mut paths);
            if !is_exempt {
                mentions.extend(paths.into_iter().map(|path| Mention { path, is_import }));
            }
            continue;
        }
        index += 1;
    }
}

fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

fn starts_with_separator(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [first, second, ..] if is_punct(first, ':') && is_punct(second, ':'))
}

/// Adds each path of the tree that `tokens` start with, and returns the tree's length in tokens.
fn expand(tokens: &[TokenTree], mut path: Segments, paths: &mut Vec<Segments>) -> usize {
    match tokens.first() {
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace => {
            for branch in Vec::from_iter(group.stream()).split(|token| is_punct(token, ',')) {
                expand(branch, path.clone(), paths);
            }
            return 1;
        }
        Some(token) => match &*token.to_string() {
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            "self" => {}
            name => path.push(name.to_owned()),
        },
        None => return 0,
    }
    if starts_with_separator(&tokens[1..]) {
        return 3 + expand(&tokens[3..], path, paths);
    }
    paths.push(path);
    1
}

/// The longest start of `path` that is a file's module.
fn module_of<'a>(path: &'a [String], modules: &Modules) -> &'a [String] {
    let length = (0..=path.len()).rfind(|&length| modules.contains_key(&path[..length]));
    &path[..length.expect("a crate has a root")]
}

/// The module that defines the item at `path`.
fn definer<'a>(path: &'a [String], modules: &'a Modules) -> &'a [String] {
    let module = module_of(path, modules);
    for mention in &modules[module] {
        let is_namesake = mention.path.last() == path.get(module.len());
        if mention.is_import && is_namesake && module_of(&mention.path, modules) != module {
            return definer(&mention.path, modules);
        }
    }
    module
}

fn faults(source: &Path) -> BTreeSet<String> {
    let mut modules = Modules::new();
    read_modules(source, &[], &mut modules);
    let mut faults = BTreeSet::new();
    let mut edges = BTreeMap::<String, BTreeSet<String>>::new();
    for (from, mentions) in &modules {
        for Mention { path, .. } in mentions {
            if !from.is_empty() && module_of(path, &modules).is_empty() {
                faults.insert(format!(
                    "{} takes {} from the root",
                    from.join("::"),
                    path.join("::")
                ));
            }
            let to = definer(path, &modules);
            if let Some(fork) = from.iter().zip(to).position(|(ours, theirs)| ours != theirs) {
                edges.entry(from[..=fork].join("::")).or_default().insert(to[..=fork].join("::"));
            }
        }
    }
    for (start, targets) in &edges {
        let (mut reached, mut pending) = (BTreeSet::new(), Vec::from_iter(targets));
        while let Some(next) = pending.pop() {
            if reached.insert(next) {
                pending.extend(edges.get(next).into_iter().flatten());
            }
        }
        if reached.contains(start) {
            faults.insert(format!("{start} is in a cycle"));
        }
    }
    faults
}

#[test]
fn the_libraries_have_no_cycle_and_no_import_through_their_root() {
    for name in CRATES {
        let faults = faults(&repository(name).join("src"));
        assert!(faults.is_empty(), "{name}: {faults:#?}");
    }
}

#[test]
fn nor_have_the_programs_a_cycle() {
    for name in ["atlas-cli", "example-game"] {
        let mut faults = faults(&repository(name).join("src"));
        faults.retain(|fault| fault.ends_with("cycle"));
        assert!(faults.is_empty(), "{name}: {faults:#?}");
    }
}

#[test]
fn faults_are_found_in_files_in_folders_and_behind_re_exports() {
    let folder = Folder::new();
    folder
        .write("lib.rs", "mod a; mod b; mod c; pub use a::A;")
        .write("a.rs", "use crate::{b::{x::X}}; // use crate::c::C;")
        .write("b/mod.rs", "mod x; mod y; pub use x::X;")
        .write("b/x.rs", "fn f() { super::y::g(crate::a::A) }")
        .write("b/y.rs", "use super::X;")
        .write("c.rs", "use crate::A; mod tests { use super::*; }");
    let expected = [
        "a is in a cycle",
        "b is in a cycle",
        "b::x is in a cycle",
        "b::y is in a cycle",
        "c takes A from the root",
    ];
    assert_eq!(Vec::from_iter(faults(folder.path())), expected);
}
