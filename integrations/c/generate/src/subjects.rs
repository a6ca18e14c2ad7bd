//! The items that the library shows to other languages, module by module.

use quote::{ToTokens, format_ident};
use syn::ext::IdentExt;
use syn::visit_mut::{self, VisitMut};
use syn::{
    Attribute, Expr, ExprLit, FnArg, GenericArgument, Ident, Item, ItemFn, Lit, Pat, PathArguments,
    Type, Visibility, parse_quote,
};

/// The types that C sees as floats, with the number of those and their names in C#.
pub const VALUES: [(&str, usize, &str); 14] = [
    ("Vec2", 2, "Vector2"),
    ("Vec3", 3, "Vector3"),
    ("Vec4", 4, "Vector4"),
    ("Quat", 4, "Quaternion"),
    ("Mat4", 16, "Matrix4x4"),
    ("Affine3", 12, "Affine3"),
    ("Transform", 10, "Trs"),
    ("Aabb", 6, "Aabb"),
    ("Bounds", 6, "Bounds"),
    ("Sphere", 4, "Sphere"),
    ("Capsule", 7, "Capsule"),
    ("Plane", 4, "Plane"),
    ("Ray", 6, "Ray"),
    ("DVec3", 3, "Double3"),
];

pub struct Subject {
    /// A title, and perhaps an introduction.
    pub docs: Vec<String>,
    pub items: Vec<Item>,
}

pub fn of(source: &syn::File) -> Vec<Subject> {
    let subject = |item: &Item| match item {
        Item::Mod(module) if module.ident != "boundary" => {
            let mut items: Vec<_> = module.content.as_ref()?.1.iter().filter_map(shown).collect();
            items.sort_by_key(
                |it| matches!(it, Item::Fn(it) if it.sig.ident.to_string().ends_with("_free")),
            );
            items.iter_mut().for_each(|item| Plain.visit_item_mut(item));
            Some(Subject { docs: docs(&module.attrs), items })
        }
        _ => None,
    };
    source.items.iter().filter_map(subject).collect()
}

pub fn docs(attributes: &[Attribute]) -> Vec<String> {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) if attribute.path().is_ident("doc") => {
            Some(text.value())
        }
        _ => None,
    };
    attributes.iter().filter_map(line).collect()
}

/// Returns the name of a type that has no arguments.
pub fn name(of: &Type) -> Option<String> {
    let Type::Path(path) = of else { return None };
    path.path.get_ident().map(Ident::to_string)
}

pub fn parameters(function: &mut ItemFn) -> impl Iterator<Item = (&mut Ident, &mut Type)> {
    function.sig.inputs.iter_mut().filter_map(|input| match input {
        FnArg::Typed(typed) => match &mut *typed.pat {
            Pat::Ident(pattern) => Some((&mut pattern.ident, &mut *typed.ty)),
            _ => None,
        },
        FnArg::Receiver(_) => None,
    })
}

/// Returns what is declared of an item, if it is exported. A handle becomes a struct with no fields.
fn shown(item: &Item) -> Option<Item> {
    let has_repr =
        |attributes: &[Attribute]| attributes.iter().any(|it| it.path().is_ident("repr"));
    let is_public = |visibility: &Visibility| matches!(visibility, Visibility::Public(_));
    match item {
        Item::Fn(function) if function.sig.abi.is_some() => {
            let (docs, signature) = (docs(&function.attrs), &function.sig);
            let mut function = parse_quote!(#(#[doc = #docs])* #[no_mangle] pub #signature {});
            name_companions(&mut function);
            Some(Item::Fn(function))
        }
        Item::Struct(it)
            if it
                .fields
                .iter()
                .any(|field| field.ident.as_ref().is_some_and(|name| name == "jobs")) =>
        {
            let (docs, name) = (docs(&it.attrs), &it.ident);
            Some(parse_quote!(#(#[doc = #docs])* pub struct #name {}))
        }
        Item::Struct(it) if has_repr(&it.attrs) => Some(item.clone()),
        Item::Enum(it) if has_repr(&it.attrs) => Some(item.clone()),
        Item::Const(it) if is_public(&it.vis) => Some(item.clone()),
        Item::Type(it) if is_public(&it.vis) => Some(item.clone()),
        _ => None,
    }
}

/// Names each stride, capacity and length after the pointer that it follows.
fn name_companions(function: &mut ItemFn) {
    let mut pointer = None;
    for (name, of) in parameters(function) {
        let is_companion = ["stride", "capacity", "len"].iter().any(|it| name == it);
        match pointer.as_ref() {
            Some(pointer) if is_companion => *name = format_ident!("{pointer}_{name}"),
            _ => pointer = of.to_token_stream().to_string().starts_with('*').then(|| name.unraw()),
        }
    }
}

/// Drops the paths of types, and the wrapper around enums.
struct Plain;

impl VisitMut for Plain {
    fn visit_type_mut(&mut self, of: &mut Type) {
        if let Type::Path(path) = of
            && let Some(last) = path.path.segments.last()
        {
            *of = match &last.arguments {
                PathArguments::AngleBracketed(list) if last.ident == "Unchecked" => {
                    match &list.args[0] {
                        GenericArgument::Type(inner) => inner.clone(),
                        _ => unreachable!("it wraps a type"),
                    }
                }
                _ => parse_quote!(#last),
            };
        }
        visit_mut::visit_type_mut(self, of);
    }
}
