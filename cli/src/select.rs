//! Choosing passes and backends by name.

use anyhow::{Result, bail};
use clap::Args;
use swathe::{Backend, Kernels};
use swathe_catalogue::{Pass, passes};

use crate::text;

/// The filters that every command takes.
#[derive(Args)]
#[command(next_help_heading = "Filters (repeat one, or separate its values with commas)")]
pub struct Selection {
    /// A pass (damp/vec3), a family (damp), or the start of names (transform*)
    #[arg(long = "pass", value_name = "NAME", value_delimiter = ',')]
    pub passes: Vec<String>,
    /// scalar, sse2, avx2, avx512, neon or simd128
    #[arg(long = "backend", value_name = "NAME", value_delimiter = ',')]
    pub backends: Vec<Backend>,
}

impl Selection {
    /// Returns the chosen passes, in the catalogue's order.
    pub fn passes(&self) -> Result<Vec<&'static Pass>> {
        let names: Vec<&str> = passes().map(|pass| pass.name).collect();
        let chosen = self.among(&names, "`swathe check --list` names them all")?;
        Ok(passes().filter(|pass| chosen.contains(&pass.name)).collect())
    }

    /// Returns the chosen ones of `names`. `hint` ends the error for a name with nothing like it.
    pub fn among<'a>(&self, names: &[&'a str], hint: &str) -> Result<Vec<&'a str>> {
        if self.passes.is_empty() {
            return Ok(names.to_vec());
        }
        let mut chosen = Vec::new();
        for pattern in &self.passes {
            let found = matching(pattern, names);
            if found.is_empty() {
                let similar = similar(pattern, names);
                if similar.is_empty() {
                    bail!("unknown pass `{pattern}`; {hint}");
                }
                bail!("unknown pass `{pattern}`; similar names: {}", text::some_of(&similar));
            }
            chosen.extend(found);
        }
        Ok(chosen)
    }

    /// Returns the chosen backends, from narrow to wide.
    pub fn kernels(&self) -> Result<Vec<Kernels>> {
        if let Some(absent) = self.backends.iter().find(|backend| !backend.is_available()) {
            let present: Vec<&str> = Backend::available().map(Backend::name).collect();
            bail!("this CPU lacks {absent}; it has {}", present.join(", "));
        }
        let chosen = Backend::available().filter(|backend| self.has_backend(backend.name()));
        Ok(chosen.flat_map(Kernels::with_backend).collect())
    }

    pub fn has_backend(&self, name: &str) -> bool {
        self.backends.is_empty() || self.backends.iter().any(|backend| backend.name() == name)
    }
}

pub fn matching<'a>(pattern: &str, names: &[&'a str]) -> Vec<&'a str> {
    if let Some(&name) = names.iter().find(|&&name| name == pattern) {
        return vec![name];
    }
    let start = pattern.strip_suffix('*').map_or_else(|| format!("{pattern}/"), str::to_owned);
    names.iter().copied().filter(|name| name.starts_with(&start)).collect()
}

/// Returns the names whose family has a few letters changed from `pattern`'s, or shares half of its
/// pairs of letters. The nearest come first.
fn similar<'a>(pattern: &str, names: &[&'a str]) -> Vec<&'a str> {
    let family = |name: &str| name.split(['/', '*']).next().unwrap_or_default().to_lowercase();
    let wanted = family(pattern);
    let is_near = |name: &&str| {
        let name = family(name);
        strsim::jaro(&wanted, &name) > 0.85 || strsim::sorensen_dice(&wanted, &name) >= 0.5
    };
    let mut near: Vec<&str> = names.iter().copied().filter(is_near).collect();
    near.sort_by_cached_key(|name| strsim::levenshtein(pattern, name));
    near
}

#[test]
fn a_pattern_is_a_name_a_family_or_a_start() {
    let names = ["damp/f32", "damp/f32/each", "damp_half_life", "dot"];
    assert_eq!(matching("damp/f32", &names), names[..1]);
    assert_eq!(matching("damp", &names), names[..2]);
    assert_eq!(matching("damp*", &names), names[..3]);
    assert!(matching("dam", &names).is_empty());
    assert_eq!(similar("Half_lfe", &names), ["damp_half_life"]);
    assert_eq!(similar("dmap/f32", &names), names[..2]);
}
