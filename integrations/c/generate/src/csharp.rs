//! The C# bindings. Their pointers keep the types of their values, which are Unity's own in Unity.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use heck::{ToLowerCamelCase, ToUpperCamelCase};
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::visit_mut::{self, VisitMut};
use syn::{Ident, Item, Type, parse_quote};

use crate::subjects::{self, Subject, VALUES};

const USINGS: &str =
    "#if UNITY_5_3_OR_NEWER\nusing UnityEngine;\n#else\nusing System.Numerics;\n#endif\n";

pub fn bindings(subjects: &[Subject], scratch: &Path) -> Result<String> {
    let mut items: Vec<_> = subjects.iter().flat_map(|subject| subject.items.clone()).collect();
    let mut names =
        Names(VALUES.iter().map(|&(rust, _, ours)| (rust.into(), ours.into())).collect());
    // Mono overflows its stack on a function pointer that takes another, so callbacks are plain addresses.
    names.0.extend(["RunJobs", "ReleaseJobs"].map(|callback| (callback.into(), "isize".into())));
    for item in &mut items {
        let Item::Struct(it) = item else { continue };
        // The layer over the bindings has a class of the plain name.
        let suffix = if it.fields.is_empty() {
            it.attrs.push(parse_quote!(#[repr(C)]));
            "Handle"
        } else if it.fields.iter().any(|field| matches!(field.ty, Type::Ptr(_))) {
            "Data"
        } else {
            continue;
        };
        names.0.push((it.ident.to_string(), format!("{}{suffix}", it.ident)));
        it.ident = format_ident!("{}{suffix}", it.ident);
    }
    items.iter_mut().for_each(|item| names.visit_item_mut(item));

    let (input, output) = (scratch.join("all.rs"), scratch.join("Native.g.cs"));
    fs::write(&input, quote!(#(#items)*).to_string())?;
    csbindgen::Builder::default()
        .input_extern_file(input)
        .csharp_namespace("Swathe")
        .csharp_class_name("Native")
        .csharp_class_accessibility("public")
        .csharp_dll_name("swathe_c")
        .csharp_dll_name_if(
            "(UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS) && !UNITY_EDITOR",
            "__Internal",
        )
        .csharp_generate_const_filter(|_| true)
        .generate_csharp_file(&output)
        .map_err(|error| anyhow!("{error}"))?;
    let text = fs::read_to_string(output)?.replacen(
        "using System;\n",
        &format!("{USINGS}using System;\n"),
        1,
    );
    Ok(text.lines().map(|line| line.trim_end().to_owned() + "\n").collect())
}

/// Each type that has another name in C#.
struct Names(Vec<(String, String)>);

impl VisitMut for Names {
    fn visit_type_mut(&mut self, of: &mut Type) {
        if let Some((_, ours)) =
            self.0.iter().find(|(rust, _)| subjects::name(of).as_ref() == Some(rust))
        {
            let ours = format_ident!("{ours}");
            *of = parse_quote!(#ours);
        }
        visit_mut::visit_type_mut(self, of);
    }

    fn visit_field_mut(&mut self, field: &mut syn::Field) {
        field.ident = field
            .ident
            .as_ref()
            .map(|name| format_ident!("{}", name.to_string().to_upper_camel_case()));
        visit_mut::visit_field_mut(self, field);
    }

    fn visit_pat_ident_mut(&mut self, parameter: &mut syn::PatIdent) {
        let name = parameter.ident.unraw().to_string().to_lower_camel_case();
        parameter.ident =
            Ident::new(if name == "in" { "input" } else { &name }, parameter.ident.span());
    }
}
