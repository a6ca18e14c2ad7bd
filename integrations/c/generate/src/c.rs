//! The header. cbindgen makes it a subject at a time, so that each type stands with its functions.

use std::fs;
use std::path::Path;

use anyhow::Result;
use cbindgen::{Builder, Config, DocumentationStyle, Language, RenameRule, SortKey, Style};
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::visit_mut::{self, VisitMut};
use syn::{Ident, Item, ItemFn, Type, parse_quote};

use crate::subjects::{self, Subject, VALUES};

const OPEN: &str = "#ifdef __cplusplus\nextern \"C\" {\n#endif // __cplusplus\n";
const CLOSE: &str = "#ifdef __cplusplus\n}  // extern \"C\"\n#endif  // __cplusplus\n";

pub fn header(
    source: &syn::File,
    subjects: &[Subject],
    version: &str,
    scratch: &Path,
) -> Result<String> {
    let mut manual = subjects::docs(&source.attrs);
    manual.retain(|line| !line.starts_with(" ```"));
    manual.extend(["", " # Subjects", ""].map(String::from));
    manual.extend(
        (1..).zip(subjects).map(|(number, subject)| format!(" {number:2}.{}", subject.docs[0])),
    );
    let number = version
        .split(['.', '-'])
        .take(3)
        .try_fold(0, |all, part| part.parse().map(|part: u32| 1000 * all + part))?;

    let mut header = format!(
        "{}
// Made by cbindgen from the Rust source. Change that, and not this.

#ifndef SWATHE_H
#define SWATHE_H

#include <stddef.h>
#include <stdint.h>

// The version that this header is for: see `swathe_version`.
#define SWATHE_VERSION {number}
#define SWATHE_VERSION_STRING \"{version}\"

// As the length of a null list of indices, it picks every entity.
#define SWATHE_ALL SIZE_MAX

// An enum has 32 bits, whatever the compiler's settings.
#ifdef __cplusplus
#define SWATHE_ENUM(name) enum name : uint32_t
#else
#define SWATHE_ENUM(name) typedef uint32_t name; enum name
#endif

{OPEN}",
        comment(&manual)
    );
    for (number, subject) in (1..).zip(subjects) {
        let (rule, title) = (format!("// {}\n", "=".repeat(112)), &subject.docs[0]);
        header += &format!("\n{rule}// {number}.{title}\n{}{rule}\n", comment(&subject.docs[1..]));
        header += &declarations(subject, scratch)?;
    }
    Ok(header + "\n" + CLOSE + "\n#endif // SWATHE_H\n")
}

fn comment(lines: &[String]) -> String {
    lines.iter().map(|line| format!("//{line}\n")).collect()
}

fn declarations(subject: &Subject, scratch: &Path) -> Result<String> {
    let (mut items, mut config) = (subject.items.clone(), Config::default());
    for item in &mut items {
        InC.visit_item_mut(item);
        match item {
            Item::Const(it) => it.ident = format_ident!("SWATHE_{}", it.ident),
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => {
                *ident = prefixed(ident);
                config.export.include.push(ident.to_string());
            }
            _ => {}
        }
    }
    config.language = Language::C;
    config.style = Style::Both;
    config.documentation_style = DocumentationStyle::C99;
    config.sort_by = SortKey::None;
    config.enumeration.rename_variants = RenameRule::QualifiedScreamingSnakeCase;
    (config.cpp_compat, config.no_includes, config.usize_is_size_t) = (true, true, true);
    (config.line_length, config.tab_width) = (144, 4);

    let (path, mut text) = (scratch.join("subject.rs"), Vec::new());
    fs::write(&path, quote!(#(#items)*).to_string())?;
    Builder::new().with_config(config).with_src(path).generate()?.write(&mut text);
    Ok(tidy(&String::from_utf8(text)?))
}

/// Drops the conditions that cbindgen repeats around each enum and subject, since the header has them once.
fn tidy(declarations: &str) -> String {
    let (mut tidied, mut depth) = (String::new(), 0);
    for line in declarations.lines() {
        depth += usize::from(line.starts_with("#if"));
        if let Some(name) = line.strip_prefix("enum ") {
            tidied += &format!("SWATHE_ENUM({name})");
        } else if line.starts_with("typedef struct ") {
            tidied += &format!("{line}\n");
        } else if depth == 0 {
            // The types of earlier subjects get no `struct` before them, so these get none either.
            tidied += &format!("{}\n", line.replace("struct Swathe", "Swathe"));
        }
        depth -= usize::from(line.starts_with("#endif"));
    }
    // As a plain number, it would be a signed one of 64 bits.
    tidied.replace("4294967295", "UINT32_MAX").replace("\n\n\n", "\n\n").trim().to_owned() + "\n"
}

fn prefixed(name: &Ident) -> Ident {
    format_ident!("Swathe{name}")
}

/// Returns the name of a value that C sees as numbers, their type and how many they are.
fn value(of: &Type) -> Option<(&'static str, Type, usize)> {
    let &(name, len, _) =
        VALUES.iter().find(|value| subjects::name(of).is_some_and(|name| name == value.0))?;
    Some((name, if name == "DVec3" { parse_quote!(f64) } else { parse_quote!(f32) }, len))
}

/// Turns values into their floats and bytes into `void`, and gives the other types a prefix.
struct InC;

impl VisitMut for InC {
    fn visit_item_fn_mut(&mut self, function: &mut ItemFn) {
        let values: Vec<_> = subjects::parameters(function)
            .filter_map(|(name, of)| match of {
                Type::Ptr(pointer) => Some(format!(
                    "{}: {}",
                    name.unraw(),
                    value(&pointer.elem)?.0.replace("DVec3", "three doubles")
                )),
                _ => None,
            })
            .collect();
        if !values.is_empty() {
            let line = format!(" [{}]", values.join(", "));
            function.attrs.push(parse_quote!(#[doc = #line]));
        }
        visit_mut::visit_item_fn_mut(self, function);
    }

    fn visit_type_mut(&mut self, of: &mut Type) {
        if let Type::Ptr(pointer) = of {
            if let Some((_, number, _)) = value(&pointer.elem) {
                *pointer.elem = number;
            } else if subjects::name(&pointer.elem).is_some_and(|name| name == "u8") {
                *pointer.elem = parse_quote!(c_void);
            }
        } else if let Some((_, number, len)) = value(of) {
            let len = syn::Index::from(len);
            *of = parse_quote!([#number; #len]);
        } else if let Some(name) =
            subjects::name(of).filter(|name| name.starts_with(char::is_uppercase))
        {
            let name = prefixed(&format_ident!("{name}"));
            *of = parse_quote!(#name);
        }
        visit_mut::visit_type_mut(self, of);
    }
}
